//! Shrinking a failure, and checking that it happens again.

use std::cell::OnceCell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use castout_shape::Input;

use super::trial::{Failure, Stress, Trial, with_margin};
use crate::helpers::{Measure, Reply, SlowInputs};
use crate::wording::excerpt;
use crate::{Error, Result, Verdict, interrupt};

const USUAL_BUDGET: Duration = Duration::from_secs(30);
/// Shrinking a timeout gets less time, since each step that succeeds takes longer than the time
/// limit.
const TIMEOUT_BUDGET: Duration = Duration::from_secs(10);
/// A crash of the reference is an error, which should not keep the user waiting.
const REFERENCE_BUDGET: Duration = Duration::from_secs(3);

/// A failure is run again this many times, or for this long if that is less.
const REPEATS: usize = 10;
const REPEATING: Duration = Duration::from_millis(500);

/// A failure, as small as it became.
pub struct Shrunk {
    pub trial: Trial,
    /// How many numbers and letters the input had at first.
    pub from: usize,
    /// How many smaller inputs the program was run on.
    pub runs: usize,
    pub shrinking: Shrinking,
}

/// How shrinking ended.
pub enum Shrinking {
    /// No move of the shrinker gives a smaller input that fails.
    Minimal,
    /// The budget was spent.
    OutOfTime(Duration),
    /// The user pressed Ctrl-C.
    Interrupted,
    /// The program exceeds a limit by too little to do so reliably on a smaller input.
    NearLimit,
    /// Runs on the same input differ, so nothing is known about smaller ones.
    Flaky { failures: usize, runs: usize },
    /// There is no shape.
    NoShape,
    /// Some smaller inputs have no answer, as the reference is missing or too slow.
    NoAnswer,
}

impl Stress<'_> {
    /// Shrinks a failure, keeping its verdict. Only the check of the result starts a run after
    /// its time is spent.
    pub fn shrink(&self, failure: Failure) -> Result<Shrunk> {
        let Failure { trial, is_marginal } = failure;
        let (verdict, judgement) = (trial.verdict(), trial.run.judgement.clone());
        let budget = self.shrink_time.unwrap_or(match verdict {
            Verdict::TimeLimit => TIMEOUT_BUDGET,
            _ => USUAL_BUDGET,
        });
        let mut shrunk = Shrunk {
            from: self.size_of(&trial.input),
            trial,
            runs: 0,
            shrinking: Shrinking::NearLimit,
        };
        let mut ending = Ok(());
        if !is_marginal {
            ending = self.reduce(&mut shrunk, budget);
        }
        match ending.and_then(|()| self.confirm(&mut shrunk)) {
            // The smallest failure so far was found before the signal, and is worth having.
            Err(_) if interrupt::check().is_err() => shrunk.shrinking = Shrinking::Interrupted,
            ending => ending?,
        }
        if with_margin(self.limits(), verdict).is_some() {
            // The shrunk input was run under a looser limit, but the verdict must name the real
            // one.
            shrunk.trial.run.judgement = judgement;
        }
        Ok(shrunk)
    }

    fn reduce(&self, shrunk: &mut Shrunk, budget: Duration) -> Result {
        let verdict = shrunk.trial.verdict();
        let limits = with_margin(self.limits(), verdict).unwrap_or(self.limits());
        // A crash shows without the reference, which may be the slower of the two.
        let needs_answer = shrunk.trial.expected.is_some()
            && !matches!(
                verdict,
                Verdict::TimeLimit
                    | Verdict::MemoryLimit
                    | Verdict::OutputLimit
                    | Verdict::RuntimeError
            );
        let Some(values) = self.values(&shrunk.trial.input) else {
            shrunk.shrinking = Shrinking::NoShape;
            return Ok(());
        };
        if needs_answer && self.reference.is_none() {
            shrunk.shrinking = Shrinking::NoAnswer;
            return Ok(());
        }
        let (mut slow_inputs, mut least_unanswered) = (SlowInputs::default(), usize::MAX);
        let is_minimal = self.shrink_while(values, budget, |input| {
            let mut expected = None;
            if needs_answer {
                let measure = Measure::of(&input);
                if slow_inputs.rules_out(measure) {
                    return Ok(false);
                }
                expected = self.answer(&input)?;
                if expected.is_none() {
                    slow_inputs.add(measure);
                    least_unanswered = least_unanswered.min(measure.size);
                    return Ok(false);
                }
            }
            shrunk.runs += 1;
            let trial = self.run(input, expected, limits)?;
            let fails = trial.verdict() == verdict;
            if fails {
                shrunk.trial = trial;
            }
            Ok(fails)
        })?;
        // An input that is larger than the last would not have been kept, whatever its answer.
        let lacks_answers = least_unanswered <= Measure::of(&shrunk.trial.input).size;
        shrunk.shrinking = match (is_minimal, lacks_answers) {
            (false, _) => Shrinking::OutOfTime(budget),
            (true, true) => Shrinking::NoAnswer,
            (true, false) => Shrinking::Minimal,
        };
        Ok(())
    }

    /// Gets the answer for the final input, and repeats the run to detect a flaky program. Failures
    /// of time and memory vary anyway, so they are not repeated.
    fn confirm(&self, shrunk: &mut Shrunk) -> Result {
        let trial = &mut shrunk.trial;
        if trial.expected.is_none()
            && let Reply::Answer(answer) = self.ask(&trial.input)?
        {
            trial.expected = Some(answer);
        }
        if with_margin(self.limits(), trial.verdict()).is_none()
            && let Some(flaky) = self.flakiness(trial)?
        {
            shrunk.shrinking = flaky;
        }
        Ok(())
    }

    /// The reference's answer, if it can give one.
    pub(super) fn answer(&self, input: &Arc<[u8]>) -> Result<Option<Vec<u8>>> {
        match self.ask(input)? {
            Reply::Answer(answer) => Ok(Some(answer)),
            Reply::TooLarge => Ok(None),
            Reply::Crashed(error) => Err(self.shrink_reference_crash(error, input)),
        }
    }

    /// The error of a reference that crashed on `input`, with the least input on which it does.
    pub(super) fn shrink_reference_crash(&self, mut error: Error, input: &Arc<[u8]>) -> Error {
        let mut least = Arc::clone(input);
        if let Some(values) = self.values(input) {
            let budget = self.shrink_time.unwrap_or(REFERENCE_BUDGET);
            // The first crash is worth telling even if shrinking it fails.
            let _ = self.shrink_while(values, budget, |input| {
                let Reply::Crashed(crash) = self.ask(&input)? else {
                    return Ok(false);
                };
                (error, least) = (crash, input);
                Ok(true)
            });
        }
        let shown = excerpt(least.trim_ascii_end(), 200);
        error.problem += &format!(", on the input `{shown}`");
        error.with_help("mend the reference; if it is meant only for small inputs, say so, as in --where 'n <= 20'")
    }

    fn values(&self, input: &[u8]) -> Option<Input> {
        Some(self.shape()?.read(input).ok()?.value)
    }

    /// Gives `fails` ever smaller valid inputs, and tells whether the shrinker came to its end.
    fn shrink_while(
        &self,
        values: Input,
        budget: Duration,
        mut fails: impl FnMut(Arc<[u8]>) -> Result<bool>,
    ) -> Result<bool> {
        let (start, error) = (Instant::now(), OnceCell::new());
        let mut is_valid_and_fails = |values: &Input| {
            let input = values.to_bytes().into();
            Ok(self.rejection(&input)?.is_none() && fails(input)?)
        };
        let attempt = |values: &Input| {
            is_valid_and_fails(values).unwrap_or_else(|failure: Error| error.set(failure).is_err())
        };
        let stop = || {
            (self.progress)(start.elapsed().div_duration_f64(budget).min(1.0));
            error.get().is_some() || start.elapsed() >= budget
        };
        let is_minimal = values.shrink(attempt, stop).minimal;
        error.into_inner().map_or(Ok(is_minimal), Err)
    }

    fn flakiness(&self, trial: &Trial) -> Result<Option<Shrinking>> {
        let start = Instant::now();
        let (mut runs, mut failures, mut varies) = (1, 1, false);
        while runs <= REPEATS && (runs == 1 || start.elapsed() < REPEATING) {
            let (input, expected) = (Arc::clone(&trial.input), trial.expected.clone());
            let again = self.run(input, expected, self.limits())?;
            runs += 1;
            failures += usize::from(again.verdict() != Verdict::Accepted);
            varies |= again.run.judgement != trial.run.judgement;
        }
        Ok(varies.then_some(Shrinking::Flaky { failures, runs }))
    }
}
