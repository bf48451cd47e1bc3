//! Stages as the caller gave them, and facts about their steps.

use std::hash::BuildHasher;
use std::sync::Arc;

use castout_pages::Pages;
use dashu_int::UBig;
use dashu_int::ops::BitTest;

use crate::memory::{try_pages, try_with_capacity};
use crate::modular::Modulus;
use crate::step::map_count;
use crate::window::Window;
use crate::{Error, Result, Step};

/// A stage that is taken at least once.
#[derive(Clone, Debug)]
pub(super) struct GivenStage {
    pub times: u64,
    pub moves: Moves,
}

/// The steps that a stage can choose from.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Moves {
    /// Each step has at least one way.
    Steps(Vec<Step>),
    /// `ways[v]` is the number of ways to add v, and the last is not 0. `total` is their sum.
    Tally { ways: Arc<Pages<u64>>, total: u64 },
}

/// The most values that are kept as a list of steps, not as a tally. No budget has been checked
/// yet, so a tally that could be large must take no more memory than the list would.
fn most_listed(modulus: Modulus) -> u64 {
    modulus.get() / if modulus.get() <= 1 << 21 { 64 } else { 8 }
}

/// The ways to take one of these steps.
pub(super) fn total_ways(steps: &[Step]) -> UBig {
    steps
        .iter()
        .map(|step| UBig::from(map_count(step)) * step.ways())
        .sum()
}

/// The logarithm of a number of ways, which is not 0. It is rounded up past 2^64.
pub(super) fn log2(ways: &UBig) -> f64 {
    match u64::try_from(ways) {
        Ok(small) => (small as f64).log2(),
        Err(_) => ways.bit_len() as f64,
    }
}

/// The least window that holds the constants of the steps that are additions.
pub(super) fn added_constants(steps: &[Step]) -> Window {
    let additions = steps.iter().filter(|step| step.multiplier() == 1);
    additions.fold(Window::EMPTY, |hull, step| {
        hull.hull(Window::point(0).image(step))
    })
}

impl Moves {
    pub fn from_values(
        mut values: impl Iterator<Item = u64>,
        modulus: Option<Modulus>,
    ) -> Result<Self> {
        let mut listed = Vec::new();
        loop {
            let known = (listed.len() as u64).saturating_add(values.size_hint().0 as u64);
            if let Some(modulus) = modulus.filter(|&m| known > most_listed(m)) {
                return Self::tally(listed.into_iter().chain(values), modulus);
            }
            let Some(value) = values.next() else { break };
            let needed = known.saturating_mul(8);
            listed
                .try_reserve(values.size_hint().0.saturating_add(1))
                .map_err(|_| Error::OutOfMemory { needed })?;
            listed.push(value);
        }
        let mut steps = try_with_capacity(listed.len())?;
        steps.extend(listed.into_iter().map(Step::add));
        Ok(Self::Steps(steps))
    }

    fn tally(values: impl Iterator<Item = u64>, modulus: Modulus) -> Result<Self> {
        // Pages past the greatest residue are reserved but never touched.
        let mut ways = try_with_capacity(usize::try_from(modulus.get()).unwrap_or(usize::MAX))?;
        values.for_each(|value| {
            let residue = modulus.reduce(value) as usize;
            if residue >= ways.len() {
                ways.resize(residue + 1, 0);
            }
            ways[residue] += 1;
        });
        Self::from_tally::<u64>(&ways, Some(modulus))
    }

    pub fn from_tally<T: Copy + Into<u64>>(tally: &[T], modulus: Option<Modulus>) -> Result<Self> {
        let len = tally
            .iter()
            .rposition(|&ways| ways.into() > 0)
            .map_or(0, |last| last + 1);
        let counts = tally[..len].iter().map(|&ways| ways.into());
        let total = u64::try_from(counts.clone().map(u128::from).sum::<u128>());
        let fits = modulus.is_some_and(|modulus| len as u64 <= modulus.get());
        match total {
            Ok(total) if fits && len > 0 && tally[len - 1].into() < total => {
                let mut ways = try_pages(len)?;
                ways.iter_mut()
                    .zip(counts)
                    .for_each(|(ways, count)| *ways = count);
                Ok(Self::Tally {
                    ways: Arc::new(ways),
                    total,
                })
            }
            _ => {
                let present = (0..).zip(counts).filter(|&(_, ways)| ways > 0);
                let mut steps = try_with_capacity(present.clone().count())?;
                steps.extend(present.map(|(value, ways)| Step::add(value).with_ways(ways)));
                Ok(Self::Steps(steps))
            }
        }
    }

    /// The ways to take one step.
    pub fn total(&self) -> UBig {
        match self {
            Self::Steps(steps) => total_ways(steps),
            Self::Tally { total, .. } => (*total).into(),
        }
    }

    pub fn only_adds(&self) -> bool {
        match self {
            Self::Steps(steps) => steps.iter().all(|step| step.multiplier() == 1),
            Self::Tally { .. } => true,
        }
    }

    /// A hash that is quick even for a long tally.
    pub fn fingerprint(&self) -> u64 {
        let hasher = foldhash::quality::FixedState::default();
        match self {
            Self::Steps(steps) => hasher.hash_one(steps),
            Self::Tally { ways, total } => hasher.hash_one((ways.len(), total)),
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Steps(steps) if steps.is_empty())
    }
}
