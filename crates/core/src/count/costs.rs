//! What the dense methods cost. Each estimate follows the function of the same name in `dense`.

use super::method::Method;
use super::numbers::Numbers;
use super::stage::{Space, Stage, length};
use crate::job::Estimate;

/// The nanoseconds that a step or a product costs however few the counts are.
const CALL_NANOS: f64 = 60.0;
/// No table is this long, so the convolvers are never asked about a longer one.
const LONGEST: u128 = 1 << 48;

/// A list of counts: how many are in use, and their bits if they are exact.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shape {
    pub live: u128,
    pub bits: f64,
}

impl Shape {
    pub const START: Self = Self { live: 1, bits: 0.0 };
}

pub(super) struct Costs<'a, N> {
    pub numbers: &'a N,
    pub space: Space,
    /// No count has more bits.
    pub most_bits: f64,
}

impl<N: Numbers> Costs<'_, N> {
    pub fn after(&self, before: Shape, stage: &Stage, times: u64) -> Shape {
        Shape {
            live: self.space.after(before.live, stage, times),
            bits: (before.bits + times as f64 * stage.bits_per_step).min(self.most_bits),
        }
    }

    /// Keeping the counts while other work goes on.
    pub fn held(&self, counts: Shape) -> Estimate {
        Estimate {
            nanos: 0.0,
            bytes: counts.live as f64 * self.numbers.bytes(counts.bits),
        }
    }

    /// A whole stage, or `None` where the method does not apply.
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
        Some((from_zero + self.held(before)).then(self.follow_stage(before, stage, stage.times)))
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
        let operations = passes * (read.live as f64 * stage.run_count + written.live as f64);
        let fixed = CALL_NANOS + 10.0 * stage.run_count + stage.tally.len() as f64;
        let nanos = times as f64 * (fixed + operations * self.numbers.price(written.bits).add);
        Estimate { nanos, bytes: 0.0 } + self.held(held) + self.held(after)
    }

    /// The cost and the result. The counts are moved first if the steps `multiply`.
    pub fn follow(&self, before: Shape, multiply: bool, from_zero: Shape) -> (Estimate, Shape) {
        let mut own = self.held(before) + self.held(from_zero);
        own.nanos += CALL_NANOS;
        let mut live = before.live;
        if multiply {
            live = self.space.len;
            own = own + self.held(Shape { live, ..before });
            own.nanos += 2.0 * live as f64 * self.numbers.price(before.bits).add;
        }
        let (len, bits) = (
            self.space.product_len(live, from_zero.live),
            before.bits + from_zero.bits,
        );
        let after = Shape {
            live: len.min(self.space.len),
            bits: bits.min(self.most_bits),
        };
        let [a_len, b_len, len] = [live, from_zero.live, len].map(|len| length(len.min(LONGEST)));
        (
            own + self.numbers.convolve_estimate(a_len, b_len, len, bits),
            after,
        )
    }

    fn follow_stage(&self, before: Shape, stage: &Stage, times: u64) -> Estimate {
        let from_zero = self.after(Shape::START, stage, times);
        self.follow(before, stage.multiplier != Some(1), from_zero)
            .0
    }

    fn doubling(&self, stage: &Stage) -> Estimate {
        let mut total = Estimate::default();
        for bit in (0..stage.times.ilog2()).rev() {
            let half = stage.times >> (bit + 1);
            total =
                total.then(self.follow_stage(self.after(Shape::START, stage, half), stage, half));
            if stage.times >> bit & 1 == 1 {
                let doubled = self.after(Shape::START, stage, 2 * half);
                total = total.then(if stage.run_count <= Method::FEW_RUNS {
                    self.steps(doubled, stage, 1)
                } else {
                    self.follow_stage(doubled, stage, 1)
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
        let [base_len, len] = [once.live, all.live].map(|len| length(len.min(LONGEST)));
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
            live: self.space.len,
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
