//! What each method would cost, and the choice between them.

use super::dense::length;
use super::numbers::{Numbers, Price};
use super::problem::Problem;
use super::sparse::{LOOKUP_NANOS, fan_out};
use super::stage::{Space, Stage};
use crate::Options;
use crate::job::Estimate;

/// How a stage is applied to a count for every index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// One step at a time.
    Steps,
    /// The cyclic power, for additions.
    Power,
    /// Doubling with convolutions, for maps that share a multiplier.
    Doubling,
    /// Squaring the matrix of one step.
    Matrix,
}

impl Method {
    /// Up to this many runs, one step is quicker than one convolution.
    pub const FEW_RUNS: f64 = 8.0;
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub method: Method,
    pub price: Price,
}

#[derive(Debug)]
pub(super) enum Route {
    /// A choice for each stage.
    Dense(Vec<Choice>),
    Sparse {
        nanos_per_map: f64,
    },
}

#[derive(Debug)]
pub(super) struct Plan {
    pub route: Route,
    pub estimate: Estimate,
    /// At least the number of indices that end with a count.
    pub reached: f64,
}

/// The nanoseconds that a step costs however few the counts are.
const STEP_NANOS: f64 = 60.0;
/// Work so short that it is not worth pricing another method.
const TRIFLE_NANOS: f64 = 1000.0;
/// No table is this long, so the convolvers are never asked about one.
const LONGEST: u128 = 1 << 48;

pub(super) struct Planner<'a, N> {
    numbers: &'a N,
    problem: &'a Problem<'a>,
    options: &'a Options,
    /// No count has more bits.
    most_bits: f64,
}

/// The counts before a stage: how many are in use, and their size if they are exact.
#[derive(Clone, Copy)]
struct Before {
    live: u128,
    bits: f64,
    is_start: bool,
}

const START: Before = Before {
    live: 1,
    bits: 0.0,
    is_start: true,
};

impl<'a, N: Numbers> Planner<'a, N> {
    pub fn new(numbers: &'a N, problem: &'a Problem<'a>, options: &'a Options) -> Self {
        Self {
            numbers,
            problem,
            options,
            most_bits: problem.count_bits(),
        }
    }

    pub fn best(&self) -> Plan {
        let (dense, sparse) = (self.dense(None), self.sparse());
        if self.rank(sparse.estimate) < self.rank(dense.estimate) {
            sparse
        } else {
            dense
        }
    }

    /// Orders work: the quickest that fits in memory, or else the least past the budgets.
    fn rank(&self, estimate: Estimate) -> (f64, f64) {
        let memory = estimate.bytes / self.options.max_memory.max(1) as f64;
        let time = estimate.nanos / self.options.max_time.as_nanos().max(1) as f64;
        (memory.max(time).max(1.0), estimate.nanos)
    }

    /// The best method for each stage, or the `forced` one wherever it applies.
    pub fn dense(&self, forced: Option<Method>) -> Plan {
        let mut choices = Vec::with_capacity(self.problem.stages.len());
        let (mut total, mut before) = (Estimate::default(), START);
        for stage in &self.problem.stages {
            let mut best = (Method::Steps, self.steps(before, stage, stage.times));
            for method in [Method::Power, Method::Doubling, Method::Matrix] {
                if forced.map_or(best.1.nanos > TRIFLE_NANOS, |forced| forced == method)
                    && let Some(estimate) = self.estimate(method, before, stage)
                    && (forced.is_some() || self.rank(estimate) < self.rank(best.1))
                {
                    best = (method, estimate);
                    if method == Method::Power {
                        break;
                    }
                }
            }
            let midway = self.after(before, stage, stage.times / 2);
            before = self.after(before, stage, stage.times);
            if best.0 == Method::Matrix {
                before.live = self.space().len;
            }
            choices.push(Choice {
                method: best.0,
                price: self.numbers.price(midway.bits),
            });
            total = total.then(best.1);
        }
        Plan {
            route: Route::Dense(choices),
            estimate: total,
            reached: before.live as f64,
        }
    }

    pub fn sparse(&self) -> Plan {
        let (mut reached, mut maps_taken, mut before) = (1.0, 0.0, START);
        for stage in &self.problem.stages {
            before = self.after(before, stage, stage.times);
            let after = |times| (reached * fan_out(stage, times)).min(before.live as f64);
            let mut visited = stage.times as f64 * after(stage.times - 1);
            if stage.maps >= 2.0 {
                visited = visited.min(2.0 * reached * stage.maps.powf(stage.times as f64 - 1.0));
            }
            maps_taken +=
                visited * stage.maps + stage.times as f64 * stage.tally.len() as f64 / 64.0;
            reached = after(stage.times);
        }
        let price = self.numbers.price(before.bits);
        let nanos_per_map = LOOKUP_NANOS + price.add;
        let estimate = Estimate {
            nanos: maps_taken * nanos_per_map,
            // Two maps, one of them in the middle of growing.
            bytes: reached * (150.0 + 2.0 * price.bytes),
        };
        Plan {
            route: Route::Sparse { nanos_per_map },
            estimate,
            reached,
        }
    }

    fn space(&self) -> Space {
        self.problem.space
    }

    fn after(&self, before: Before, stage: &Stage, times: u64) -> Before {
        Before {
            live: self.space().after(before.live, stage, times),
            bits: (before.bits + times as f64 * stage.bits_per_step()).min(self.most_bits),
            is_start: false,
        }
    }

    /// `None` where the method does not apply.
    fn estimate(&self, method: Method, before: Before, stage: &Stage) -> Option<Estimate> {
        let from_zero = match method {
            Method::Steps => return Some(self.steps(before, stage, stage.times)),
            Method::Matrix => return Some(self.matrix(before, stage)),
            Method::Power => self.power(stage)?,
            Method::Doubling => stage.multiplier.map(|_| self.doubling(stage))?,
        };
        if before.is_start {
            return Some(from_zero);
        }
        let held = Estimate {
            nanos: 0.0,
            bytes: self.bytes(before),
        };
        Some((from_zero + held).then(self.follow(before, stage, stage.times)))
    }

    fn bytes(&self, counts: Before) -> f64 {
        counts.live as f64 * self.numbers.price(counts.bits).bytes
    }

    fn steps(&self, before: Before, stage: &Stage, times: u64) -> Estimate {
        let (midway, after) = (
            self.after(before, stage, times / 2),
            self.after(before, stage, times),
        );
        let read = if times == 1 { before.live } else { midway.live } as f64;
        let written = if times == 1 { after.live } else { midway.live } as f64;
        let operations = if stage.has_ranges() {
            2.0 * read * stage.run_count + 2.0 * written
        } else {
            read * stage.run_count + written
        };
        let fixed = STEP_NANOS + 10.0 * stage.run_count + stage.tally.len() as f64;
        Estimate {
            nanos: times as f64 * (fixed + operations * self.numbers.price(midway.bits).add),
            bytes: self.bytes(after) + self.bytes(if times == 1 { before } else { after }),
        }
    }

    fn follow(&self, before: Before, stage: &Stage, times: u64) -> Estimate {
        let (from_zero, after) = (
            self.after(START, stage, times),
            self.after(before, stage, times),
        );
        let mut held = Estimate {
            nanos: STEP_NANOS,
            bytes: self.bytes(before) + self.bytes(from_zero),
        };
        let mut live = before.live;
        if stage.multiplier != Some(1) {
            live = self.space().len;
            held.nanos += 2.0 * live as f64 * self.numbers.price(before.bits).add;
            held.bytes += self.bytes(Before { live, ..before });
        }
        let len = self.space().product_len(live, from_zero.live);
        let [a_len, b_len, len] = [live, from_zero.live, len].map(|len| length(len.min(LONGEST)));
        let bits = (before.bits + from_zero.bits).max(after.bits);
        held + self.numbers.convolve_estimate(a_len, b_len, len, bits)
    }

    fn doubling(&self, stage: &Stage) -> Estimate {
        let first = self.steps(START, stage, 1);
        let mut total = Estimate::default();
        for bit in (0..stage.times.ilog2()).rev() {
            let half = stage.times >> (bit + 1);
            total = total.then(self.follow(self.after(START, stage, half), stage, half));
            if stage.times >> bit & 1 == 1 {
                let doubled = self.after(START, stage, 2 * half);
                total = total.then(if stage.run_count <= Method::FEW_RUNS {
                    self.steps(doubled, stage, 1)
                } else {
                    self.follow(doubled, stage, 1)
                });
            }
        }
        first + total
    }

    fn power(&self, stage: &Stage) -> Option<Estimate> {
        if stage.multiplier != Some(1) || !self.space().holds(stage, stage.times) {
            return None;
        }
        let (once, all) = (
            self.after(START, stage, 1),
            self.after(START, stage, stage.times),
        );
        let [base_len, len] = [once.live, all.live].map(|len| length(len.min(LONGEST)));
        let power = self.numbers.power_estimate(base_len, stage.times, len)?;
        let result = Estimate {
            nanos: 0.0,
            bytes: self.bytes(all),
        };
        Some(self.steps(START, stage, 1) + power.then(result))
    }

    fn matrix(&self, before: Before, stage: &Stage) -> Estimate {
        let len = self.space().len as f64;
        let all = Before {
            live: self.space().len,
            ..START
        };
        let mut nanos = len * self.steps(all, stage, 1).nanos;
        let last = self
            .numbers
            .price(self.after(before, stage, stage.times).bits);
        for bit in 1..=stage.times.ilog2() {
            let price = self.numbers.price(self.after(START, stage, 1 << bit).bits);
            nanos += len * (STEP_NANOS + len * (len * price.mul + 5.0 * price.add));
        }
        Estimate {
            nanos: nanos + 2.0 * len * len * last.mul,
            bytes: 2.0 * len * (len + 1.0) * last.bytes,
        }
    }
}
