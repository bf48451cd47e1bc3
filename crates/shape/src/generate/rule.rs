//! A shape's constraints as rules that the solver can apply to ranges.

use super::chain::Chain;
use super::filter::ValueFilter;
use crate::model::{Component, Condition, Expr, LevelId, Requirement, Shape};

pub type Tuple = (LevelId, Vec<Component>);

pub struct Rule<'a> {
    /// It applies in the rows of this level that are of these kinds.
    pub level: LevelId,
    pub kinds: u64,
    pub check: Check<'a>,
    /// The constraint that it comes from, as an index into the stated ones followed by the implied.
    pub source: Option<usize>,
    /// The items and slices that it reads. It applies only where they all exist.
    pub needs: Vec<&'a Expr>,
    /// Whether it is inactive until it is enforced for some row.
    pub is_on_demand: bool,
}

pub enum Check<'a> {
    Holds(&'a Condition),
    /// A part of an `exists`, in the row that is to be the witness.
    Witness(&'a Condition),
    /// The term of this sum stays within the open row's share.
    Share(usize),
    /// The level's count is not negative, and is 0 if it can have no row.
    Count(LevelId),
    /// The first level has a row that could be, or could contain, a row of the second level that
    /// meets the conditions. The rules after this one are for that row: the next level's `Exists`,
    /// or else each [`Check::Witness`].
    Exists(LevelId, LevelId, &'a [Condition]),
    /// There are enough different tuples.
    Distinct(&'a [Tuple]),
    /// This chain fits between its ends.
    Chain(usize),
}

/// A sum that some constraint speaks of.
pub struct Sum<'a> {
    pub whole: &'a Expr,
    pub level: LevelId,
    pub term: &'a Expr,
    /// The kinds of rows that have the term, and the items and slices that the term reads.
    pub kinds: u64,
    pub needs: Vec<&'a Expr>,
    /// The rules that only bound it by a constant.
    pub ceilings: Vec<usize>,
}

/// The expressions and all within them, even within sums.
pub fn all_nodes<'a>(expressions: impl IntoIterator<Item = &'a Expr>) -> Vec<&'a Expr> {
    let mut nodes: Vec<_> = expressions.into_iter().collect();
    let mut at = 0;
    while let Some(node) = nodes.get(at) {
        nodes.extend(node.parts());
        at += 1;
    }
    nodes
}

/// The kinds of a level's rows that have all the values of `expressions`, and their items and
/// slices.
pub fn presence<'a>(
    shape: &Shape,
    level: LevelId,
    expressions: &[&'a Expr],
) -> (u64, Vec<&'a Expr>) {
    let (mut kinds, mut needs) = (shape.all_kinds(level), Vec::new());
    for node in expressions.iter().flat_map(|expression| expression.nodes()) {
        match *node {
            Expr::Variable(id) | Expr::Slice(id, _) if shape.level_of(id) == level => {
                kinds &= shape.variables[id].held_by;
            }
            Expr::Sum(inner, _) if shape.levels[inner].parent == level => {
                kinds &= shape.levels[inner].held_by;
            }
            _ => {}
        }
        needs.extend(node.is_subscripted().then_some(node));
    }
    (kinds, needs)
}

/// The number that represents a component in the solver. For a string, that is its length.
pub fn number(shape: &Shape, component: &Component) -> Expr {
    match component {
        Component::Number(value) => value.clone(),
        Component::Word(level) => shape.levels[*level].count.clone(),
    }
}

pub fn sums(shape: &Shape) -> Vec<Sum<'_>> {
    let conditions = shape
        .all_constraints()
        .flat_map(|it| it.requirement.conditions());
    let counts = shape.levels.iter().map(|level| &level.count);
    let mut sums = Vec::<Sum>::new();
    for whole in all_nodes(conditions.flat_map(Condition::expressions).chain(counts)) {
        if let Expr::Sum(level, term) = whole
            && sums.iter().all(|sum| sum.whole != whole)
        {
            let (kinds, needs) = presence(shape, *level, &[term]);
            sums.push(Sum {
                whole,
                level: *level,
                term,
                kinds,
                needs,
                ceilings: Vec::new(),
            });
        }
    }
    sums
}

/// The rules for all the constraints that `filters` do not take over. The shares come first, in the
/// order of `sums`, and then one count for each level but the file.
pub fn rules<'a>(
    shape: &'a Shape,
    sums: &[Sum<'a>],
    chains: &[Chain],
    filters: &mut [ValueFilter],
) -> Vec<Rule<'a>> {
    let rule = |level, expressions: &[&'a Expr], check, source| {
        let (kinds, needs) = presence(shape, level, expressions);
        Rule {
            level,
            kinds,
            is_on_demand: matches!(check, Check::Witness(_) | Check::Share(_)),
            check,
            source,
            needs,
        }
    };
    let about = |level: LevelId, check, source| Rule {
        kinds: shape.levels[level].held_by,
        ..rule(shape.levels[level].parent, &[], check, source)
    };
    let shares = sums.iter().enumerate();
    let mut rules: Vec<_> = shares
        .map(|(at, sum)| rule(sum.level, &[sum.term], Check::Share(at), None))
        .collect();
    rules.extend((1..shape.levels.len()).map(|level| about(level, Check::Count(level), None)));
    for (at, chain) in chains.iter().enumerate() {
        rules.push(about(chain.level, Check::Chain(at), Some(chain.source)));
    }
    for (index, constraint) in shape.all_constraints().enumerate() {
        let (level, source) = (constraint.level, Some(index));
        match &constraint.requirement {
            Requirement::Holds(it) if ValueFilter::absorb(filters, it, index) => {}
            Requirement::Holds(it) => {
                rules.push(rule(level, &it.expressions(), Check::Holds(it), source));
            }
            Requirement::Exists(inner, conditions) => {
                let way = Vec::from_iter(shape.ancestors(*inner).take_while(|&it| it != level));
                rules.extend(way.into_iter().rev().map(|outer| Rule {
                    is_on_demand: shape.levels[outer].parent != level,
                    ..about(outer, Check::Exists(outer, *inner, conditions), source)
                }));
                let witness =
                    |it: &'a Condition| rule(*inner, &it.expressions(), Check::Witness(it), source);
                rules.extend(conditions.iter().map(witness));
            }
            Requirement::Distinct(tuples) => {
                rules.push(rule(level, &[], Check::Distinct(tuples), source));
            }
            Requirement::Graph(_) => {}
        }
    }
    rules
}

impl Rule<'_> {
    /// The expressions whose ranges it depends on.
    pub fn reads(&self, shape: &Shape, sums: &[Sum], chains: &[Chain]) -> Vec<Expr> {
        let count = |level: LevelId| shape.levels[level].count.clone();
        let sides = |it: &Condition| Vec::from_iter(it.expressions().into_iter().cloned());
        let mut read = match self.check {
            Check::Holds(condition) | Check::Witness(condition) => sides(condition),
            Check::Share(sum) => vec![sums[sum].term.clone()],
            Check::Count(level) => vec![count(level)],
            Check::Exists(level, _, conditions) => conditions
                .iter()
                .flat_map(sides)
                .chain([count(level)])
                .collect(),
            Check::Distinct(tuples) => Vec::from_iter(tuples.iter().flat_map(|(level, tuple)| {
                let numbers = tuple.iter().map(|component| number(shape, component));
                numbers.chain(shape.ancestors(*level).map(count))
            })),
            Check::Chain(chain) => (chains[chain].links.iter())
                .flat_map(|(id, gap)| [Expr::Variable(*id), gap.clone()])
                .chain([count(chains[chain].level)])
                .collect(),
        };
        // The range of a sum, an index or an item depends on the count of its level.
        let levels = all_nodes(&read).into_iter().filter_map(|node| match *node {
            Expr::Sum(level, _) | Expr::Index(level) => Some(level),
            Expr::Item(id, _) => Some(shape.level_of(id)),
            _ => None,
        });
        let counts: Vec<_> = levels.map(count).collect();
        read.extend(counts);
        read
    }
}
