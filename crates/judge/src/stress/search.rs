//! Trying the planned inputs until one fails.
//!
//! Threads take draws in order, and all stop at the first outcome that changes what comes next.
//! Whatever they found past it is dropped, so the result is the same on any number of them.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use rayon::iter::{ParallelBridge, ParallelIterator};

use super::outcome::Outcome;
use super::plan::{Draw, Stage};
use super::trial::{Failure, Stress};
use crate::error::{Error, Result};
use crate::helpers::SlowInputs;

/// This many failures close to a limit end the search for a clear one.
const MARGINAL_FAILURES: usize = 3;
/// A stage is left after this many draws in a row that the constraints do not allow.
const IMPOSSIBLE_DRAWS: usize = 3;

/// How much was tried.
#[derive(Default)]
pub struct Effort {
    /// The number of different random inputs, and of tests.
    pub random: usize,
    pub tests: usize,
    /// How many of them had no answer to compare with.
    pub unchecked: usize,
    /// How many different inputs the validator rejected.
    pub rejected: usize,
    /// How many of the generator's inputs it had given before.
    pub repeated: usize,
    /// How many numbers and letters the longest input had, and the longest with an answer.
    pub longest: usize,
    pub longest_checked: usize,
    /// Whether the budget left some inputs untried.
    pub out_of_time: bool,
}

struct Search<'a> {
    stress: &'a Stress<'a>,
    pool: rayon::ThreadPool,
    start: Instant,
    budget: Duration,
    /// The fingerprints of the inputs that have been run or rejected.
    seen: HashSet<u64>,
    slow_inputs: SlowInputs,
    effort: Effort,
    found: Option<Failure>,
    marginal_failures: usize,
    /// Why the last draw that gave no input did not.
    last_error: Option<Error>,
}

impl Stress<'_> {
    /// Searches for the first failure. No input is started after `budget`. `note` is called with a
    /// message about stored tests that are left out.
    pub fn search(
        &self,
        seed: u64,
        budget: Duration,
        note: impl Fn(String),
    ) -> Result<(Option<Failure>, Effort)> {
        let tests = self.valid_tests(note)?;
        let stages = self.plan(seed, &tests)?;
        self.try_reference(&tests)?;
        self.try_checker(&stages)?;
        let mut search = Search {
            stress: self,
            pool: self.judge.options.pool()?,
            start: Instant::now(),
            budget,
            seen: HashSet::new(),
            slow_inputs: SlowInputs::default(),
            effort: Effort::default(),
            found: None,
            marginal_failures: 0,
            last_error: None,
        };
        let all: usize = stages.iter().map(|stage| stage.draws.len()).sum();
        let mut done = 0;
        for stage in &stages {
            let progress = |draw: usize| (self.progress)((done + draw) as f64 / all as f64);
            if search.stage(stage, &progress)? {
                break;
            }
            done += stage.draws.len();
        }
        match search.last_error {
            Some(last_error) if search.effort.random == 0 && search.found.is_none() => {
                Err(last_error)
            }
            _ => Ok((search.found, search.effort)),
        }
    }
}

impl Search<'_> {
    /// Tries the draws of `stage`, and returns whether the search is over.
    fn stage(&mut self, stage: &Stage, progress: &(dyn Fn(usize) + Sync)) -> Result<bool> {
        let (mut next, mut impossible) = (0, 0);
        while next < stage.draws.len() && impossible < IMPOSSIBLE_DRAWS {
            for outcome in self.outcomes(stage, next, progress) {
                let outcome = outcome?;
                let is_test = matches!(stage.draws[next], Draw::Test(_) | Draw::Recipe(..));
                let is_generated = !is_test && self.stress.generator.is_some();
                impossible = match outcome {
                    Outcome::Impossible(_) => impossible + 1,
                    _ => 0,
                };
                match outcome {
                    Outcome::Skipped => self.effort.repeated += usize::from(is_generated),
                    Outcome::OutsideConstraints(error) | Outcome::Impossible(error) => {
                        self.last_error = Some(error);
                    }
                    Outcome::Rejected { fingerprint, error } => {
                        if self.seen.insert(fingerprint) {
                            self.effort.rejected += 1;
                            self.last_error = Some(error);
                        }
                    }
                    // `next` does not advance, so this draw is repeated, this time without the
                    // reference.
                    Outcome::TooLargeForReference(measure) => {
                        self.slow_inputs.add(measure);
                        break;
                    }
                    Outcome::ReferenceCrashed(error, input) => {
                        return Err(self.stress.shrink_reference_crash(error, &input));
                    }
                    Outcome::OutOfTime => {
                        self.effort.out_of_time = true;
                        return Ok(self.start.elapsed() >= self.budget);
                    }
                    Outcome::Ran {
                        fingerprint,
                        size,
                        is_checked,
                        failure,
                    } => {
                        if self.seen.insert(fingerprint) || is_test {
                            self.effort.count(is_test, size, is_checked);
                        } else {
                            self.effort.repeated += usize::from(is_generated);
                        }
                        if failure.is_some_and(|failure| self.ends_with(*failure)) {
                            return Ok(true);
                        }
                    }
                }
                next += 1;
            }
        }
        Ok(false)
    }

    /// The outcomes of the draws from `first` on, up to the first that changes what comes next.
    fn outcomes(
        &self,
        stage: &Stage,
        first: usize,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Vec<Result<Outcome>> {
        let (last, firsts) = (AtomicUsize::new(usize::MAX), Mutex::new(HashMap::new()));
        let try_draw = |index: usize| {
            // Every stage gets its first draw, while there is any time at all.
            let share = if index == 0 { 1.0 } else { stage.ends_by };
            if self.start.elapsed().as_secs_f64() >= self.budget.as_secs_f64() * share {
                return Ok(Outcome::OutOfTime);
            }
            progress(index);
            let is_repeat = |fingerprint| {
                let mut firsts = firsts.lock().unwrap_or_else(PoisonError::into_inner);
                let first = *firsts.entry(fingerprint).or_insert(index);
                first < index || self.seen.contains(&fingerprint)
            };
            (self.stress).try_draw(&stage.draws[index], &self.slow_inputs, is_repeat)
        };
        let work = |index: usize| {
            let outcome = try_draw(index);
            if !outcome.as_ref().is_ok_and(Outcome::is_routine) {
                last.fetch_min(index, Relaxed);
            }
            (index, outcome)
        };
        let indices = (first..stage.draws.len()).take_while(|&index| index <= last.load(Relaxed));
        let mut outcomes: Vec<_> = (self.pool).install(|| indices.par_bridge().map(work).collect());
        outcomes.retain(|&(index, _)| index <= last.load(Relaxed));
        outcomes.sort_by_key(|&(index, _)| index);
        outcomes.into_iter().map(|(_, outcome)| outcome).collect()
    }

    /// Records a failure, and returns whether the search ends. After a marginal one it goes on,
    /// since a slow program fails clearly a size or two later.
    fn ends_with(&mut self, failure: Failure) -> bool {
        let is_clear = !failure.is_marginal;
        self.marginal_failures += usize::from(failure.is_marginal);
        self.found = Some(failure);
        is_clear || self.marginal_failures == MARGINAL_FAILURES
    }
}

impl Effort {
    fn count(&mut self, is_test: bool, size: usize, is_checked: bool) {
        match is_test {
            true => self.tests += 1,
            false => self.random += 1,
        }
        self.longest = self.longest.max(size);
        match is_checked {
            true => self.longest_checked = self.longest_checked.max(size),
            false => self.unchecked += 1,
        }
    }
}
