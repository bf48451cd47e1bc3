//! The conditions on a number, and the state that they need to keep about its digits.

use std::f64::consts::{E, TAU};

use crate::Result;
use crate::modular::{Modulus, gcd};
use crate::runs::{Run, Runs};
use crate::window::Window;

/// The condition that a number is `residue` modulo `modulus`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Congruence {
    pub modulus: Modulus,
    pub residue: u64,
}

impl Congruence {
    pub fn new(modulus: u64, residue: u64) -> Result<Self> {
        let modulus = Modulus::new(modulus)?;
        let residue = modulus.reduce(residue);
        Ok(Self { modulus, residue })
    }

    /// The congruence modulo 1, which always holds.
    pub fn trivial() -> Self {
        Self {
            modulus: Modulus::nonzero(1),
            residue: 0,
        }
    }

    pub fn is_trivial(self) -> bool {
        self.modulus.get() == 1
    }

    /// The congruence that this implies modulo the greatest common divisor of its modulus and
    /// `number`.
    pub fn shared_with(self, number: u64) -> Self {
        let modulus = Modulus::nonzero(gcd(self.modulus.get(), number));
        let residue = modulus.reduce(self.residue);
        Self { modulus, residue }
    }

    pub fn is_met_in(self, runs: &Runs) -> bool {
        let is_met = |run: &Run| self.shortfall(self.modulus.reduce(run.0)) <= run.1 - run.0;
        runs.as_slice().iter().any(is_met)
    }

    /// The least amount to add to a number with this `residue` so that it meets the congruence.
    pub fn shortfall(self, residue: u64) -> u64 {
        self.modulus.sub(self.residue, residue)
    }
}

/// The digit sum and the value of some leading digits. The default stands for no digits.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct State {
    pub sum: i128,
    /// The value, modulo the modulus of the condition on it.
    pub value: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Rules {
    pub base: u64,
    /// The digits allowed, all below the base.
    pub digits: Runs,
    /// The digit sums allowed, or `None` if all are.
    pub sums: Option<Runs>,
    pub sum_mod: Congruence,
    pub value_mod: Congruence,
}

impl Rules {
    #[inline]
    pub fn append(&self, state: State, digit: u64) -> State {
        let modulus = self.value_mod.modulus;
        let shifted = u128::from(state.value) * u128::from(self.base);
        State {
            sum: state.sum + i128::from(digit),
            value: modulus.reduce_wide(shifted + u128::from(digit)),
        }
    }

    pub fn accepts_sum(&self, sum: i128) -> bool {
        let is_in = |sums: &Runs| u64::try_from(sum).is_ok_and(|sum| sums.contains(sum));
        self.sum_mod.modulus.reduce_signed(sum) == self.sum_mod.residue
            && self.sums.as_ref().is_none_or(is_in)
    }

    /// Whether a number may end here, if its digits are allowed.
    pub fn accepts(&self, state: State) -> bool {
        state.value == self.value_mod.residue && self.accepts_sum(state.sum)
    }

    /// The least and the greatest digit allowed, or zeros if there is none.
    pub fn digit_ends(&self) -> Window {
        let (least, greatest) = self.digits.ends().unwrap_or_default();
        Window::new(least.into(), greatest.into())
    }

    /// The least and the greatest sum after `free` more digits, from any of `sums`.
    pub fn sums_after(&self, sums: Window, free: usize) -> Window {
        if sums.is_empty() {
            return sums;
        }
        let (digits, free) = (self.digit_ends(), free as i128);
        Window::new(sums.low + free * digits.low, sums.high + free * digits.high)
    }

    /// The sums from which `free` more digits can end between the least and the greatest sum
    /// allowed.
    pub fn useful_sums(&self, free: usize) -> Window {
        let (digits, free) = (self.digit_ends(), free as i128);
        match self.sums.as_ref().map(Runs::ends) {
            None => Window::new(0, i128::MAX / 4),
            Some(None) => Window::EMPTY,
            Some(Some((least, greatest))) => Window::new(
                i128::from(least) - free * digits.high,
                i128::from(greatest) - free * digits.low,
            ),
        }
    }

    pub fn ignores_digits(&self) -> bool {
        self.sums.is_none() && self.sum_mod.is_trivial() && self.digits.covers((0, self.base - 1))
    }

    /// The one run of digits and the runs of sums, if those are the only conditions.
    pub fn plain_sums(&self) -> Option<(Run, &[Run])> {
        let (&[digits], sums) = (self.digits.as_slice(), self.sums.as_ref()?.as_slice()) else {
            return None;
        };
        (self.sum_mod.is_trivial() && self.value_mod.is_trivial()).then_some((digits, sums))
    }

    /// The simplest rules that mean the same for numbers whose digit sums lie in `span`.
    pub fn simplified(mut self, span: Window) -> Self {
        let (low, high) = (u64::try_from(span.low), u64::try_from(span.high));
        let (Ok(least), Ok(greatest), false) = (low, high, span.is_empty()) else {
            return self;
        };
        self.sums.take_if(|sums| sums.covers((least, greatest)));
        let modulus = self.sum_mod.modulus;
        if greatest - least < modulus.get() && !self.sum_mod.is_trivial() {
            let only = least.checked_add(self.sum_mod.shortfall(modulus.reduce(least)));
            let only = only.filter(|&sum| self.accepts_sum(sum.into()));
            self.sums = Some(Runs::new(only.map(|sum| sum..=sum)));
            self.sum_mod = Congruence::trivial();
        }
        self
    }

    /// An upper bound on the bits of a count of strings of so many digits.
    pub fn count_bits(&self, digits: usize) -> f64 {
        let any = digits as f64 * self.digits.members().max(1.0).log2();
        let greatest_sum = self.sums.as_ref().and_then(Runs::ends);
        greatest_sum.map_or(any, |(_, sum)| {
            // At most C(n + s, s) strings of n digits have a sum of up to s. By Stirling's formula,
            // that is below (e·(n + s) / s)^s / √(2πs).
            let sum = (sum as f64).max(1.0);
            any.min(sum * (E * (1.0 + digits as f64 / sum)).log2() - (TAU * sum).log2() / 2.0)
        })
    }
}
