//! Finding the columns that must rise or fall, alone or interleaved as in `l <= r; r[i] < l[i+1]`.

use crate::model::{Expr, LevelId, Operator, Relation, Shape, VariableId};

/// Values that rise along each row, and on into the next.
pub struct Chain {
    /// Each variable, and by how much the value after it must be greater.
    pub links: Vec<(VariableId, Expr)>,
    /// Whether they rise from the last row to the first.
    pub is_falling: bool,
    /// The first level that holds one of them.
    pub level: LevelId,
    pub source: usize,
}

/// The constraint `low + gap <= high`. Each side is a variable, with whether it is taken from the
/// previous row.
pub struct Step {
    pub low: (VariableId, bool),
    pub high: (VariableId, bool),
    gap: Expr,
    source: usize,
}

impl Step {
    pub fn is_within_a_row(&self) -> bool {
        !self.low.1 && !self.high.1
    }
}

/// The constraints that put one value of a level below another.
pub fn steps(shape: &Shape) -> Vec<Step> {
    let step = |source: usize| {
        let constraint = &shape.constraints[source];
        let (left, relation, right) = constraint.comparison().filter(|it| it.1.is_order())?;
        let depth = shape.levels[constraint.level].depth;
        let moves = |node: &&Expr| match node.variable() {
            Some(id) => shape.depth_of(id) == depth,
            None => matches!(node, Expr::Index(_) | Expr::Sum(..)),
        };
        let mut terms = Vec::new();
        add_terms(left, true, &mut terms);
        add_terms(right, false, &mut terms);
        let mut gap = Expr::Constant((relation == Relation::Less).into());
        let mut ends = [None, None];
        for (term, is_low) in terms {
            let end = match *term {
                _ if !term.nodes().iter().any(moves) => {
                    let operator = [Operator::Subtract, Operator::Add][usize::from(is_low)];
                    gap = Expr::binary(operator, gap, term.clone());
                    continue;
                }
                Expr::Variable(id) => (id, false),
                Expr::Item(id, ref index)
                    if matches!(index.split_offset(), (Expr::Index(_), -1)) =>
                {
                    (id, true)
                }
                _ => return None,
            };
            if ends[usize::from(is_low)].replace(end).is_some() {
                return None;
            }
        }
        (shape.range(&gap).low >= 0).then_some(Step {
            low: ends[1]?,
            high: ends[0]?,
            gap,
            source,
        })
    };
    (0..shape.constraints.len()).filter_map(step).collect()
}

/// Splits a sum into its terms, each with whether it is added.
fn add_terms<'a>(expression: &'a Expr, is_added: bool, terms: &mut Vec<(&'a Expr, bool)>) {
    match expression {
        Expr::Binary(operator @ (Operator::Add | Operator::Subtract), parts) => {
            add_terms(&parts[0], is_added, terms);
            add_terms(&parts[1], is_added == (*operator == Operator::Add), terms);
        }
        _ => terms.push((expression, is_added)),
    }
}

/// A step from one row to the next makes a chain, if steps within a row lead from its high variable
/// to its low one.
pub fn chains(shape: &Shape, steps: &[Step]) -> Vec<Chain> {
    let chain = |across: &Step| {
        let mut links = links_between(steps, across.high.0, across.low.0, &mut Vec::new())?;
        let id = across.low.0;
        let least = i128::from(links.is_empty() && shape.is_distinct(id));
        let gap = Expr::binary(Operator::Max, across.gap.clone(), Expr::Constant(least));
        links.insert(0, (id, gap));
        links.reverse();
        let level = |&(id, _): &(VariableId, Expr)| shape.level_of(id);
        Some(Chain {
            level: links.iter().map(level).min()?,
            links,
            is_falling: across.high.1,
            source: across.source,
        })
    };
    let is_across = |step: &&Step| step.low.1 != step.high.1;
    steps.iter().filter(is_across).filter_map(chain).collect()
}

/// A path of steps within a row from one variable up to another, as links in reverse order.
fn links_between(
    steps: &[Step],
    from: VariableId,
    to: VariableId,
    visited: &mut Vec<VariableId>,
) -> Option<Vec<(VariableId, Expr)>> {
    if from == to {
        return Some(Vec::new());
    } else if visited.contains(&from) {
        return None;
    }
    visited.push(from);
    let leaves = |step: &&Step| step.is_within_a_row() && step.low.0 == from;
    steps.iter().filter(leaves).find_map(|step| {
        let mut links = links_between(steps, step.high.0, to, visited)?;
        links.push((from, step.gap.clone()));
        Some(links)
    })
}
