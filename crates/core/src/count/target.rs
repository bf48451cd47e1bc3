//! A count for one target or one range.

use std::ops::RangeInclusive;

use dashu_int::IBig;

use super::probability::Probability;
use super::setup::Setup;
use crate::{Integer, Result};

/// The sequences that end at a target or in a range, from [`Count::to`] or [`Count::to_range`].
///
/// Each answer costs at most what the [`Count`]'s answer of the same name does, and has the same
/// errors.
///
/// ```
/// let dice = castout_core::Count::sums().stage(3, &["x+1..6".parse()?]);
/// let high = dice.to_range(16..=18);
/// assert_eq!(high.exact()?, 10.into());
/// assert_eq!(high.modulo(7)?, 3);
/// assert_eq!(high.probability(4)?.to_string(), "0.0463");
/// # Ok::<(), castout_core::Error>(())
/// ```
///
/// [`Count`]: crate::Count
/// [`Count::to`]: crate::Count::to
/// [`Count::to_range`]: crate::Count::to_range
#[derive(Clone, Debug)]
#[must_use]
pub struct CountTo<'a> {
    pub(super) setup: &'a Setup,
    pub(super) targets: RangeInclusive<IBig>,
}

impl CountTo<'_> {
    /// Their number modulo `answer_modulus`; see [`Count::modulo`](crate::Count::modulo).
    pub fn modulo(&self, answer_modulus: u64) -> Result<u64> {
        let counts = self.setup.modulo(Some(&self.targets), answer_modulus)?;
        Ok(counts.only())
    }

    /// Their exact number; see [`Count::exact`](crate::Count::exact).
    pub fn exact(&self) -> Result<Integer> {
        Ok(self.setup.exact(Some(&self.targets))?.only())
    }

    /// Their share of all the sequences, summed and then rounded; see
    /// [`Count::probability`](crate::Count::probability).
    pub fn probability(&self, digits: u32) -> Result<Probability> {
        Ok(self.setup.probability(Some(&self.targets), digits)?.only())
    }
}
