//! An axis is all that depends on one count: the lists and rows that it sizes, the indices that it
//! bounds, and the graph whose vertices it counts. Removing a position changes them all together.

use crate::model::{Expr, FILE, Graph, LevelId, Relation, Role, Shape, VariableId};

/// The positions that one count stands for, such as the `n` of `a[1..n]`, `n lines: s`, `|s| = n`
/// and `1 <= k <= n`.
pub struct Axis {
    /// How many positions there are, give or take a constant: `n`, `2*n`.
    pub extent: Expr,
    /// Each row of this level has positions of its own.
    pub scope: LevelId,
    /// The levels with a row for each position.
    pub levels: Vec<LevelId>,
    /// The numbers that the extent bounds. Each may name a position, or be a length or a mere
    /// value.
    pub indices: Vec<VariableId>,
    /// The indices that bound another from below, as `l` does `r`.
    pub starts: Vec<VariableId>,
    /// The number of the first position.
    pub first: i128,
    /// The graph whose vertices the positions are.
    pub graph: Option<Graph>,
}

impl Axis {
    pub fn all(shape: &Shape) -> Vec<Self> {
        let of_levels = (1..shape.levels.len()).filter_map(|level| shape.extent(level));
        let of_graphs = (shape.graphs()).map(|graph| shape.base(&graph.vertices[1]));
        let mut axes: Vec<Self> = Vec::new();
        for extent in of_levels.chain(of_graphs) {
            let is_variable = extent.nodes().iter().any(|node| node.variable().is_some());
            if is_variable && axes.iter().all(|axis| axis.extent != extent) {
                axes.push(Self::new(shape, extent));
            }
        }
        axes.sort_by_key(|axis| shape.levels[axis.scope].depth);
        axes
    }

    fn new(shape: &Shape, extent: Expr) -> Self {
        let homes = extent.nodes().into_iter().filter_map(|node| match *node {
            Expr::Variable(id) => Some(shape.level_of(id)),
            _ => (node.variable()).map(|id| shape.levels[shape.level_of(id)].parent),
        });
        let scope = homes.max().unwrap_or(FILE);
        let graph = shape.graphs().find(|graph| {
            shape.base(&graph.vertices[1]) == extent && shape.levels[graph.edges].parent == scope
        });
        // A list of `n-1` edges does not have a row for each vertex, but a list of parents does.
        let is_of_edges = |level| {
            graph.is_some_and(|it| it.columns().is_some() && shape.are_siblings(it.edges, level))
        };
        let levels = (1..shape.levels.len())
            .filter(|&level| shape.extent(level).as_ref() == Some(&extent) && !is_of_edges(level))
            .filter(|&level| shape.encloses(scope, shape.levels[level].parent))
            .collect();
        let mut axis = Self {
            extent,
            scope,
            levels,
            indices: Vec::new(),
            starts: Vec::new(),
            first: 1,
            graph: graph.cloned(),
        };
        while axis.find_indices(shape) {}
        axis.indices.sort_unstable();
        let bounds = || axis.indices.iter().map(|&id| shape.variables[id].bounds);
        let most = shape.range(&axis.extent).high;
        if bounds().any(|it| it.low == 0) && bounds().all(|it| it.high < most) {
            axis.first = 0;
        }
        axis
    }

    /// Adds what is bounded by the extent, a row's number or an index, and tells whether any was
    /// new.
    fn find_indices(&mut self, shape: &Shape) -> bool {
        let known = self.indices.len();
        for (low, relation, high) in shape.bare_comparisons() {
            let Some(id) = low.variable() else { continue };
            let variable = &shape.variables[id];
            let is_below_index = matches!(high, Expr::Variable(it) if self.indices.contains(it));
            let is_bounded = is_below_index
                || shape.base(high) == self.extent
                || matches!(high, Expr::Index(level) if self.levels.contains(level));
            if !is_bounded
                || !relation.is_order()
                || variable.role != Role::Number
                || !shape.encloses(self.scope, variable.level)
                || shape.is_count(id)
            {
                continue;
            }
            if !self.indices.contains(&id) {
                self.indices.push(id);
            }
            if is_below_index && matches!(low, Expr::Variable(_)) && !self.starts.contains(&id) {
                self.starts.push(id);
            }
        }
        self.indices.len() > known
    }

    /// Whether the variable is one of its indices, or its extent.
    pub fn is_about(&self, variable: VariableId) -> bool {
        self.indices.contains(&variable) || self.extent.mentions(variable)
    }

    /// Whether one of its levels lies in another, as the columns of a square grid do in its rows.
    pub fn is_inner(&self, shape: &Shape, level: LevelId) -> bool {
        (self.levels.iter()).any(|&outer| outer != level && shape.encloses(outer, level))
    }
}

impl Graph {
    /// The variables of its ends, if it is a list of edges and not of parents.
    pub(super) fn columns(&self) -> Option<[VariableId; 2]> {
        match self.ends {
            [Expr::Variable(u), Expr::Variable(v)] => Some([u, v]),
            _ => None,
        }
    }
}

impl Shape {
    /// The variables that are equal to this one but for a constant, itself among them.
    pub(super) fn equals(&self, variable: VariableId) -> Vec<VariableId> {
        let (mut found, mut next) = (vec![variable], 0);
        while let Some(&known) = found.get(next) {
            for comparison in self.bare_comparisons() {
                if let (&Expr::Variable(a), Relation::Equal, &Expr::Variable(b)) = comparison
                    && (a == known || b == known)
                    && !found.contains(&(a + b - known))
                {
                    found.push(a + b - known);
                }
            }
            next += 1;
        }
        found
    }

    /// Each comparison, without the constants that are added to its sides.
    pub(super) fn bare_comparisons(&self) -> impl Iterator<Item = (&Expr, Relation, &Expr)> {
        self.comparisons().map(|(left, relation, right)| {
            (left.split_offset().0, relation, right.split_offset().0)
        })
    }

    /// A canonical form, which is the same for `n`, `n - 1`, and an `|s|` that equals `n`.
    fn base(&self, expression: &Expr) -> Expr {
        match expression.split_offset().0 {
            &Expr::Variable(id) => {
                let equals = self.equals(id).into_iter();
                let outermost = equals.min_by_key(|&id| (self.depth_of(id), id));
                Expr::Variable(outermost.unwrap_or(id))
            }
            base => base.clone(),
        }
    }

    /// The extent that sizes a level. Both sides of a triangle have the same.
    fn extent(&self, id: LevelId) -> Option<Expr> {
        let level = &self.levels[id];
        match (level.first.split_offset().0, level.last.split_offset().0) {
            (_, &Expr::Index(outer)) => self.extent(outer),
            (Expr::Index(_), last) => Some(self.base(last)),
            _ if id == FILE => None,
            _ => Some(self.base(&level.count)),
        }
    }
}
