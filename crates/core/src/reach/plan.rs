//! Choosing the method for given starts and one target.

use super::costs::Costs;
use super::expand::Direction;
use super::key::total;
use super::meter::{Meter, UNIT_BYTES, UNIT_NANOS};
use super::moves::Move;
use super::sparse::{self, Limits};
use super::sweep::Sweep;
use super::tree::Tree;
use super::{Reach, Run, Witness};
use crate::job::{Estimate, try_with_capacity};
use crate::{Remedy, Result, Step};

const REMEDY: Remedy = Remedy::SmallerModulus;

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
    /// The only move adds one constant, or there is none.
    Gcd,
    /// Search from both ends, and build the table after all if that gives up.
    Sparse(Limits),
    Table,
}

impl Plan {
    pub fn choose(reach: &Reach, question: Question<'_>) -> Self {
        if reach.moves.all.len() <= 1 && reach.moves.all.iter().all(Move::is_addition) {
            return Self::Gcd;
        }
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
        // A search that is too far fills whatever it is given, and slowly. A sixteenth of a large
        // budget lets it give up at once by default, and go further for a caller who allows more.
        let budget = reach.options.max_memory;
        let bytes = (budget / 16).max(budget.min(16 << 20));
        let last = (bytes / UNIT_BYTES)
            .min((nanos / UNIT_NANOS / 2.0) as u64)
            .clamp(1, 1 << 30);
        Self::Sparse(Limits {
            first: 16,
            last,
            nanos,
        })
    }

    pub fn run(self, reach: &Reach, question: Question<'_>) -> Result<Vec<Option<Witness>>> {
        let options = &reach.options;
        match self {
            Self::Gcd => by_gcd(reach, question),
            Self::Table => by_table(reach, question, &mut question.admit_table(reach)?),
            Self::Sparse(limits) => match question.admit_table(reach) {
                Ok(mut meter) => {
                    match sparse::answer(&reach.moves, question, limits, &mut meter)? {
                        Some(answers) => Ok(answers),
                        None => by_table(reach, question, &mut meter),
                    }
                }
                Err(refusal) => {
                    let most = 3.0 * UNIT_NANOS * limits.last as f64;
                    let search = Estimate {
                        nanos: most.min(options.max_time.as_secs_f64() * 5e8),
                        bytes: 0.0,
                    };
                    let mut meter =
                        Meter::start(options, search + question.answers_estimate(), REMEDY)?;
                    sparse::answer(&reach.moves, question, limits, &mut meter)?.ok_or(refusal)
                }
            },
        }
    }
}

impl<'a> Question<'a> {
    fn sweep(self, reach: &'a Reach) -> Sweep<'a> {
        reach.sweep(Direction::Backward, self.target, Some(self.starts))
    }

    fn answers_estimate(self) -> Estimate {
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
        let meter = Meter::start(&reach.options, self.table_estimate(reach), REMEDY)?;
        self.sweep(reach).size().map(|_| meter)
    }

    /// Collects the answer for each start, within the budgets.
    fn each(
        self,
        meter: &mut Meter<'_>,
        mut answer: impl FnMut(u64) -> Result<Option<Witness>>,
    ) -> Result<Vec<Option<Witness>>> {
        let mut answers = try_with_capacity(self.starts.len())?;
        for &start in self.starts {
            let answer = answer(start)?;
            let runs = answer.as_ref().map_or(&[][..], Witness::runs);
            meter.hold(size_of_val(runs))?;
            meter.spend(20.0 * (1 + runs.len()) as f64)?;
            answers.push(answer);
        }
        Ok(answers)
    }
}

fn by_table(
    reach: &Reach,
    question: Question<'_>,
    meter: &mut Meter<'_>,
) -> Result<Vec<Option<Witness>>> {
    let sweep = question.sweep(reach);
    if question.with_runs {
        let tree = Tree::grow(sweep, meter)?;
        question.each(meter, |x| tree.witness(&reach.moves, x))
    } else {
        let costs = Costs::find(sweep, meter)?;
        question.each(meter, |x| {
            Ok(costs.get(x)?.map(|cost| Witness::new(cost, Vec::new())))
        })
    }
}

/// Adding b some number k of times adds b·k, so k is the least source of the gap under k → b·k.
fn by_gcd(reach: &Reach, question: Question<'_>) -> Result<Vec<Option<Witness>>> {
    let modulus = reach.moves.modulus;
    let (step, constant) = reach
        .moves
        .all
        .first()
        .map_or((Step::add(0), 0), |by| (by.step(0), by.constant));
    let repeat = Move::new(modulus, Step::multiply(constant))?;
    let mut meter = Meter::start(&reach.options, question.answers_estimate(), REMEDY)?;
    question.each(&mut meter, |x| {
        let Some(times) = repeat.first_source(modulus.sub(question.target, x)) else {
            return Ok(None);
        };
        let run = (question.with_runs && times > 0).then_some(Run::new(step, times));
        let cost = total(u128::from(times) * u128::from(step.cost()))?;
        Ok(Some(Witness::new(cost, run.into_iter().collect())))
    })
}
