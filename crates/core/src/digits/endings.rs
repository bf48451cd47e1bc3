//! Lists every string of digits that a number can end in. It suits rules that allow few of them.

use super::rules::{Rules, State};
use crate::Result;
use crate::job::{Estimate, Job};
use crate::memory::try_with_capacity;
use crate::runs::Run;

/// The nanoseconds to make or to test one ending.
const ENDING_NANOS: f64 = 8.0;

/// The endings of one length.
struct Layer {
    /// The base to the power of that length, modulo the modulus of the value.
    weight: u64,
    endings: Vec<State>,
}

pub(super) struct Endings<'a> {
    rules: &'a Rules,
    greatest_sum: i128,
    /// The most digits that can follow a state.
    choices: f64,
    layers: Vec<Layer>,
}

impl<'a> Endings<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let greatest_sum = rules.useful_sums(0).high.max(0);
        let empty = Layer {
            weight: rules.value_mod.modulus.reduce(1),
            endings: vec![State::default()],
        };
        Self {
            rules,
            greatest_sum,
            choices: rules.digits.members().clamp(1.0, greatest_sum as f64 + 1.0),
            layers: vec![empty],
        }
    }

    /// An upper bound on the number of endings with `len` digits.
    fn most(&self, len: usize) -> f64 {
        self.rules.count_bits(len).exp2().ceil()
    }

    /// What one call of [`Self::ways`] costs.
    pub fn query_nanos(&self, free: usize) -> f64 {
        self.choices * (self.most(free) + 2.0) * ENDING_NANOS
    }

    /// What [`Self::grow`] costs for all the lengths below `layers`.
    pub fn estimate(&self, layers: usize) -> Estimate {
        let endings: f64 = (0..layers).map(|len| self.most(len) + 3.0).sum();
        Estimate {
            nanos: endings * ENDING_NANOS,
            bytes: endings * size_of::<State>() as f64,
        }
        .cold()
    }

    /// Lists the endings of up to `len` digits.
    pub fn grow(&mut self, job: &mut Job, len: usize) -> Result<()> {
        while self.layers.len() <= len {
            let shorter = &self.layers[self.layers.len() - 1];
            let mut endings = try_with_capacity(self.most(self.layers.len()) as usize)?;
            for &ending in &shorter.endings {
                let before = endings.len();
                endings.extend(self.longer(ending, (0, u64::MAX)));
                job.advance((endings.len() - before) as f64 * ENDING_NANOS)?;
            }
            let weight = (self.rules.value_mod.modulus).mul(shorter.weight, self.rules.base);
            self.layers.push(Layer { weight, endings });
        }
        Ok(())
    }

    /// The ways to finish from `state` with one of `digits` and then `free` more. Endings of that
    /// length must have been listed.
    pub fn ways(&self, free: usize, state: State, digits: Run) -> usize {
        let (Layer { weight, endings }, values) =
            (&self.layers[free], self.rules.value_mod.modulus);
        let after = |head: State| {
            let shifted = values.mul(head.value, *weight);
            let whole = endings.iter().map(|ending| State {
                sum: head.sum + ending.sum,
                value: values.add(shifted, ending.value),
            });
            whole.filter(|&state| self.rules.accepts(state)).count()
        };
        self.longer(state, digits).map(after).sum()
    }

    /// `state` with each of `digits` that is allowed and does not take it past the greatest sum.
    fn longer(&self, state: State, digits: Run) -> impl Iterator<Item = State> {
        let runs = self.rules.digits.within(digits);
        runs.flat_map(|(first, last)| first..=last)
            .map(move |digit| self.rules.append(state, digit))
            .take_while(|state| state.sum <= self.greatest_sum)
    }
}
