//! The best way to add a number of any size, by additions alone.
//!
//! Additions commute, so a best way has them in the order given. Past some size it must use the
//! addition that costs least for its size, so that one takes the bulk and the rest is searched.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::search::{self, Question};
use super::way::{Piece, Weight};
use crate::modular::gcd;
use crate::window::{LIMIT, Window};
use crate::{Options, Result, Run, Step};

pub(super) struct Additions<'a> {
    steps: &'a [Step],
    /// The places of the steps that only add.
    places: Vec<usize>,
    /// It divides every sum, and is 0 if every sum is 0.
    pub stride: u128,
    /// For the way down and the way up, if any addition goes there.
    bulk: [Option<Bulk>; 2],
    /// The best way for each rest that has been asked for and, after [`Self::solve`], has one.
    rests: HashMap<i128, (Weight, Vec<Piece>)>,
}

/// The addition that costs least for its size in one direction, and of those the largest.
#[derive(Clone, Copy)]
struct Bulk {
    map: (usize, i128),
    /// The farthest that a best way goes in that direction without it.
    without: u128,
}

impl<'a> Additions<'a> {
    pub fn new(steps: &'a [Step]) -> Self {
        let places = Vec::from_iter((0..steps.len()).filter(|&at| steps[at].multiplier() == 1));
        let stride = places.iter().fold(0, |stride, &at| {
            let (first, last) = steps[at].constants().into_inner();
            gcd(
                stride,
                if first == last {
                    first.unsigned_abs()
                } else {
                    1
                },
            )
        });
        let mut additions = Self {
            steps,
            places,
            stride,
            bulk: [None; 2],
            rests: HashMap::default(),
        };
        additions.bulk = [-1, 1].map(|sign| additions.find_bulk(sign));
        additions
    }

    /// The ends of each step's constants that have this sign, each as a map.
    fn ends(&self, sign: i128) -> impl Iterator<Item = (usize, i128)> {
        let ends = self.places.iter().flat_map(|&at| {
            let (first, last) = self.steps[at].constants().into_inner();
            [Some((at, first)), (first != last).then_some((at, last))]
        });
        ends.flatten().filter(move |map| map.1.signum() == sign)
    }

    /// The most that constants from inside the ranges add with this sign. A best way has one from
    /// each range at most, because two could move apart for a way that comes earlier.
    fn inner(&self, sign: i128) -> u128 {
        let ranges = self.places.iter().map(|&at| self.steps[at].constants());
        let ranges = ranges.filter(|range| range.start() != range.end());
        ranges
            .map(|range| (sign * range.start()).max(sign * range.end()).max(0) as u128)
            .sum()
    }

    fn find_bulk(&self, sign: i128) -> Option<Bulk> {
        let map = self.ends(sign).min_by(|p, q| {
            let key = |(at, b): (usize, i128), other: i128| {
                let cost = u128::from(self.steps[at].cost()) * other.unsigned_abs();
                (cost, Reverse(b.unsigned_abs()))
            };
            key(*p, q.1).cmp(&key(*q, p.1))
        })?;
        let size = map.1.unsigned_abs();
        let others = || {
            let others = self.ends(sign).filter(|&other| other != map);
            others.map(|other| other.1.unsigned_abs())
        };
        // Additions whose sum `size` divides give way to the bulk. Any `size` of them have such a
        // part, and so do size / gcd(size, b) copies of b.
        let together = (size - 1) * others().max().unwrap_or(0);
        let each = others().map(|b| (size / gcd(size, b) - 1) * b);
        let ends = together.min(each.fold(0, u128::saturating_add));
        let without = ends.saturating_add(self.inner(sign));
        Some(Bulk { map, without })
    }

    /// Bounds on the sum of a best way that takes no map more than `times` times.
    pub fn sums(&self, times: u128) -> Window {
        let [down, up] = [-1, 1].map(|sign| {
            let once: u128 = self.ends(sign).map(|map| map.1.unsigned_abs()).sum();
            let most = once.saturating_mul(times).saturating_add(self.inner(sign));
            i128::try_from(most).unwrap_or(i128::MAX)
        });
        Window::new(-down, up)
    }

    /// The bulk of a best way to add `gap`, and the rest. `None` if there is clearly no way.
    fn split(&self, gap: i128) -> Option<(Option<Piece>, i128)> {
        if gap == 0 {
            return Some((None, 0));
        }
        let Bulk { map, without } = self.bulk[usize::from(gap > 0)]?;
        let excess = gap.unsigned_abs().saturating_sub(without);
        let times = excess.div_ceil(map.1.unsigned_abs());
        let bulk = (times > 0).then_some(Piece { map, times });
        Some((bulk, gap - times as i128 * map.1))
    }

    /// Notes a gap for [`Self::solve`], and tells whether that needs one more search.
    pub fn ask(&mut self, gap: i128) -> bool {
        self.split(gap)
            .is_some_and(|(_, rest)| self.rests.insert(rest, Default::default()).is_none())
    }

    /// Bounds on a best way from one of `starts` to 0, in any order. Without them, a search would
    /// follow an addition that costs nothing for ever.
    ///
    /// Order a way so that each addition heads for 0. It repeats no value, so it turns back less
    /// often than the largest addition forward is long, and each time by the largest back at most.
    fn bounds(&self, starts: &[i128]) -> Window {
        let [down, up] = [-1, 1].map(|sign| self.ends(sign).map(|map| map.1.abs()).max());
        let detour = down.unwrap_or(0).saturating_mul(up.unwrap_or(0));
        let ends = starts.iter().map(|&x| Window::point(x));
        let ends = ends.fold(Window::point(0), Window::hull);
        match detour {
            ..=LIMIT => Window::new(ends.low - detour, ends.high + detour),
            _ => Window::ALL,
        }
    }

    pub fn solve(&mut self, options: &Options) -> Result<()> {
        let steps = Vec::from_iter(self.places.iter().map(|&at| self.steps[at]));
        let mut starts = Vec::from_iter(self.rests.drain().map(|(rest, _)| -rest));
        // The hash table's order must not decide what is refused.
        starts.sort_unstable();
        let found = search::answer(Question {
            steps: &steps,
            bounds: self.bounds(&starts),
            options,
            starts: &starts,
            target: 0,
            with_runs: true,
        })?;
        for (start, witness) in starts.into_iter().zip(found) {
            let Some(witness) = witness else { continue };
            let pieces = Vec::from_iter(witness.runs().iter().filter_map(|run| self.piece(run)));
            let weights = pieces.iter().map(|piece| piece.weight(self.steps));
            let weight = weights.fold(Weight::default(), |sum, weight| sum + weight);
            self.rests.insert(-start, (weight, pieces));
        }
        Ok(())
    }

    /// A run comes from the first step that has its constant and its cost.
    fn piece(&self, run: &Run) -> Option<Piece> {
        let (b, times) = (*run.step.constants().start(), run.times.into());
        let gives = |step: &Step| step.cost() == run.step.cost() && step.constants().contains(&b);
        let map = (*self.places.iter().find(|&&at| gives(&self.steps[at]))?, b);
        Some(Piece { map, times })
    }

    /// That of the best way to add a gap that was asked for, if there is a way.
    pub fn weight(&self, gap: i128) -> Option<Weight> {
        let (bulk, rest) = self.split(gap)?;
        let bulk = bulk.map(|piece| piece.weight(self.steps));
        Some(self.rests.get(&rest)?.0 + bulk.unwrap_or_default())
    }

    /// The best way to add a gap that has a [weight](Self::weight).
    pub fn pieces(&self, gap: i128) -> Vec<Piece> {
        let (bulk, rest) = self.split(gap).unwrap_or_default();
        let rest = self.rests.get(&rest).into_iter().flat_map(|rest| &rest.1);
        let mut pieces = Vec::from_iter(rest.copied().chain(bulk));
        pieces.sort_unstable();
        pieces
    }
}
