//! Choosing the method for given starts and one target.

use super::answers::Answers;
use super::costs::Costs;
use super::expand::Direction;
use super::meter::{Meter, UNIT_NANOS};
use super::single;
use super::sparse::{self, Limits};
use super::sweep::Sweep;
use super::tree::Tree;
use super::{Reach, Witness};
use crate::job::Estimate;
use crate::{Error, Result};

/// Starts and a target, all reduced.
#[derive(Clone, Copy, Debug)]
pub(super) struct Question<'a> {
    pub starts: &'a [u64],
    pub target: u64,
    /// Without this, each answer is a cost with no runs.
    pub with_runs: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Plan {
    /// There is at most one map, so the only question is how many times to take it.
    Single,
    /// Search from both ends, and build the table after all if that gives up.
    Sparse(Limits),
    Table,
}

impl Plan {
    pub fn choose(reach: &Reach, question: Question<'_>) -> Self {
        let is_single = match &reach.moves.all[..] {
            [] => return Self::Single,
            [by] if by.is_addition() => return Self::Single,
            [by] => by.is_single(),
            _ => false,
        };
        // Where a table is possible, a search that fails may add an eighth to its time.
        let table = question.table_estimate(reach);
        let nanos = if question.admit_table(reach).is_ok() {
            table.nanos / 8.0
        } else {
            f64::INFINITY
        };
        if nanos < UNIT_NANOS * (64.0 + 4.0 * question.starts.len() as f64) {
            return Self::Table;
        }
        if is_single {
            return Self::Single;
        }
        Self::Sparse(Limits::new(reach.options.max_memory, nanos))
    }

    /// Whatever the search alone can answer is answered, so a budget that is large enough to let
    /// a table begin loses nothing.
    pub fn run(self, reach: &Reach, question: Question<'_>) -> Result<Vec<Option<Witness>>> {
        let limit = reach.options.max_memory;
        match self {
            Self::Single => return single::answer(reach, question),
            Self::Sparse(hasty) if hasty.nanos.is_finite() => {
                match by_search(reach, question, hasty) {
                    Ok(Some(answers)) => return Ok(answers),
                    Err(error) if !is_refusal(&error) => return Err(error),
                    _ => {}
                }
            }
            _ => {}
        }
        let refusal = match question
            .sweep(reach)
            .size()
            .map(|_| by_table(reach, question))
        {
            Ok(Err(error)) if is_refusal(&error) => error,
            Ok(done) => return done,
            // No budget allows a table, but a larger one lets the search go further.
            Err(_) => Error::TooMuchMemory {
                needed: limit.saturating_add(1),
                limit,
                remedy: Some(reach.moves.remedy()),
            },
        };
        by_search(reach, question, Limits::new(limit, f64::INFINITY))?.ok_or(refusal)
    }
}

/// Whether another method might not meet this error.
fn is_refusal(error: &Error) -> bool {
    matches!(
        error,
        Error::TooMuchMemory { .. } | Error::TooSlow { .. } | Error::OutOfMemory { .. }
    )
}

impl<'a> Question<'a> {
    fn sweep(self, reach: &'a Reach) -> Sweep<'a> {
        reach.sweep(Direction::Backward, self.target, Some(self.starts))
    }

    pub fn answers_estimate(self) -> Estimate {
        let starts = self.starts.len() as f64;
        Estimate {
            nanos: 20.0 * starts,
            bytes: (8 + size_of::<Option<Witness>>()) as f64 * starts,
        }
    }

    fn table_estimate(self, reach: &Reach) -> Estimate {
        let sweep = self.sweep(reach);
        self.answers_estimate()
            + if self.with_runs {
                Tree::estimate(&sweep)
            } else {
                sweep.estimate()
            }
    }

    fn admit_table(self, reach: &'a Reach) -> Result<Meter<'a>> {
        let meter = Meter::start(
            &reach.options,
            self.table_estimate(reach),
            reach.moves.remedy(),
        )?;
        self.sweep(reach).size().map(|_| meter)
    }
}

/// `None` if a start is too far.
fn by_search(
    reach: &Reach,
    question: Question<'_>,
    limits: Limits,
) -> Result<Option<Vec<Option<Witness>>>> {
    // The time only scales the progress, so it is kept within the budget.
    let mut estimate = question.answers_estimate();
    estimate.nanos += 3.0 * UNIT_NANOS * limits.last as f64;
    estimate.nanos = estimate
        .nanos
        .min(reach.options.max_time.as_secs_f64() * 5e8);
    let mut meter = Meter::start(&reach.options, estimate, reach.moves.remedy())?;
    sparse::answer(&reach.moves, question, limits, &mut meter)
}

fn by_table(reach: &Reach, question: Question<'_>) -> Result<Vec<Option<Witness>>> {
    let (sweep, meter) = (question.sweep(reach), &mut question.admit_table(reach)?);
    let mut answers = Answers::new(question.starts.len())?;
    if question.with_runs {
        let tree = Tree::grow(sweep, meter)?;
        for &x in question.starts {
            answers.pay(meter, tree.runs(x))?;
            answers.found.push(tree.witness(&reach.moves, x)?);
        }
    } else {
        let costs = Costs::find(sweep, meter)?;
        for &x in question.starts {
            answers.pay(meter, 0)?;
            answers
                .found
                .push(costs.get(x)?.map(|cost| Witness::new(cost, Vec::new())));
        }
    }
    Ok(answers.found)
}
