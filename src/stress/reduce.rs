//! Shrinking a failure, and checking that it happens again.

use std::cell::OnceCell;
use std::time::{Duration, Instant};

use castout_tasks::Input;

use super::{Case, Failure, Stress, numbers_in, same_kind, with_margin};
use crate::error::Result;
use crate::io::progress;
use castout_judge::Verdict;

const USUAL_BUDGET: Duration = Duration::from_secs(30);
/// Each success in shrinking a timeout costs more than the time limit.
const TIMEOUT_BUDGET: Duration = Duration::from_secs(10);

/// A failure is run again this many times, or for this long if that is less.
const REPEATS: usize = 10;
const REPEATING: Duration = Duration::from_millis(500);

/// A failure, as small as it became.
pub struct Reduced {
    pub case: Case,
    /// How many numbers the input had at first.
    pub from: usize,
    pub shrinking: Shrinking,
}

/// How shrinking ended.
pub enum Shrinking {
    /// No value can be removed or lowered.
    Minimal,
    /// The budget was spent.
    OutOfTime(Duration),
    /// The program passes a limit by too little to do so reliably on anything smaller.
    NearLimit,
    /// Runs on the same input differ, so nothing is known about smaller ones.
    Flaky { failures: usize, runs: usize },
}

impl Stress<'_> {
    /// Shrinks a failure, keeping its kind. Only the check of the result starts a run
    /// after `budget`.
    pub fn reduce(&self, failure: Failure, budget: Option<Duration>) -> Result<Reduced> {
        let Failure {
            case: first,
            marginal,
        } = failure;
        let (start, from) = (Instant::now(), numbers_in(&first.input));
        let budget = budget.unwrap_or(match first.run.judgement.verdict {
            Verdict::TimeLimit => TIMEOUT_BUDGET,
            _ => USUAL_BUDGET,
        });
        let reduced = |case, shrinking| Reduced {
            case,
            from,
            shrinking,
        };
        let judgement = first.run.judgement.clone();
        let looser = with_margin(self.limits(), judgement.verdict);
        if marginal {
            return Ok(reduced(first, Shrinking::NearLimit));
        }

        let limits = looser.unwrap_or(self.limits());
        let (mut smallest, error) = (None, OnceCell::new());
        let fails = |input: &Input| match self.judge_within(input.clone(), limits) {
            Ok(case) if same_kind(&first, &case) => {
                smallest = Some(case);
                true
            }
            Ok(_) => false,
            Err(failure) => {
                error.get_or_init(|| failure);
                false
            }
        };
        let stop = || {
            progress::set(start.elapsed().div_duration_f64(budget).min(1.0));
            error.get().is_some() || start.elapsed() >= budget
        };
        let shrinking = match self.task.shrink(first.input.clone(), fails, stop).minimal {
            true => Shrinking::Minimal,
            false => Shrinking::OutOfTime(budget),
        };
        if let Some(error) = error.into_inner() {
            return Err(error);
        }

        if looser.is_some() {
            let mut case = smallest.unwrap_or(first);
            // Whatever passes the looser limit passes the real one, which the verdict must name.
            case.run.judgement = judgement;
            return Ok(reduced(case, shrinking));
        }
        let case = smallest.unwrap_or(first);
        let flaky = self.flakiness(&case)?;
        Ok(reduced(case, flaky.unwrap_or(shrinking)))
    }

    fn flakiness(&self, case: &Case) -> Result<Option<Shrinking>> {
        let start = Instant::now();
        let (mut runs, mut failures, mut varies) = (1, 1, false);
        while runs <= REPEATS && (runs == 1 || start.elapsed() < REPEATING) {
            let again = self.judge(case.input.clone())?;
            runs += 1;
            failures += usize::from(!again.run.judgement.is_accepted());
            varies |= again.run.judgement != case.run.judgement;
        }
        Ok(varies.then_some(Shrinking::Flaky { failures, runs }))
    }
}
