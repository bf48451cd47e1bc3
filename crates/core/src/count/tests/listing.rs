//! An open-ended question, answered by listing its sequences.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use dashu_int::IBig;
use dashu_int::ops::RemEuclid;
use fastrand::Rng;

use super::common::MODULI;
use crate::testing::steps;
use crate::{Count, Counts, Integer, Step};

pub type Tally = BTreeMap<i128, IBig>;

#[derive(Clone, Debug)]
pub struct Case {
    pub modulus: Option<i128>,
    pub within: Option<RangeInclusive<i128>>,
    pub start: i128,
    pub steps: Vec<Step>,
    pub wanted: RangeInclusive<i128>,
}

impl Case {
    pub fn random(rng: &mut Rng, only_adds: bool) -> Self {
        let (low, scale) = (
            [-4, -4, 0, 1, -9][rng.usize(..5)],
            rng.i128(1..4).max(2) - 1,
        );
        let step = |rng: &mut Rng| {
            let multiplier = if only_adds || rng.bool() {
                1
            } else {
                rng.i128(-2..=3)
            };
            let first = scale * rng.i128(low..low + 8);
            let step = Step::range(multiplier, first..=first + rng.i128(-4..4).max(0)).unwrap();
            step.with_ways([1, 1, 1, 1, 0, 2, 3][rng.usize(..7)])
        };
        let (first, kind) = (rng.i128(-15..15), rng.usize(..3));
        Self {
            modulus: (kind == 0).then(|| rng.i128(1..14)),
            within: (kind == 1).then(|| rng.i128(-12..2)..=rng.i128(2..12)),
            start: rng.i128(-3..4),
            steps: (0..rng.usize(..4)).map(|_| step(rng)).collect(),
            wanted: first..=first + rng.i128(-9..12).max(0),
        }
    }

    pub fn of(text: &str, start: i128, wanted: RangeInclusive<i128>) -> Self {
        Self {
            modulus: None,
            within: None,
            start,
            steps: steps(text),
            wanted,
        }
    }

    pub fn count(&self) -> Count {
        let count = match (self.modulus, &self.within) {
            (Some(modulus), _) => Count::new(modulus as u64).unwrap(),
            (_, Some(bounds)) => Count::within(bounds.clone()),
            _ => Count::integers(),
        };
        count.with_start(self.start)
    }

    /// Where a value is held, if it may be passed through.
    fn held(&self, value: i128) -> Option<i128> {
        let value = self.modulus.map_or(value, |m| value.rem_euclid(m));
        self.within
            .as_ref()
            .is_none_or(|bounds| bounds.contains(&value))
            .then_some(value)
    }

    /// Every map, once for each of its ways.
    pub fn maps(&self) -> Vec<(i128, i128)> {
        let of_step = |step: &Step| {
            let (a, constants) = (step.multiplier(), step.constants());
            (0..step.ways()).flat_map(move |_| constants.clone().map(move |b| (a, b)))
        };
        self.steps.iter().flat_map(of_step).collect()
    }

    /// Lists each sequence, or each whose maps are in order if the order is ignored.
    pub fn listed(&self, times: RangeInclusive<u64>, unordered: bool) -> Tally {
        let (maps, mut tally) = (self.maps(), Tally::new());
        let mut pending = Vec::from_iter(self.held(self.start).map(|start| (start, 0, 0)));
        while let Some((x, taken, first)) = pending.pop() {
            if times.contains(&taken) {
                *tally.entry(x).or_default() += 1;
            }
            for (place, (a, b)) in maps
                .iter()
                .enumerate()
                .skip(first)
                .filter(|_| taken < *times.end())
            {
                let next = self.held(a * x + b);
                pending.extend(next.map(|y| (y, taken + 1, if unordered { place } else { 0 })));
            }
        }
        tally
    }

    /// The same for sequences too long to list, one length after another.
    pub fn stepped(&self, times: RangeInclusive<u64>) -> Tally {
        let (maps, mut tally) = (self.maps(), Tally::new());
        let mut layer = Tally::from_iter(self.held(self.start).map(|start| (start, IBig::ONE)));
        for taken in 0..=*times.end() {
            for (x, count) in std::mem::take(&mut layer) {
                for y in maps.iter().filter_map(|(a, b)| self.held(a * x + b)) {
                    *layer.entry(y).or_default() += &count;
                }
                if times.contains(&taken) {
                    *tally.entry(x).or_default() += count;
                }
            }
        }
        tally
    }

    pub fn total(&self, tally: &Tally) -> IBig {
        let values = self.wanted.clone().filter_map(|value| self.held(value));
        BTreeSet::from_iter(values)
            .iter()
            .filter_map(|value| tally.get(value))
            .sum()
    }

    /// Compares the total, some rows and perhaps the table, exactly and modulo a number.
    pub fn check(&self, count: &Count, tally: &Tally, has_table: bool, rng: &mut Rng) {
        let q = MODULI[rng.usize(..MODULI.len())];
        let reduced = |count: &IBig| u64::try_from(count.rem_euclid(IBig::from(q))).unwrap();
        let (to, total) = (count.to_range(self.wanted.clone()), self.total(tally));
        assert_eq!(to.modulo(q), Ok(reduced(&total)), "{q} {self:?} {count:?}");
        assert_eq!(to.exact(), Ok(Integer(total)), "{self:?} {count:?}");

        let compare = |count: &Count, values: RangeInclusive<i128>| {
            let first_value = Integer::from(if values.is_empty() {
                0
            } else {
                *values.start()
            });
            let rows =
                Vec::from_iter(values.map(|value| tally.get(&value).cloned().unwrap_or_default()));
            let modular = Counts {
                first_value: first_value.clone(),
                rows: rows.iter().map(reduced).collect(),
            };
            assert_eq!(count.modulo(q), Ok(modular), "{q} {self:?} {count:?}");
            let rows = rows.into_iter().map(Integer).collect();
            assert_eq!(
                count.exact(),
                Ok(Counts { first_value, rows }),
                "{self:?} {count:?}"
            );
        };
        let last = self.modulus.map(|m| m - 1);
        if last.is_none_or(|last| 0 <= *self.wanted.start() && *self.wanted.end() <= last) {
            compare(
                &count.clone().with_rows(self.wanted.clone()),
                self.wanted.clone(),
            );
        }
        if has_table {
            let ends = tally.keys().next().zip(tally.keys().next_back());
            let (first, last) =
                last.map_or(ends.map_or((1, 0), |(&a, &b)| (a, b)), |last| (0, last));
            compare(count, first..=last);
        }
    }
}
