//! Looking for a failure: in small inputs, then larger ones, then the generated tests.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use castout_tasks::{Input, Task};

use super::{Failure, Stress, numbers_in};
use crate::error::Result;
use crate::io::progress;

/// How many random inputs to draw at each size. Most mistakes show in the smallest, which are also
/// the cheapest.
const DRAWS: [u32; Task::LARGEST_SIZE as usize + 1] = [
    200, 120, 80, 40, 30, 20, 20, 10, 10, 10, 6, 6, 4, 4, 2, 2, 1, 1,
];

/// Keeps the draws of neighbouring seeds apart.
const SEED_STRIDE: u64 = 1_000_003;

/// This many failures close to a limit end the search for a clear one.
const MARGINAL_FAILURES: usize = 3;

/// How much was tried.
#[derive(Default)]
pub struct Effort {
    /// The number of different random inputs.
    pub random: usize,
    /// The number of generated tests.
    pub tests: usize,
    /// How many numbers the longest input had.
    pub longest: usize,
    /// Whether the budget left some inputs untried.
    pub out_of_time: bool,
}

impl Stress<'_> {
    /// The first failure, if there is one. No input is started after `budget`.
    pub fn search(&self, seed: u64, budget: Duration) -> Result<(Option<Failure>, Effort)> {
        let (start, mut hunt) = (Instant::now(), Hunt::default());
        let (hasher, mut seen) = (RandomState::new(), HashSet::new());
        let (all_draws, mut due) = (f64::from(DRAWS.iter().sum::<u32>()), 0);
        for (size, draws) in (0..).zip(DRAWS) {
            // Random inputs get half of the time and each size its share, so that a slow program
            // still meets large inputs and the tests.
            due += draws;
            let share = budget.mul_f64(f64::from(due) / all_draws / 2.0);
            for draw in 0..draws {
                if start.elapsed() >= if draw == 0 { budget } else { share } {
                    hunt.effort.out_of_time = true;
                    break;
                }
                progress::set(f64::from(due - draws + draw) / all_draws / 2.0);
                let seed = seed.wrapping_mul(SEED_STRIDE).wrapping_add(draw.into());
                let input = self.task.random_input(seed, size);
                if seen.insert(hasher.hash_one(input.to_bytes())) {
                    hunt.effort.random += 1;
                    if hunt.ends_with(self, input)? {
                        return Ok((hunt.found, hunt.effort));
                    }
                }
            }
        }
        let tests = self.task.tests(seed);
        for test in &tests {
            if start.elapsed() >= budget {
                hunt.effort.out_of_time = true;
                break;
            }
            progress::set(0.5 + hunt.effort.tests as f64 / tests.len() as f64 / 2.0);
            hunt.effort.tests += 1;
            if hunt.ends_with(self, test.input())? {
                return Ok((hunt.found, hunt.effort));
            }
        }
        Ok((hunt.found, hunt.effort))
    }
}

#[derive(Default)]
struct Hunt {
    effort: Effort,
    found: Option<Failure>,
    marginal_failures: usize,
}

impl Hunt {
    /// Tries `input`, and tells whether to stop. A marginal failure gives way to a clear one, which
    /// a slow program meets a size or two later.
    fn ends_with(&mut self, stress: &Stress, input: Input) -> Result<bool> {
        self.effort.longest = self.effort.longest.max(numbers_in(&input));
        let Some(failure) = stress.failure(input)? else {
            return Ok(false);
        };
        let is_clear = !failure.marginal;
        self.marginal_failures += usize::from(failure.marginal);
        self.found = Some(failure);
        Ok(is_clear || self.marginal_failures == MARGINAL_FAILURES)
    }
}
