//! Trying the planned inputs until one fails.
//!
//! Threads take draws in order, and all stop at the first outcome that changes what comes next.
//! Whatever they found past it is dropped, so the result is the same on any number of them.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use rayon::iter::{ParallelBridge, ParallelIterator};

use super::plan::{Draw, Drawn, Stage};
use super::{Failure, Stress, case};
use crate::check::TRIALS;
use crate::tools::{Frontier, Measure, Reply};
use crate::{Error, Result};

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
    /// How many inputs the validator rejected.
    pub rejected: usize,
    /// How many numbers and letters the longest input had, and the longest with an answer.
    pub longest: usize,
    pub longest_checked: usize,
    /// Whether the budget left some inputs untried.
    pub out_of_time: bool,
}

/// What came of a draw.
enum Outcome {
    /// It repeats an earlier input, or is outside the user's further constraints.
    Needless,
    Rejected(String),
    Ran {
        hash: u64,
        size: usize,
        is_checked: bool,
        failure: Option<Box<Failure>>,
    },
    TooLargeForReference(Measure),
    ReferenceCrashed(Error, Arc<[u8]>),
    Impossible(Error),
    OutOfTime,
}

struct Search<'a> {
    stress: &'a Stress<'a>,
    pool: rayon::ThreadPool,
    start: Instant,
    budget: Duration,
    hasher: RandomState,
    seen: HashSet<u64>,
    frontier: Frontier,
    effort: Effort,
    found: Option<Failure>,
    marginal_failures: usize,
    /// Why the last draw that gave no input did not.
    obstacle: Option<Error>,
}

impl Stress<'_> {
    /// The first failure, if there is one. No input is started after `budget`.
    pub fn search(&self, seed: u64, budget: Duration) -> Result<(Option<Failure>, Effort)> {
        let stages = self.plan(seed)?;
        self.check_own_programs(&stages)?;
        let mut search = Search {
            stress: self,
            pool: self.judge.options.pool()?,
            start: Instant::now(),
            budget,
            hasher: RandomState::new(),
            seen: HashSet::new(),
            frontier: Frontier::default(),
            effort: Effort::default(),
            found: None,
            marginal_failures: 0,
            obstacle: None,
        };
        let (all, mut done) = (
            stages.iter().map(|stage| stage.draws.len()).sum::<usize>(),
            0,
        );
        for stage in &stages {
            let progress = |draw: usize| (self.progress)((done + draw) as f64 / all as f64);
            if search.stage(stage, &progress)? {
                break;
            }
            done += stage.draws.len();
        }
        match search.obstacle {
            Some(obstacle) if search.effort.random == 0 && search.found.is_none() => Err(obstacle),
            _ => Ok((search.found, search.effort)),
        }
    }

    /// A wrong reference or checker would blame the program. So the reference must pass the first
    /// stored tests, and where there are none the checker is tried on the first draws.
    fn check_own_programs(&self, stages: &[Stage]) -> Result {
        let problem = self.judge.problem;
        let stored = problem.tests.iter().take(TRIALS).enumerate();
        for (index, _) in stored.filter(|(_, test)| test.answer.is_some()) {
            let case = self.judge.case(index)?;
            if let Some(Reply::Answer(answer)) = self
                .reference
                .as_ref()
                .map(|it| it.ask(&case.input))
                .transpose()?
            {
                let judgement = self.judge.check(case, &answer.into())?;
                if !judgement.is_accepted() {
                    let problem =
                        format!("the reference fails the test {}: {judgement}", case.name);
                    return Err(
                        Error::new(problem).with_help("mend the reference, or the test's answer")
                    );
                }
            }
        }
        if problem.checker.is_none() || !problem.tests.is_empty() {
            return Ok(());
        }
        let mut cases = Vec::new();
        // The third stage is the first whose answers are seldom trivial.
        for draw in stages
            .get(2)
            .unwrap_or(&stages[0])
            .draws
            .iter()
            .take(TRIALS)
        {
            if let Drawn::Input(input, _) = self.draw(draw)?
                && self.objection(&input)?.is_none()
            {
                cases.push(case(&input, self.answer(&input)?.as_deref()));
            }
        }
        self.judge.try_checker(&cases)
    }
}

impl Search<'_> {
    /// Tells whether the search is over.
    fn stage(&mut self, stage: &Stage, progress: &(dyn Fn(usize) + Sync)) -> Result<bool> {
        let (mut next, mut impossible) = (0, 0);
        while next < stage.draws.len() && impossible < IMPOSSIBLE_DRAWS {
            for outcome in self.outcomes(stage, next, progress) {
                let outcome = outcome?;
                impossible = if let Outcome::Impossible(_) = outcome {
                    impossible + 1
                } else {
                    0
                };
                match outcome {
                    Outcome::Needless => {}
                    Outcome::Impossible(error) => self.obstacle = Some(error),
                    Outcome::Rejected(objection) => {
                        self.effort.rejected += 1;
                        let help = "if valid inputs are rare, write a program that makes them, and give it as --generator";
                        self.obstacle = Some(
                            Error::new(format!(
                                "no valid input was found; of the last one tried, {objection}"
                            ))
                            .with_help(help),
                        );
                    }
                    // The same draw comes again, and the program then runs alone.
                    Outcome::TooLargeForReference(measure) => {
                        self.frontier.add(measure);
                        break;
                    }
                    Outcome::ReferenceCrashed(error, input) => {
                        return Err(self.stress.with_least_crash(error, &input));
                    }
                    Outcome::OutOfTime => {
                        self.effort.out_of_time = true;
                        return Ok(self.start.elapsed() >= self.budget);
                    }
                    Outcome::Ran {
                        hash,
                        size,
                        is_checked,
                        failure,
                    } => {
                        let is_random = matches!(stage.draws[next], Draw::Random { .. });
                        if self.seen.insert(hash) || !is_random {
                            self.count(is_random, size, is_checked);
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
            self.try_draw(&stage.draws[index], |hash| {
                let mut firsts = firsts.lock().unwrap_or_else(PoisonError::into_inner);
                self.seen.contains(&hash) || *firsts.entry(hash).or_insert(index) < index
            })
        };
        let work = |index: usize| {
            let outcome = try_draw(index);
            if !matches!(
                outcome,
                Ok(Outcome::Needless | Outcome::Rejected(_) | Outcome::Ran { failure: None, .. })
            ) {
                last.fetch_min(index, Relaxed);
            }
            (index, outcome)
        };
        let indices = (first..stage.draws.len()).take_while(|&index| index <= last.load(Relaxed));
        let mut outcomes: Vec<_> = self
            .pool
            .install(|| indices.par_bridge().map(work).collect());
        outcomes.retain(|&(index, _)| index <= last.load(Relaxed));
        outcomes.sort_by_key(|&(index, _)| index);
        outcomes.into_iter().map(|(_, outcome)| outcome).collect()
    }

    fn try_draw(&self, draw: &Draw, is_repeat: impl FnOnce(u64) -> bool) -> Result<Outcome> {
        let stress = self.stress;
        let (input, mut expected) = match stress.draw(draw)? {
            Drawn::Input(input, stored) => (input, stored),
            Drawn::Unwanted => return Ok(Outcome::Needless),
            Drawn::Impossible(error) => return Ok(Outcome::Impossible(error)),
        };
        let (hash, measure) = (self.hasher.hash_one(&input), Measure::of(&input));
        if expected.is_none() {
            if is_repeat(hash) {
                return Ok(Outcome::Needless);
            } else if let Some(objection) = stress.objection(&input)? {
                return Ok(Outcome::Rejected(objection));
            } else if stress.reference.is_some() && !self.frontier.bars(measure) {
                match stress.ask(&input)? {
                    Reply::Answer(answer) => expected = Some(answer),
                    Reply::TooLarge => return Ok(Outcome::TooLargeForReference(measure)),
                    Reply::Crashed(error) => return Ok(Outcome::ReferenceCrashed(error, input)),
                }
            }
        }
        let is_checked = expected.is_some();
        let failure = stress.failure(stress.run(input, expected, stress.limits())?)?;
        Ok(Outcome::Ran {
            hash,
            size: measure.size,
            is_checked,
            failure: failure.map(Box::new),
        })
    }

    fn count(&mut self, is_random: bool, size: usize, is_checked: bool) {
        let effort = &mut self.effort;
        *if is_random {
            &mut effort.random
        } else {
            &mut effort.tests
        } += 1;
        effort.longest = effort.longest.max(size);
        match is_checked {
            true => effort.longest_checked = effort.longest_checked.max(size),
            false => effort.unchecked += 1,
        }
    }

    /// A marginal failure gives way to a clear one, which a slow program meets a size or two later.
    fn ends_with(&mut self, failure: Failure) -> bool {
        let is_clear = !failure.is_marginal;
        self.marginal_failures += usize::from(failure.is_marginal);
        self.found = Some(failure);
        is_clear || self.marginal_failures == MARGINAL_FAILURES
    }
}
