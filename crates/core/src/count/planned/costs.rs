//! What the dense methods cost. Each estimate follows the function of the same name in `dense`.

use super::method::Method;
use super::stage::{Space, Stage};
use crate::count::vectors::length;
use crate::job::Estimate;
use crate::numbers::Numbers;

/// The nanoseconds that a step or a product costs however few the counts are.
const CALL_NANOS: f64 = 60.0;
/// No table is this long, so the convolvers are never asked about a longer one.
const LONGEST: u128 = 1 << 48;

/// The size of a list of counts: how many are in use, and their bits if they are exact.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Shape {
    pub in_use: u128,
    pub bits: f64,
}

impl Shape {
    pub const START: Self = Self {
        in_use: 1,
        bits: 0.0,
    };
}

pub(crate) struct Costs<'a, N> {
    pub numbers: &'a N,
    pub space: Space,
    /// No count has more bits.
    pub most_bits: f64,
}

impl<N: Numbers> Costs<'_, N> {
    pub fn after(&self, before: Shape, stage: &Stage, times: u64) -> Shape {
        Shape {
            in_use: self.space.after(before.in_use, stage, times),
            bits: (before.bits + times as f64 * stage.bits_per_step).min(self.most_bits),
        }
    }

    /// The memory that keeps the counts while other work goes on.
    pub fn held(&self, counts: Shape) -> Estimate {
        Estimate::memory(counts.in_use as f64 * self.numbers.bytes(counts.bits))
    }

    /// The cost of a whole stage, or `None` where the method does not apply.
    pub fn stage(&self, method: Method, before: Shape, stage: &Stage) -> Option<Estimate> {
        let from_zero = match method {
            Method::Steps => return Some(self.steps(before, stage, stage.times)),
            Method::Matrix => return Some(self.matrix_power(before, stage)),
            Method::Power => self.power(stage)?,
            Method::Doubling => stage.multiplier.map(|_| self.doubling(stage))?,
        };
        if before == Shape::START {
            return Some(from_zero);
        }
        Some((from_zero + self.held(before)).then(self.compose_stage(before, stage, stage.times)))
    }

    pub fn steps(&self, before: Shape, stage: &Stage, times: u64) -> Estimate {
        let after = self.after(before, stage, times);
        let (read, written, held) = if times == 1 {
            (before, after, before)
        } else {
            let midway = self.after(before, stage, times / 2);
            (midway, midway, after)
        };
        let passes = if stage.has_ranges { 2.0 } else { 1.0 };
        let operations = passes * (read.in_use as f64 * stage.run_count + written.in_use as f64);
        let fixed = CALL_NANOS + 10.0 * stage.run_count + stage.tally.len() as f64;
        let nanos = times as f64 * (fixed + operations * self.numbers.price(written.bits).add);
        Estimate::time(nanos) + self.held(held) + self.held(after)
    }

    /// The cost and the shape of the result. If the steps `multiply`, the counts are moved first.
    pub fn compose(&self, before: Shape, multiply: bool, from_zero: Shape) -> (Estimate, Shape) {
        let mut own = self.held(before) + self.held(from_zero);
        own.nanos += CALL_NANOS;
        let mut in_use = before.in_use;
        if multiply {
            in_use = self.space.len;
            own = own + self.held(Shape { in_use, ..before });
            own.nanos += 2.0 * in_use as f64 * self.numbers.price(before.bits).add;
        }
        let (len, bits) = (
            self.space.product_len(in_use, from_zero.in_use),
            before.bits + from_zero.bits,
        );
        let after = Shape {
            in_use: len.min(self.space.len),
            bits: bits.min(self.most_bits),
        };
        let [a_len, b_len, len] =
            [in_use, from_zero.in_use, len].map(|len| length(len.min(LONGEST)));
        (
            own + self.numbers.convolve_estimate(a_len, b_len, len, bits),
            after,
        )
    }

    fn compose_stage(&self, before: Shape, stage: &Stage, times: u64) -> Estimate {
        let from_zero = self.after(Shape::START, stage, times);
        self.compose(before, stage.multiplier != Some(1), from_zero)
            .0
    }

    fn doubling(&self, stage: &Stage) -> Estimate {
        let mut total = Estimate::default();
        for bit in (0..stage.times.ilog2()).rev() {
            let half = stage.times >> (bit + 1);
            total =
                total.then(self.compose_stage(self.after(Shape::START, stage, half), stage, half));
            if stage.times >> bit & 1 == 1 {
                let doubled = self.after(Shape::START, stage, 2 * half);
                total = total.then(if stage.run_count <= Method::FEW_RUNS {
                    self.steps(doubled, stage, 1)
                } else {
                    self.compose_stage(doubled, stage, 1)
                });
            }
        }
        self.steps(Shape::START, stage, 1) + total
    }

    fn power(&self, stage: &Stage) -> Option<Estimate> {
        if stage.multiplier != Some(1) || !self.space.holds(stage, stage.times) {
            return None;
        }
        let [once, all] = [1, stage.times].map(|times| self.after(Shape::START, stage, times));
        let [base_len, len] = [once.in_use, all.in_use].map(|len| length(len.min(LONGEST)));
        let power = self.numbers.power_estimate(base_len, stage.times, len)?;
        let base = match stage.tally {
            [] => self.steps(Shape::START, stage, 1),
            _ => self.held(once),
        };
        Some(base + power.then(self.held(all)))
    }

    fn matrix_power(&self, before: Shape, stage: &Stage) -> Estimate {
        let len = self.space.len as f64;
        let unit = Shape {
            in_use: self.space.len,
            ..Shape::START
        };
        let mut nanos = len * self.steps(unit, stage, 1).nanos;
        for bit in 1..=stage.times.ilog2() {
            let price = self
                .numbers
                .price(self.after(Shape::START, stage, 1 << bit).bits);
            nanos += len * (CALL_NANOS + len * (len * price.mul + 5.0 * price.add));
        }
        let bits = self.after(before, stage, stage.times).bits;
        Estimate {
            nanos: nanos + 2.0 * len * len * self.numbers.price(bits).mul,
            bytes: 2.0 * len * (len + 1.0) * self.numbers.bytes(bits),
        }
    }
}
