//! The columns of a tree or a graph.

use super::state::{Builder, Proposals};
use crate::generate::graph::{ExtraEdges, GraphBuilder, TreeForm};
use crate::model::{Expr, Graph, Interval, LevelId, VariableId};

/// An end of an edge that is a variable plus this constant.
type End = (VariableId, i128);

impl Builder<'_> {
    /// Proposes a graph's edges, if `level` is the first level that holds one of their ends. Ends
    /// that are more than a variable plus a constant get no proposal.
    pub(super) fn propose_edges(&mut self, graph: &Graph, level: LevelId, len: usize) {
        let plan = self.plan;
        let home = |id: VariableId| plan.shape.level_of(id);
        let is_column = |id| plan.levels[home(id)].family == plan.levels[graph.edges].family;
        let ends = graph.ends.each_ref().map(|end| match end.split_offset() {
            (&Expr::Variable(id), offset) if is_column(id) => Some((id, offset)),
            _ => None,
        });
        if ends.iter().flatten().map(|&(id, _)| home(id)).min() != Some(level) {
            return;
        }
        let [first, last] = [0, 1].map(|end| self.solver.range(&graph.vertices[end]).low);
        let vertices = Interval::new(first, last);
        match (ends, &graph.ends) {
            _ if vertices.is_empty() => {}
            ([Some(u), Some(v)], _) => {
                let mut ways = [[u, v], [v, u]].into_iter().filter(|_| graph.is_tree);
                match ways
                    .find_map(|[child, parent]| Some((parent, self.numbered(child, level, len)?)))
                {
                    Some((parent, children)) => self.propose_parents(parent, children, vertices),
                    None => self.propose_pairs(graph, [u, v], vertices, (level, len)),
                }
            }
            ([Some(parent), None], [_, child]) | ([None, Some(parent)], [child, _])
                if matches!(child.split_offset().0, Expr::Index(_))
                    && last - first == len as i128 =>
            {
                self.propose_parents(parent, self.solver.range(child), vertices);
            }
            _ => {}
        }
    }

    /// The vertices that an end runs through, if a constraint such as `u = i + 1` ties it to the
    /// row's number.
    fn numbered(&mut self, (id, offset): End, level: LevelId, len: usize) -> Option<Interval> {
        let [first, last] = [0, len - 1].map(|row| self.domain_in_row(id, level, row).plus(offset));
        (len > 1 && first.low == first.high && first.plus(len as i128 - 1) == last)
            .then_some(Interval::new(first.low, last.low))
    }

    /// Proposes a tree as a list of parents, with one row for each of `children`. The vertex that
    /// is left is the root.
    fn propose_parents(&mut self, (id, offset): End, children: Interval, vertices: Interval) {
        let mut labels: Vec<_> = (vertices.low..=vertices.high).collect();
        if children.contains(vertices.low) {
            labels.reverse();
        }
        // A constraint such as `p < i` holds only if the labels stay in order.
        if !self.solver.is_constrained(id) && !self.random.one_in(4) {
            self.random.shuffle(&mut labels[1..]);
        }
        let tree_form = (self.style.tree_form).unwrap_or_else(|| TreeForm::any(self.random));
        let mut values = vec![0; labels.len() - 1];
        for (vertex, label) in labels.iter().enumerate().skip(1) {
            let parent = labels[tree_form.parent(vertex, labels.len(), self.random)];
            if let Some(value) = values.get_mut((label - children.low) as usize) {
                *value = parent - offset;
            }
        }
        self.proposals[id] = Proposals::nearest(values);
    }

    fn propose_pairs(
        &mut self,
        graph: &Graph,
        ends: [End; 2],
        vertices: Interval,
        (level, len): (LevelId, usize),
    ) {
        let (solver, random, style) = (&mut self.solver, &mut *self.random, self.style);
        // There may be far more vertices than the edges can touch.
        let count = vertices.high - vertices.low + 1;
        let mut labels = random.sample(count.min(2 * len as i128 + 2) as usize, count);
        labels.iter_mut().for_each(|label| *label += vertices.low);
        let last = labels.len() - 1;
        (labels[0], labels[last]) = (vertices.low, vertices.high);

        let mark = solver.mark();
        let plan = self.plan;
        let is_constrained = ends.iter().any(|&(id, _)| solver.is_constrained(id))
            && !plan.is_summed(level)
            && solver.attempt(|solver| solver.open_row(level, 0, u64::MAX));
        let domains = ends.map(|(id, _)| solver.domain(id));
        let mut allows = |edge: [i128; 2]| {
            let values = [0, 1].map(|end| edge[end] - ends[end].1);
            let filter = |end: usize| &plan.variables[ends[end].0].filter;
            (0..2).all(|end| domains[end].contains(values[end]) && filter(end).admits(values[end]))
                && (!is_constrained || solver.allows([0, 1].map(|end| (ends[end].0, values[end]))))
        };
        let is_strict =
            is_constrained && !(0..16).any(|_| allows([(); 2].map(|()| random.pick(&labels))));
        let [a, b] = [labels[0], labels[last.min(1)]];
        match [[a, b], [b, a]].map(&mut allows) {
            // A dag with `u < v` has its order given.
            [true, false] if graph.is_dag => {}
            [false, true] if graph.is_dag => labels.reverse(),
            // Some constraints, such as `v = u + 1`, can be met only with the labels in order.
            _ if is_strict => {}
            _ => match random.within(0..=7) {
                0 => {}
                1 => labels.reverse(),
                2 => random.shuffle(&mut labels[1..]),
                _ => random.shuffle(&mut labels),
            },
        }
        let is_spanned = graph.is_connected || random.one_in(2);
        let tree_form = style
            .tree_form
            .or_else(|| is_spanned.then(|| TreeForm::any(random)));
        let extra_edges = match graph.is_tree {
            true => ExtraEdges::Random,
            false => style.extra_edges.unwrap_or_else(|| ExtraEdges::any(random)),
        };
        let mut edges =
            GraphBuilder::new(graph, labels, allows, random).build(len, tree_form, extra_edges);
        solver.undo(mark);

        if !random.one_in(4) {
            random.shuffle(&mut edges);
        }
        for chain in &self.plan.chains {
            if let Some(end) = ends.iter().position(|end| end.0 == chain.links[0].0) {
                let sign = if chain.is_falling { -1 } else { 1 };
                edges.sort_by_key(|edge| sign * edge[end]);
            }
        }
        for (end, (id, offset)) in ends.into_iter().enumerate() {
            let values = edges.iter().map(|edge| edge[end] - offset).collect();
            self.proposals[id] = Proposals::nearest(values);
        }
    }
}
