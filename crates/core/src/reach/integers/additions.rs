//! The best path to add a number of any size, by additions alone.
//!
//! Additions commute, so a best path has them in the order given. Past some distance it must use
//! the addition with the least cost for its size, called the *bulk*. The bulk is repeated until the
//! *rest* of the distance is small, and only the rest is searched.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::path::{LongRun, Weight};
use super::search::{self, Question};
use crate::modular::gcd;
use crate::reach::witness::Run;
use crate::step::stride;
use crate::window::{LIMIT, Window};
use crate::{Options, Result, Step};

pub(super) struct Additions<'a> {
    steps: &'a [Step],
    /// The places of the steps that only add.
    places: Vec<usize>,
    /// The gcd of the constants. It divides every sum, and is 0 if every sum is 0.
    pub stride: u128,
    /// The negative bulk and the positive one, if any addition has that sign.
    bulk: [Option<Bulk>; 2],
    /// The best path for each requested rest. After [`Self::solve`], those with no path are gone.
    rests: HashMap<i128, (Weight, Vec<LongRun>)>,
}

/// The addition that costs least for its size in one direction, and of those the largest.
#[derive(Clone, Copy)]
struct Bulk {
    map: (usize, i128),
    /// The farthest that a best path goes in that direction without it.
    farthest_without: u128,
}

impl<'a> Additions<'a> {
    pub fn new(steps: &'a [Step]) -> Self {
        let places = Vec::from_iter((0..steps.len()).filter(|&at| steps[at].multiplier() == 1));
        let stride = stride(places.iter().map(|&at| &steps[at]), 0);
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

    /// A bound on what constants strictly inside the ranges add with this sign. A best path has at
    /// most one from each range: if it had two, lowering one and raising the other would give a
    /// path that wins the tie.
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
        // Other additions whose sum is a multiple of `size` can be replaced by the bulk. Any `size`
        // of them have a subset with such a sum, and so do size / gcd(size, b) copies of b.
        let together = (size - 1) * others().max().unwrap_or(0);
        let each = others().map(|b| (size / gcd(size, b) - 1) * b);
        let ends = together.min(each.fold(0, u128::saturating_add));
        let farthest_without = ends.saturating_add(self.inner(sign));
        Some(Bulk {
            map,
            farthest_without,
        })
    }

    /// Bounds on the sum of a best path that takes no map more than `times` times.
    pub fn sums(&self, times: u128) -> Window {
        let [down, up] = [-1, 1].map(|sign| {
            let once: u128 = self.ends(sign).map(|map| map.1.unsigned_abs()).sum();
            let most = once.saturating_mul(times).saturating_add(self.inner(sign));
            i128::try_from(most).unwrap_or(i128::MAX)
        });
        Window::new(-down, up)
    }

    /// The bulk of a best path to add `gap`, and the rest. `None` if there is clearly no path.
    fn split(&self, gap: i128) -> Option<(Option<LongRun>, i128)> {
        if gap == 0 {
            return Some((None, 0));
        }
        let Bulk {
            map,
            farthest_without,
        } = self.bulk[usize::from(gap > 0)]?;
        let excess = gap.unsigned_abs().saturating_sub(farthest_without);
        let times = excess.div_ceil(map.1.unsigned_abs());
        let bulk = (times > 0).then_some(LongRun { map, times });
        Some((bulk, gap - times as i128 * map.1))
    }

    /// Notes a gap for [`Self::solve`], and tells whether that needs one more search.
    pub fn request(&mut self, gap: i128) -> bool {
        self.split(gap)
            .is_some_and(|(_, rest)| self.rests.insert(rest, Default::default()).is_none())
    }

    /// Bounds on a best path from one of `starts` to 0, in any order. Without them, a search would
    /// follow an addition that costs nothing for ever.
    ///
    /// The additions of a path can be reordered so that each heads for 0. A best path repeats no
    /// value, so it then turns back fewer times than the size of the largest addition forward, and
    /// each time by at most the largest addition back.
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
            let long_runs =
                Vec::from_iter(witness.runs().iter().filter_map(|run| self.long_run(run)));
            let weights = long_runs.iter().map(|run| run.weight(self.steps));
            let weight = weights.fold(Weight::default(), |sum, weight| sum + weight);
            self.rests.insert(-start, (weight, long_runs));
        }
        Ok(())
    }

    /// A run comes from the first step that has its constant and its cost.
    fn long_run(&self, run: &Run) -> Option<LongRun> {
        let (b, times) = (*run.step.constants().start(), run.times.into());
        let gives = |step: &Step| step.cost() == run.step.cost() && step.constants().contains(&b);
        let map = (*self.places.iter().find(|&&at| gives(&self.steps[at]))?, b);
        Some(LongRun { map, times })
    }

    /// The weight of the best path that adds a requested `gap`, if there is one.
    pub fn weight(&self, gap: i128) -> Option<Weight> {
        let (bulk, rest) = self.split(gap)?;
        let bulk = bulk.map(|run| run.weight(self.steps));
        Some(self.rests.get(&rest)?.0 + bulk.unwrap_or_default())
    }

    /// The best path to add a gap that has a [weight](Self::weight).
    pub fn long_runs(&self, gap: i128) -> Vec<LongRun> {
        let (bulk, rest) = self.split(gap).unwrap_or_default();
        let rest = self.rests.get(&rest).into_iter().flat_map(|rest| &rest.1);
        let mut long_runs = Vec::from_iter(rest.copied().chain(bulk));
        long_runs.sort_unstable();
        long_runs
    }
}
