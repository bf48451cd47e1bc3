//! The conditions on a number, and the little that they need to know of its digits.

use std::f64::consts::{E, TAU};

use super::runs::{Run, Runs};
use crate::Result;
use crate::modular::{Modulus, gcd};

/// A residue that something must leave.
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

    /// The one that always holds.
    pub fn trivial() -> Self {
        Self {
            modulus: Modulus::nonzero(1),
            residue: 0,
        }
    }

    pub fn is_trivial(self) -> bool {
        self.modulus.get() == 1
    }

    /// What this implies modulo the greatest divisor that its modulus shares with `number`.
    pub fn shared_with(self, number: u64) -> Self {
        let modulus = Modulus::nonzero(gcd(self.modulus.get(), number));
        let residue = modulus.reduce(self.residue);
        Self { modulus, residue }
    }

    pub fn is_met_in(self, runs: &Runs) -> bool {
        let is_met = |run: &Run| self.shortfall(self.modulus.reduce(run.0)) <= run.1 - run.0;
        runs.as_slice().iter().any(is_met)
    }

    /// What a number that leaves `residue` must gain to meet this.
    pub fn shortfall(self, residue: u64) -> u64 {
        self.modulus.sub(self.residue, residue)
    }
}

/// The leading digits of a number, as the conditions see them. The default has none.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct State {
    pub sum: i128,
    /// The number that they spell, reduced.
    pub value: u64,
}

/// The least and the greatest of some digit sums. There are none if it ends before it starts.
pub(super) type Span = (i128, i128);

/// No sums: its ends are so far apart that adding digits to it leaves none.
pub(super) const NO_SUMS: Span = (i128::MAX / 2, i128::MIN / 2);

/// The least span that holds both. An empty one must be [`NO_SUMS`].
pub(super) fn hull(a: Span, b: Span) -> Span {
    (a.0.min(b.0), a.1.max(b.1))
}

#[derive(Clone, Debug)]
pub(super) struct Rules {
    pub base: u64,
    /// The digits allowed, all below the base.
    pub digits: Runs,
    /// The digit sums allowed, unless all are.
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
    pub fn digit_ends(&self) -> Span {
        let (least, greatest) = self.digits.ends().unwrap_or_default();
        (least.into(), greatest.into())
    }

    /// The sums that `free` more digits may take between the least and the greatest sum allowed.
    pub fn useful_sums(&self, free: usize) -> Span {
        let (digits, free) = (self.digit_ends(), free as i128);
        match self.sums.as_ref().map(Runs::ends) {
            None => (0, i128::MAX / 4),
            Some(None) => NO_SUMS,
            Some(Some((least, greatest))) => (
                i128::from(least) - free * digits.1,
                i128::from(greatest) - free * digits.0,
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
    pub fn simplified(mut self, span: Span) -> Self {
        let (Ok(least), Ok(greatest)) = (u64::try_from(span.0), u64::try_from(span.1)) else {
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

    /// The most bits in a count of strings of so many digits.
    pub fn count_bits(&self, digits: usize) -> f64 {
        let any = digits as f64 * self.digits.members().max(1.0).log2();
        let greatest_sum = self.sums.as_ref().and_then(Runs::ends);
        greatest_sum.map_or(any, |(_, sum)| {
            // They are at most C(n + s, s), which is below (e·(n + s) / s)^s / √(2πs) by Stirling.
            let sum = (sum as f64).max(1.0);
            any.min(sum * (E * (1.0 + digits as f64 / sum)).log2() - (TAU * sum).log2() / 2.0)
        })
    }
}
