//! What is worked out about a shape before any value is drawn.

use super::chain::{self, Chain};
use super::filter::ValueFilter;
use super::purpose::{Purpose, purposes};
use super::rule::{self, Check, Rule, Sum, Tuple, all_nodes};
use crate::model::{
    Component, Condition, Constraint, Expr, Graph, LevelId, Operator, Relation, Shape, VariableId,
};

pub struct Plan<'a> {
    pub shape: &'a Shape,
    pub rules: Vec<Rule<'a>>,
    pub sums: Vec<Sum<'a>>,
    pub chains: Vec<Chain>,
    pub graphs: Vec<&'a Graph>,
    /// Pairs such as `l <= r`.
    pub ranges: Vec<[VariableId; 2]>,
    /// The items that equal a constant. In `c[1] = c[n] = 0` that must be known before `c[n]` is
    /// drawn.
    pub fixed: Vec<(&'a Expr, i128)>,
    pub variables: Vec<VariablePlan<'a>>,
    pub levels: Vec<LevelPlan<'a>>,
}

pub struct VariablePlan<'a> {
    pub purpose: Purpose,
    pub filter: ValueFilter,
    /// An expression that it must divide, as in `n % k = 0`.
    pub multiple: Option<&'a Expr>,
    /// Whether it bounds the values of a level within its own, as n does in `m lines: u` with `u <=
    /// n`.
    pub is_limit: bool,
    /// The rules that read it.
    pub watchers: Vec<usize>,
    /// The variables whose values it may repeat, itself among them.
    pub peers: Vec<VariableId>,
}

#[derive(Default)]
pub struct LevelPlan<'a> {
    /// The first level that is parallel to it.
    pub family: LevelId,
    /// The rules to apply again when one of its rows is opened, since they depend on the row's
    /// number or kind.
    pub row_rules: Vec<usize>,
    /// The variables of earlier parallel levels that its rows depend on.
    pub borrowed: Vec<VariableId>,
    /// Its variables in the order of drawing, which puts sizes first.
    pub order: Vec<VariableId>,
    /// Its children, and those of the levels that are parallel to it.
    pub nested: Vec<LevelId>,
    /// The rules of the `distinct`s that have a tuple here, each with all its tuples.
    pub distincts: Vec<(usize, &'a [Tuple])>,
}

impl<'a> Plan<'a> {
    pub fn new(shape: &'a Shape) -> Self {
        let (sums, steps) = (rule::sums(shape), chain::steps(shape));
        let chains = chain::chains(shape, &steps);
        let mut filters: Vec<_> = shape.variables.iter().map(ValueFilter::new).collect();
        let rules = rule::rules(shape, &sums, &chains, &mut filters);
        let graphs: Vec<_> = shape.graphs().collect();
        let purposes = purposes(shape);
        let peers = |id: VariableId| {
            let is_peer = |&other: &VariableId| {
                let [a, b] = [id, other].map(|id| (purposes[id], shape.variables[id].role));
                a == b && shape.level_of(other) <= shape.level_of(id)
            };
            (0..purposes.len()).filter(is_peer).collect()
        };
        let variable = |(id, filter): (VariableId, ValueFilter)| VariablePlan {
            purpose: purposes[id],
            filter,
            multiple: multiple(shape, id),
            is_limit: is_limit(shape, id),
            watchers: Vec::new(),
            peers: peers(id),
        };
        let mut plan = Self {
            shape,
            rules,
            sums,
            chains,
            graphs,
            ranges: (steps.iter().filter(|step| step.is_within_a_row()))
                .map(|step| [step.low.0, step.high.0])
                .filter(|ends| ends.iter().all(|&id| purposes[id] != Purpose::Size))
                .collect(),
            fixed: shape.comparisons().filter_map(fixed_item).collect(),
            variables: filters.into_iter().enumerate().map(variable).collect(),
            levels: Vec::new(),
        };
        plan.add_levels();
        (0..plan.rules.len()).for_each(|rule| plan.connect(rule));
        plan
    }

    pub fn is_size(&self, id: VariableId) -> bool {
        self.variables[id].purpose == Purpose::Size
    }

    pub fn is_summed(&self, level: LevelId) -> bool {
        self.sums.iter().any(|sum| sum.level == level)
    }

    pub fn is_edge_end(&self, id: VariableId) -> bool {
        let mut ends = self.graphs.iter().flat_map(|graph| &graph.ends);
        ends.any(|end| end.mentions(id))
    }

    /// Each tuple that a `distinct` has in a level, after its rule and all that rule's tuples.
    pub fn tuples(&self, level: LevelId) -> impl Iterator<Item = (usize, &[Tuple], &[Component])> {
        let distincts = self.levels[level].distincts.iter();
        distincts.flat_map(move |&(rule, all)| {
            let own = all.iter().filter(move |tuple| tuple.0 == level);
            own.map(move |(_, tuple)| (rule, all, &tuple[..]))
        })
    }

    fn add_levels(&mut self) {
        let shape = self.shape;
        for (id, level) in shape.levels.iter().enumerate() {
            let family = (0..shape.levels.len()).filter(|&other| shape.are_parallel(id, other));
            let family: Vec<_> = family.collect();
            let mut order = level.variables.clone();
            order.sort_by_key(|&id| !self.is_size(id));
            let nested = family.iter().flat_map(|&it| &shape.levels[it].children);
            self.levels.push(LevelPlan {
                family: family[0],
                order,
                nested: nested.copied().collect(),
                ..LevelPlan::default()
            });
        }
    }

    /// Registers a rule with the variables and the levels whose changes must wake it.
    fn connect(&mut self, index: usize) {
        let (shape, rule) = (self.shape, &self.rules[index]);
        let add = |list: &mut Vec<usize>, item| {
            if !list.contains(&item) {
                list.push(item);
            }
        };
        if rule.kinds != shape.all_kinds(rule.level) {
            add(&mut self.levels[rule.level].row_rules, index);
        }
        if let Check::Holds(Condition::Compare(left, Relation::AtMost, Expr::Constant(_))) =
            rule.check
            && let Some(sum) = self.sums.iter_mut().find(|sum| sum.whole == left)
        {
            sum.ceilings.push(index);
        }
        if let Check::Distinct(tuples) = rule.check {
            for (id, level) in self.levels.iter_mut().enumerate() {
                let is_here = tuples.iter().any(|tuple| tuple.0 == id);
                level.distincts.extend(is_here.then_some((index, tuples)));
            }
        }
        for node in all_nodes(&rule.reads(shape, &self.sums, &self.chains)) {
            let home = match (node, node.variable()) {
                (&Expr::Index(level) | &Expr::Sum(level, _), _) => level,
                (_, Some(id)) => shape.level_of(id),
                _ => continue,
            };
            if let Some(id) = node.variable() {
                add(&mut self.variables[id].watchers, index);
            }
            let family = self.levels[home].family;
            let is_outside = shape.levels[rule.level].depth < shape.levels[home].depth;
            for (id, level) in self.levels.iter_mut().enumerate() {
                if level.family != family || !(is_outside || id <= rule.level) {
                    continue;
                }
                match *node {
                    Expr::Variable(variable) | Expr::Slice(variable, _) if home < id => {
                        add(&mut level.borrowed, variable);
                    }
                    _ => {}
                }
                if !matches!(node, Expr::Variable(_)) {
                    add(&mut level.row_rules, index);
                }
            }
        }
    }
}

/// The number that a constraint such as `n % k = 0` asks a variable to divide.
fn multiple(shape: &Shape, id: VariableId) -> Option<&Expr> {
    shape.comparisons().find_map(|comparison| match comparison {
        (Expr::Binary(Operator::Remainder, parts), Relation::Equal, Expr::Constant(0)) => {
            (parts[1] == Expr::Variable(id)).then_some(&parts[0])
        }
        _ => None,
    })
}

fn is_limit(shape: &Shape, id: VariableId) -> bool {
    let is_deeper = |it: &&Constraint| shape.levels[it.level].depth > shape.depth_of(id);
    let deeper = shape.constraints.iter().filter(is_deeper);
    let mut comparisons = deeper.filter_map(Constraint::comparison);
    comparisons.any(|(_, relation, high)| relation.is_order() && *high == Expr::Variable(id))
}

fn fixed_item<'a>(comparison: (&'a Expr, Relation, &'a Expr)) -> Option<(&'a Expr, i128)> {
    match comparison {
        (item @ Expr::Item(..), Relation::Equal, &Expr::Constant(value))
        | (&Expr::Constant(value), Relation::Equal, item @ Expr::Item(..)) => Some((item, value)),
        _ => None,
    }
}
