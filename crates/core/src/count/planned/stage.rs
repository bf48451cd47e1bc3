//! Stages as the methods see them: maps on indices from 0.

use dashu_int::UBig;

use crate::count::given::log2;

/// The indices 0 to `len` − 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Space {
    /// It fits in 64 bits if the space wraps.
    pub len: u128,
    /// Whether indices are taken modulo `len`. If not, every map is an addition, and an index past
    /// the end is dropped.
    pub wraps: bool,
}

impl Space {
    /// How many indices are in use after `times` steps of `stage`, if the first `in_use` were.
    pub fn after(self, in_use: u128, stage: &Stage, times: u64) -> u128 {
        match stage.multiplier {
            Some(1) => (stage.greatest_constant.saturating_mul(times.into()))
                .saturating_add(in_use)
                .min(self.len),
            _ => self.len,
        }
    }

    /// Whether `times` steps of `stage` from 0 lose nothing past the end.
    pub fn holds(self, stage: &Stage, times: u64) -> bool {
        self.wraps || stage.greatest_constant.saturating_mul(times.into()) < self.len
    }

    /// The length of the cyclic convolution of `a` entries with `b`. It is long enough that the
    /// product wraps only if the space does.
    pub fn product_len(self, a: u128, b: u128) -> u128 {
        let linear = a.saturating_add(b) - 1;
        if self.wraps {
            linear.min(self.len)
        } else {
            linear
        }
    }
}

/// The maps i → `multiplier` · i + b for `count` constants b from `first` on, each in `ways` ways.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub multiplier: u64,
    pub first: u128,
    pub count: u128,
    pub ways: u64,
}

#[derive(Debug)]
pub(crate) struct Stage<'a> {
    pub times: u64,
    /// The first constant of each run is inside the space.
    listed: Vec<Run>,
    /// The ways to add each index. Either this or `listed` is empty.
    pub tally: &'a [u64],
    /// The ways to take one step, those that leave the space included.
    pub total: UBig,
    /// The logarithm of `total`.
    pub bits_per_step: f64,
    /// The multiplier, if all the maps share it.
    pub multiplier: Option<u64>,
    /// The greatest constant, before it wraps.
    pub greatest_constant: u128,
    /// An upper bound on the number of maps.
    pub maps: f64,
    /// An upper bound on the number of runs.
    pub run_count: f64,
    /// Whether the order of the steps never changes where they end.
    pub commutes: bool,
    pub has_ranges: bool,
}

impl<'a> Stage<'a> {
    pub fn from_runs(times: u64, listed: Vec<Run>, total: UBig) -> Self {
        let multiplier = listed.first().map(|run| run.multiplier);
        let multiplier = multiplier.filter(|&a| listed.iter().all(|run| run.multiplier == a));
        let ends = listed.iter().map(|run| run.first + run.count - 1);
        let greatest_constant = ends.max().unwrap_or(0);
        Self {
            times,
            tally: &[],
            bits_per_step: log2(&total),
            total,
            multiplier,
            greatest_constant,
            maps: listed.iter().map(|run| run.count as f64).sum(),
            run_count: listed.len() as f64,
            commutes: multiplier == Some(1) || greatest_constant == 0,
            has_ranges: listed.iter().any(|run| run.count > 1),
            listed,
        }
    }

    /// A stage that applies one map once.
    pub fn from_map(multiplier: u64, constant: u64) -> Self {
        let run = Run {
            multiplier,
            first: constant.into(),
            count: 1,
            ways: 1,
        };
        Self::from_runs(1, vec![run], UBig::ONE)
    }

    pub fn from_tally(times: u64, tally: &'a [u64], total: u64) -> Self {
        let maps = total.min(tally.len() as u64) as f64;
        Self {
            times,
            listed: Vec::new(),
            tally,
            total: total.into(),
            bits_per_step: (total as f64).log2(),
            multiplier: Some(1),
            greatest_constant: tally.len() as u128 - 1,
            maps,
            run_count: maps,
            commutes: true,
            has_ranges: false,
        }
    }

    /// How far apart two constants can be, or `None` unless the stage only adds. In a space that
    /// wraps, a constant in the upper half counts as negative.
    pub fn spread(&self, space: Space) -> Option<u128> {
        if self.multiplier != Some(1) {
            return None;
        }
        if !space.wraps || self.listed.is_empty() {
            return Some(self.greatest_constant);
        }
        let (mut below, mut above) = (0, 0);
        for run in &self.listed {
            let last = run.first + run.count - 1;
            if run.first > space.len / 2 {
                below = below.max(space.len - run.first);
                above = above.max(last.saturating_sub(space.len));
            } else {
                above = above.max(last);
            }
        }
        Some(self.greatest_constant.min(below + above))
    }

    pub fn runs(&self) -> impl Iterator<Item = Run> {
        let tallied = (0..).zip(self.tally).filter(|(_, ways)| **ways > 0);
        let tallied = tallied.map(|(first, &ways)| Run {
            multiplier: 1,
            first,
            count: 1,
            ways,
        });
        self.listed.iter().copied().chain(tallied)
    }
}
