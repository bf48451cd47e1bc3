//! The steps as maps on residues, grouped by cost.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::frame::Frame;
use super::key::Key;
use super::spans::Span;
use crate::modular::{Modulus, gcd};
use crate::{Error, Remedy, Result, Step};

/// One map: the place of its move in [`Moves::all`], and of its constant in that move's range.
/// The order of labels is the order that breaks ties between witnesses.
pub(super) type Label = (u32, u64);

/// The maps x → multiplier·x + constant + i for each i below `width`, all reduced.
///
/// The map with i = 0 is called the first map. With a frame, the maps act on its plain integers and
/// apply only where the result stays in it. The methods about the first map then hold only for a
/// value that some map keeps inside.
#[derive(Clone, Debug)]
pub(super) struct Move {
    step: Step,
    modulus: Modulus,
    pub multiplier: u64,
    pub constant: u64,
    /// From 1 to the modulus.
    pub width: u64,
    /// gcd(multiplier, M): how many residues share each product.
    pub multiplicity: Modulus,
    /// M / multiplicity: how far apart those residues are.
    period: Modulus,
    /// The inverse of multiplier / multiplicity, modulo `period`.
    inverse: u64,
    frame: Option<Frame>,
}

impl Move {
    pub fn new(modulus: Modulus, step: Step) -> Self {
        let multiplier = modulus.reduce_signed(step.multiplier());
        let (first, last) = step.constants().into_inner();
        let multiplicity = gcd(multiplier, modulus.get());
        let period = Modulus::nonzero(modulus.get() / multiplicity);
        Self {
            step,
            modulus,
            multiplier,
            constant: modulus.reduce_signed(first),
            width: (last - first + 1).min(modulus.get().into()) as u64,
            multiplicity: Modulus::nonzero(multiplicity),
            period,
            // The two are coprime, because their gcd has been divided out.
            inverse: period.inverse(multiplier / multiplicity).unwrap_or(0),
            frame: None,
        }
    }

    pub fn cost(&self) -> u64 {
        self.step.cost()
    }

    pub fn weight(&self) -> Key {
        Key::step(self.cost())
    }

    pub fn wraps(&self) -> bool {
        self.frame.is_none()
    }

    /// Whether it is one map that applies to every residue.
    pub fn is_single(&self) -> bool {
        self.width == 1 && self.wraps()
    }

    pub fn is_addition(&self) -> bool {
        self.multiplier == 1 && self.is_single()
    }

    /// The greatest offset in a [`Label`] of this move.
    pub fn last_offset(&self) -> u64 {
        let (first, last) = self.step.constants().into_inner();
        match self.frame {
            Some(_) => (last - first) as u64,
            None => self.width - 1,
        }
    }

    /// One of the maps, as the caller wrote it.
    pub fn step(&self, offset: u64) -> Step {
        let first = *self.step.constants().start();
        self.step.with_constant(first + i128::from(offset))
    }

    /// Where the first map takes `x`.
    #[inline]
    pub fn apply(&self, x: u64) -> u64 {
        let product = if self.multiplier == 1 {
            x
        } else {
            times(self.modulus, self.multiplier, x)
        };
        self.modulus.add(product, self.constant)
    }

    /// Which of the maps takes `x` to `y`, given that one does.
    pub fn offset(&self, x: u64, y: u64) -> u64 {
        match self.frame {
            Some(frame) => frame.offset(&self.step, x, y),
            None => self.modulus.sub(y, self.apply(x)),
        }
    }

    /// Where one of the maps takes `x`.
    #[inline]
    pub fn follow(&self, x: u64, offset: u64) -> u64 {
        match self.frame {
            Some(frame) => frame.image(&self.step(offset), x).0,
            None => self.modulus.add(self.apply(x), offset),
        }
    }

    /// Where the maps take `x`, in their order.
    pub fn image(&self, x: u64) -> impl Iterator<Item = Span> + use<> {
        let (start, len) = match self.frame.map(|frame| frame.image(&self.step, x)) {
            Some((start, end)) => (start, end - start),
            None => (self.apply(x), self.width),
        };
        unwrapped(self.modulus, start, len)
    }

    /// Whether [`Self::image`] leaves out a value that the frame has no room for.
    pub fn image_is_truncated(&self, x: u64) -> bool {
        self.frame
            .is_some_and(|frame| frame.image_is_truncated(&self.step, x))
    }

    /// The same for the [`Self::preimage`] of a span.
    pub fn preimage_is_truncated(&self, span: Span) -> bool {
        self.frame
            .is_some_and(|frame| frame.preimage_is_truncated(&self.step, span))
    }

    /// The least residue that the first map takes to `y`.
    #[inline]
    pub fn first_source(&self, y: u64) -> Option<u64> {
        let product = self.modulus.sub(y, self.constant);
        if self.multiplier == 1 {
            Some(product)
        } else if self.multiplicity.get() == 1 {
            Some(times(self.modulus, self.inverse, product))
        } else {
            (self.multiplicity.reduce(product) == 0)
                .then(|| times(self.period, self.inverse, product / self.multiplicity.get()))
        }
    }

    /// Every residue that the first map takes to `y`.
    #[inline]
    pub fn sources(&self, y: u64) -> impl Iterator<Item = u64> + use<> {
        let period = self.period.get();
        let (first, count) = self
            .first_source(y)
            .map_or((0, 0), |x| (x, self.multiplicity.get()));
        (0..count).map(move |i| first + i * period)
    }

    /// The residues y, as a start and a length, for which this span is the first that y, y + 1, …,
    /// y + width − 1 meets. `before` is the last residue of the previous span, going round the
    /// circle. Taking the preimages of these windows visits each residue only once. In a frame the
    /// window is the span itself, because [`Self::preimage`] then takes every map at once.
    pub fn first_map_window(&self, (start, end): Span, before: u64) -> (u64, u64) {
        if !self.wraps() {
            return (start, end - start);
        }
        let since = self.modulus.sub(end - 1, before + 1) + 1;
        let len = since.min((end - start).saturating_add(self.width - 1));
        (self.modulus.sub(end - 1, len - 1), len)
    }

    /// The multiplier's absolute value, when it is taken from −M/2 to M/2. Its products with 0..M
    /// go round the circle this many times.
    fn multiplier_size(&self) -> u64 {
        self.multiplier.min(self.modulus.get() - self.multiplier)
    }

    /// About how many spans [`Self::preimage`] makes of `len` residues.
    pub fn preimage_size(&self, len: u64) -> u64 {
        if !self.wraps() {
            return 1;
        }
        self.multiplier_size()
            .min(len.max(self.multiplicity.get()))
            .max(1)
    }

    /// Visits the residues that the first map takes to the `len` residues from `start` on.
    pub fn preimage(&self, start: u64, len: u64, mut visit: impl FnMut(Span)) {
        if let Some(frame) = self.frame {
            let span = frame.preimage(&self.step, (start, start + len));
            if span.0 < span.1 {
                visit(span);
            }
            return;
        }
        let (modulus, m, multiplier_size) =
            (self.modulus, self.modulus.get(), self.multiplier_size());
        if multiplier_size > len.max(self.multiplicity.get()) {
            let sources = (0..len).flat_map(|i| self.sources(modulus.add(start, i)));
            return sources.for_each(|x| visit((x, x + 1)));
        }
        let mut product = modulus.sub(start, self.constant);
        if multiplier_size != self.multiplier {
            product = modulus.sub(0, modulus.add(product, len - 1));
        }
        for (low, high) in unwrapped(modulus, product, len) {
            match multiplier_size {
                0 if low == 0 => visit((0, m)),
                1 => visit((low, high)),
                _ => (0..multiplier_size).for_each(|lap| {
                    let passed = u128::from(lap) * u128::from(m);
                    let least =
                        |y| (passed + u128::from(y)).div_ceil(multiplier_size.into()) as u64;
                    let span = (least(low), least(high));
                    if span.0 < span.1 {
                        visit(span);
                    }
                }),
            }
        }
    }
}

/// A product of two residues, by the cheaper reduction where it fits a word.
#[inline]
fn times(modulus: Modulus, a: u64, b: u64) -> u64 {
    if modulus.get() >> 32 == 0 {
        modulus.reduce(a * b)
    } else {
        modulus.mul(a, b)
    }
}

/// The `len` residues from `start` on, cut in two where they wrap.
fn unwrapped(modulus: Modulus, start: u64, len: u64) -> impl Iterator<Item = Span> {
    let head = len.min(modulus.get() - start);
    [(start, start + head), (0, len - head)]
        .into_iter()
        .filter(|span| span.0 < span.1)
}

/// The moves that share one cost.
#[derive(Clone, Debug)]
pub(super) struct Class {
    pub weight: Key,
    /// Places in [`Moves::all`], rising.
    pub members: Vec<u32>,
    /// How many of them add a single constant.
    pub additions: usize,
}

/// Every move that a witness might use.
#[derive(Clone, Debug)]
pub(super) struct Moves {
    pub modulus: Modulus,
    /// In the order given.
    pub all: Vec<Move>,
    pub classes: Vec<Class>,
    /// The greatest divisor of M modulo which every map changes nothing.
    invariant: Modulus,
    frame: Option<Frame>,
}

impl Moves {
    /// With a `frame`, the steps act on its plain integers, and `modulus` is how many it has.
    pub fn new(modulus: Modulus, frame: Option<Frame>, steps: &[Step]) -> Result<Self> {
        if u32::try_from(steps.len()).is_err() {
            return Err(Error::TooLarge {
                what: "the number of steps",
                limit: u32::MAX.into(),
            });
        }
        // Of steps that are equal on residues, only the first of the cheapest is ever taken.
        let mut best = HashMap::new();
        for (place, step) in steps.iter().enumerate() {
            let (first, last) = step.constants().into_inner();
            let [a, b] = [step.multiplier(), first].map(|n| match frame {
                Some(_) => n,
                None => modulus.reduce_signed(n).into(),
            });
            match best.entry((a, b, last - first)) {
                Entry::Vacant(_) if (a, b, first) == (1, 0, last) => {}
                Entry::Vacant(entry) => drop(entry.insert(place)),
                Entry::Occupied(mut entry) if step.cost() < steps[*entry.get()].cost() => {
                    entry.insert(place);
                }
                Entry::Occupied(_) => {}
            }
        }
        let mut places: Vec<usize> = best.into_values().collect();
        places.sort_unstable();
        let new_move = |&place: &usize| Move {
            frame,
            ..Move::new(modulus, steps[place])
        };
        let all = Vec::from_iter(places.iter().map(new_move));

        let at = |place: &u32| &all[*place as usize];
        let mut by_cost: Vec<u32> = (0..all.len() as u32).collect();
        by_cost.sort_by_key(|place| at(place).weight());
        let classes = by_cost
            .chunk_by(|a, b| at(a).weight() == at(b).weight())
            .map(|members| Class {
                weight: at(&members[0]).weight(),
                members: members.to_vec(),
                additions: members
                    .iter()
                    .filter(|place| at(place).is_addition())
                    .count(),
            })
            .collect();
        let invariant = all
            .iter()
            .fold(modulus.get(), |invariant, mv| match mv.is_single() {
                true => gcd(gcd(invariant, mv.multiplier.abs_diff(1)), mv.constant),
                false => 1,
            });
        Ok(Self {
            modulus,
            all,
            classes,
            invariant: Modulus::nonzero(invariant),
            frame,
        })
    }

    /// What to advise when there are too many residues to search.
    pub fn remedy(&self) -> Remedy {
        match self.frame {
            Some(_) => Remedy::TighterBounds,
            None => Remedy::SmallerModulus,
        }
    }

    /// Whether the two differ modulo `invariant`, which proves that there is no path between them.
    pub fn invariant_differs(&self, x: u64, y: u64) -> bool {
        self.invariant.reduce(x) != self.invariant.reduce(y)
    }

    #[inline]
    pub fn get(&self, place: u32) -> &Move {
        &self.all[place as usize]
    }

    /// The moves of one class.
    pub fn of(&self, class: u32) -> impl Iterator<Item = &Move> {
        self.classes[class as usize]
            .members
            .iter()
            .map(|&place| self.get(place))
    }
}
