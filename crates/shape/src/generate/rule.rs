//! A shape's constraints as rules that the solver can apply to ranges.

use super::chain::Chain;
use super::sieve::Sieve;
use crate::model::{Component, Condition, Expr, LevelId, Requirement, Shape};

pub type Tuple = (LevelId, Vec<Component>);

pub struct Rule<'a> {
    /// It applies in the rows of this level that are of these kinds.
    pub level: LevelId,
    pub kinds: u64,
    pub test: Test<'a>,
    /// The constraint to blame, among the stated ones and then the implied.
    pub source: Option<usize>,
    /// Its items and slices, without which it says nothing.
    pub needs: Vec<&'a Expr>,
    /// Whether it sleeps until some row is asked to keep it.
    pub is_on_demand: bool,
}

pub enum Test<'a> {
    Holds(&'a Condition),
    /// A part of an `exists`, in the row that is to be the witness.
    Witness(&'a Condition),
    /// The term of this sum keeps to its row's share.
    Share(usize),
    /// The level's count is not negative, and is 0 if it can have no row.
    Count(LevelId),
    /// The first level has a row which could hold a witness of the second, or be one. The rules
    /// that follow are for that row: the next level's `Exists`, or else each [`Test::Witness`].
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
    /// The kinds of rows that add to it, and what else the term needs.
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

/// The kinds of a level's rows that have all the values of `expressions`, and their items and slices.
pub fn presence<'a>(
    shape: &Shape,
    level: LevelId,
    expressions: &[&'a Expr],
) -> (u64, Vec<&'a Expr>) {
    let (mut kinds, mut needs) = (shape.all_kinds(level), Vec::new());
    for node in expressions.iter().flat_map(|expression| expression.nodes()) {
        match *node {
            Expr::Variable(id) | Expr::Slice(id, _) if shape.variables[id].level == level => {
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

/// What stands for a component among the variables. For a word that is its length.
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

/// The rules for all that `sieves` cannot keep. The first are the shares, in the order of `sums`.
pub fn rules<'a>(
    shape: &'a Shape,
    sums: &[Sum<'a>],
    chains: &[Chain],
    sieves: &mut [Sieve],
) -> Vec<Rule<'a>> {
    let rule = |level, expressions: &[&'a Expr], test, source| {
        let (kinds, needs) = presence(shape, level, expressions);
        Rule {
            level,
            kinds,
            is_on_demand: matches!(test, Test::Witness(_) | Test::Share(_)),
            test,
            source,
            needs,
        }
    };
    let about = |level: LevelId, test, source| Rule {
        kinds: shape.levels[level].held_by,
        ..rule(shape.levels[level].parent, &[], test, source)
    };
    let shares = sums.iter().enumerate();
    let mut rules: Vec<_> = shares
        .map(|(at, sum)| rule(sum.level, &[sum.term], Test::Share(at), None))
        .collect();
    rules.extend((1..shape.levels.len()).map(|level| about(level, Test::Count(level), None)));
    for (at, chain) in chains.iter().enumerate() {
        rules.push(about(chain.level, Test::Chain(at), Some(chain.source)));
    }
    for (index, constraint) in shape.all_constraints().enumerate() {
        let (level, source) = (constraint.level, Some(index));
        match &constraint.requirement {
            Requirement::Holds(it) if Sieve::absorb(sieves, it, index) => {}
            Requirement::Holds(it) => {
                rules.push(rule(level, &it.expressions(), Test::Holds(it), source));
            }
            Requirement::Exists(inner, conditions) => {
                let way = Vec::from_iter(shape.lineage(*inner).take_while(|&it| it != level));
                rules.extend(way.into_iter().rev().map(|outer| Rule {
                    is_on_demand: shape.levels[outer].parent != level,
                    ..about(outer, Test::Exists(outer, *inner, conditions), source)
                }));
                let witness =
                    |it: &'a Condition| rule(*inner, &it.expressions(), Test::Witness(it), source);
                rules.extend(conditions.iter().map(witness));
            }
            Requirement::Distinct(tuples) => {
                rules.push(rule(level, &[], Test::Distinct(tuples), source));
            }
            Requirement::Graph(_) => {}
        }
    }
    rules
}

impl Rule<'_> {
    /// All that it reads.
    pub fn reads(&self, shape: &Shape, sums: &[Sum], chains: &[Chain]) -> Vec<Expr> {
        let count = |level: LevelId| shape.levels[level].count.clone();
        let sides = |it: &Condition| Vec::from_iter(it.expressions().into_iter().cloned());
        let mut read = match self.test {
            Test::Holds(condition) | Test::Witness(condition) => sides(condition),
            Test::Share(sum) => vec![sums[sum].term.clone()],
            Test::Count(level) => vec![count(level)],
            Test::Exists(level, _, conditions) => conditions
                .iter()
                .flat_map(sides)
                .chain([count(level)])
                .collect(),
            Test::Distinct(tuples) => Vec::from_iter(tuples.iter().flat_map(|(level, tuple)| {
                let numbers = tuple.iter().map(|component| number(shape, component));
                numbers.chain(shape.lineage(*level).map(count))
            })),
            Test::Chain(chain) => (chains[chain].links.iter())
                .flat_map(|(id, gap)| [Expr::Variable(*id), gap.clone()])
                .chain([count(chains[chain].level)])
                .collect(),
        };
        // The range of a sum, an index or an item depends on the count of its level.
        let levels = all_nodes(&read).into_iter().filter_map(|node| match *node {
            Expr::Sum(level, _) | Expr::Index(level) => Some(level),
            Expr::Item(id, _) => Some(shape.variables[id].level),
            _ => None,
        });
        let counts: Vec<_> = levels.map(count).collect();
        read.extend(counts);
        read
    }
}
