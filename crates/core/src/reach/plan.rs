//! Choosing the method for given starts and one target.

use super::allowance::{Limits, UNIT_NANOS};
use super::dense::costs::Costs;
use super::dense::expand::Direction;
use super::dense::sweep::Sweep;
use super::dense::tree::Tree;
use super::engine::Engine;
use super::question::{Answers, Question};
use super::witness::Witness;
use super::{single, sparse};
use crate::job::{Estimate, Job};
use crate::memory::try_with_capacity;
use crate::{Error, Result};

/// The best sequence from each start to `target`, or without `with_runs` only its cost.
pub(super) fn answer(
    engine: &Engine,
    starts: &[u64],
    target: u64,
    with_runs: bool,
) -> Result<Vec<Option<Witness>>> {
    let modulus = engine.moves.modulus;
    let mut reduced = try_with_capacity(starts.len())?;
    reduced.extend(starts.iter().map(|&start| modulus.reduce(start)));
    let question = Question {
        starts: &reduced,
        target: modulus.reduce(target),
        with_runs,
    };
    Plan::choose(engine, question).run(engine, question)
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
    pub fn choose(engine: &Engine, question: Question<'_>) -> Self {
        let is_single = match &engine.moves.all[..] {
            [] => return Self::Single,
            [mv] if mv.is_addition() => return Self::Single,
            [mv] => mv.is_single(),
            _ => false,
        };
        // Where a table is possible, the search may first take an eighth of the time that the table
        // would.
        let table = question.table_estimate(engine);
        let nanos = if question.start_table(engine).is_ok() {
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
        Self::Sparse(Limits::new(engine.options.max_memory, nanos))
    }

    /// If the table is refused, even part of the way through, the search runs with the full
    /// budgets. So a larger budget that lets a table start never turns an answer into a refusal.
    pub fn run(self, engine: &Engine, question: Question<'_>) -> Result<Vec<Option<Witness>>> {
        let limit = engine.options.max_memory;
        match self {
            Self::Single => return single::answer(engine, question),
            Self::Sparse(limited) if limited.nanos.is_finite() => {
                match by_search(engine, question, limited) {
                    Ok(Some(answers)) => return Ok(answers),
                    Err(error) if !is_refusal(&error) => return Err(error),
                    _ => {}
                }
            }
            _ => {}
        }
        let size = question.sweep(engine).size();
        let refusal = match size.map(|_| by_table(engine, question)) {
            Ok(Err(error)) if is_refusal(&error) => error,
            Ok(done) => return done,
            // No budget allows a table, but a larger one lets the search go further.
            Err(_) => Error::TooMuchMemory {
                needed: limit.saturating_add(1),
                limit,
                remedy: Some(engine.moves.remedy()),
            },
        };
        by_search(engine, question, Limits::new(limit, f64::INFINITY))?.ok_or(refusal)
    }
}

/// Whether another method might not meet this error.
fn is_refusal(error: &Error) -> bool {
    error.is_past_budget() || matches!(error, Error::OutOfMemory { .. })
}

impl<'a> Question<'a> {
    fn sweep(self, engine: &'a Engine) -> Sweep<'a> {
        engine.sweep(Direction::Backward, self.target, Some(self.starts))
    }

    fn table_estimate(self, engine: &Engine) -> Estimate {
        let sweep = self.sweep(engine);
        match self.with_runs {
            true => self.answers_estimate() + Tree::estimate(&sweep),
            false => self.answers_estimate() + sweep.estimate(),
        }
    }

    fn start_table(self, engine: &Engine) -> Result<Job> {
        let estimate = self.table_estimate(engine);
        let job = Job::metered(&engine.options, estimate, engine.moves.remedy())?;
        self.sweep(engine).size().map(|_| job)
    }
}

/// `None` if a start is too far.
fn by_search(
    engine: &Engine,
    question: Question<'_>,
    limits: Limits,
) -> Result<Option<Vec<Option<Witness>>>> {
    let estimate =
        question.answers_estimate() + Estimate::time(3.0 * UNIT_NANOS * limits.last as f64);
    let mut job = Job::search(&engine.options, estimate, engine.moves.remedy())?;
    sparse::answer(&engine.moves, question, limits, &mut job)
}

fn by_table(engine: &Engine, question: Question<'_>) -> Result<Vec<Option<Witness>>> {
    let (sweep, job) = (question.sweep(engine), &mut question.start_table(engine)?);
    let mut answers = Answers::new(question.starts.len())?;
    if question.with_runs {
        let tree = Tree::grow(sweep, job)?;
        for &x in question.starts {
            answers.charge(job, tree.runs(x))?;
            answers.found.push(tree.witness(&engine.moves, x)?);
        }
    } else {
        let costs = Costs::find(sweep, job)?;
        for &x in question.starts {
            answers.charge(job, 0)?;
            answers
                .found
                .push(costs.get(x)?.map(|cost| Witness::new(cost, Vec::new())));
        }
    }
    Ok(answers.found)
}
