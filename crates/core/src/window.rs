//! Steps on plain integers: images, preimages, and the values that a sequence can pass through.
//!
//! Nothing wraps. A result too large for an `i128` saturates, which leaves it past [`LIMIT`], and
//! an end of a window that is past [`LIMIT`] stands for no bound.

use crate::{Error, Result, Step};

const MAX_DIGITS: u32 = 36;
/// The greatest size of a value that is held exactly.
pub(crate) const LIMIT: i128 = 10i128.pow(MAX_DIGITS) - 1;

/// Refuses a value whose size passes [`LIMIT`].
pub(crate) fn checked(value: i128) -> Result<i128> {
    if (-LIMIT..=LIMIT).contains(&value) {
        return Ok(value);
    }
    Err(Error::TooLarge {
        what: "the number of digits in a value",
        limit: MAX_DIGITS.into(),
    })
}

/// The integers from `low` to `high`, both included. It is empty if `low` is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub low: i128,
    pub high: i128,
}

impl From<(i128, i128)> for Window {
    fn from((low, high): (i128, i128)) -> Self {
        Self { low, high }
    }
}

impl Window {
    pub const ALL: Self = Self::new(-i128::MAX, i128::MAX);
    pub const EMPTY: Self = Self::new(1, 0);

    pub const fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    pub const fn point(x: i128) -> Self {
        Self::new(x, x)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn contains(self, x: i128) -> bool {
        self.low <= x && x <= self.high
    }

    /// How many integers it has.
    pub fn len(self) -> u128 {
        if self.is_empty() {
            return 0;
        }
        self.high.abs_diff(self.low).saturating_add(1)
    }

    pub fn intersect(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }

    /// The least window that holds both.
    pub fn hull(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self::new(self.low.min(other.low), self.high.max(other.high)),
        }
    }

    /// The least window that holds every image of these values. The images of one value fill it.
    pub fn image(self, step: &Step) -> Self {
        if self.is_empty() {
            return self;
        }
        let (first, last) = step.constants().into_inner();
        let [p, q] = [self.low, self.high].map(|x| x.saturating_mul(step.multiplier()));
        Self::new(
            p.min(q).saturating_add(first),
            p.max(q).saturating_add(last),
        )
    }

    /// Exactly the values that some map of `step` takes into this window.
    pub fn preimage(self, step: &Step) -> Self {
        if self.is_empty() {
            return self;
        }
        let (first, last) = step.constants().into_inner();
        let (low, high) = (
            self.low.saturating_sub(last),
            self.high.saturating_sub(first),
        );
        let (a, low, high) = match step.multiplier() {
            0 if low <= 0 && 0 <= high => return Self::ALL,
            0 => return Self::EMPTY,
            1 => return Self::new(low, high),
            a @ 2.. => (a, low, high),
            a => (-a, high.saturating_neg(), low.saturating_neg()),
        };
        // An end that stands for no bound must not be divided into one that does.
        let is_open = |end: i128| end.unsigned_abs() > i128::MAX as u128 / 2;
        let floor = |end: i128| if is_open(end) { end } else { end.div_euclid(a) };
        Self::new(floor(low.saturating_neg()).saturating_neg(), floor(high))
    }

    /// A part of this window that holds every value of every sequence that stays in it, from one
    /// of `starts` to one of `targets`. It takes at most a few hundred passes over the steps.
    pub fn between(self, steps: &[Step], starts: Self, targets: Self) -> Self {
        let reached = self.closure(steps, starts, Self::image);
        let useful = reached.closure(steps, targets, Self::preimage);
        useful.closure(steps, starts, Self::image)
    }

    /// A part of this window that contains the values of `seed` in it, and is closed under `next`
    /// for every step, as far as the results stay in this window.
    fn closure(self, steps: &[Step], seed: Self, next: fn(Self, &Step) -> Self) -> Self {
        // With a multiplier of size 2 or more, an end stops moving or saturates within this many
        // passes.
        const MAX_PASSES: usize = 256;
        let mut found = self.intersect(seed);
        if found.is_empty() {
            return Self::EMPTY;
        }
        for pass in 0.. {
            let before = found;
            for step in steps {
                let grown = found.hull(self.intersect(next(found, step)));
                // An addition that moves an end once moves it again and again, up to the bound.
                let is_endless = step.multiplier() == 1 || pass > MAX_PASSES;
                let end = |old: i128, new: i128, bound: i128| {
                    let is_far = is_endless || checked(new).is_err();
                    if new != old && is_far { bound } else { new }
                };
                found = Self::new(
                    end(found.low, grown.low, self.low),
                    end(found.high, grown.high, self.high),
                );
            }
            if found == before {
                break;
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use fastrand::Rng;

    use super::*;

    fn random_step(rng: &mut Rng) -> Step {
        let first = rng.i128(-6..=6);
        Step::range(rng.i128(-3..=3), first..=first + rng.i128(0..3)).unwrap()
    }

    fn images(step: &Step, x: i128) -> impl Iterator<Item = i128> {
        step.constants().map(move |b| step.multiplier() * x + b)
    }

    #[test]
    fn images_and_preimages_agree_with_a_listing() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..2000 {
            let step = random_step(&mut rng);
            let window = Window::new(rng.i128(-9..9), rng.i128(-9..9));
            for x in -30..30 {
                let Window { low, high } = Window::point(x).image(&step);
                assert!((low..=high).eq(images(&step, x)));
                let lands = images(&step, x).any(|y| window.contains(y));
                assert_eq!(window.preimage(&step).contains(x), lands, "{step}");
            }
        }
    }

    #[test]
    fn the_window_between_holds_every_value_on_a_way() {
        let mut rng = Rng::with_seed(2);
        for _ in 0..1000 {
            let steps = Vec::from_iter((0..rng.usize(..4)).map(|_| random_step(&mut rng)));
            let (start, target) = (rng.i128(-20..20), rng.i128(-20..20));
            let next = |x| steps.iter().flat_map(move |step| images(step, x));
            let (mut reached, mut useful) = (BTreeSet::from([start]), BTreeSet::from([target]));
            for _ in 0..12 {
                let found = Vec::from_iter(reached.iter().flat_map(|&x| next(x)));
                reached.extend(found.into_iter().filter(|y| y.abs() < 40));
                let leads = |&x: &i128| next(x).any(|y| useful.contains(&y));
                useful.extend(Vec::from_iter((-39..40).filter(leads)));
            }
            for bounds in [Window::ALL, Window::new(-39, 39)] {
                let window = bounds.between(&steps, Window::point(start), Window::point(target));
                assert!(reached.intersection(&useful).all(|&x| window.contains(x)));
            }
        }
    }

    #[test]
    fn the_window_is_bounded_only_where_the_steps_allow() {
        let between = |steps: &str, start, target| {
            let steps = Vec::from_iter(steps.split(' ').map(|step| step.parse().unwrap()));
            Window::ALL.between(&steps, Window::point(start), Window::point(target))
        };
        assert_eq!(between("x+1 2x", 1, LIMIT), Window::new(1, LIMIT));
        assert_eq!(between("-2x", 1, 64).high, 64);
        assert_eq!(between("x+1 x-1 2x", 1, 9), Window::ALL);
        assert_eq!(between("1e19x x-1", 5, 0), Window::new(0, i128::MAX));
        assert!(between("x+1", 5, 0).is_empty());
        assert!(checked(LIMIT).is_ok() && checked(-LIMIT - 1).is_err());
    }
}
