//! The discrete logarithm of an affine map: how many times it must be applied to reach a target.

use std::iter::once;

use foldhash::HashMap;

use super::allowance::UNIT_NANOS;
use super::question::Question;
use crate::factor::Factorer;
use crate::job::{Estimate, Job};
use crate::memory::try_with_capacity;
use crate::modular::{AffineMap, Modulus, gcd};
use crate::{Error, Result};

/// This many baby steps are tried in case the answer is near, before the time for a far one is
/// checked against the budget.
const NEAR_BABIES: u64 = 1 << 20;
/// The bytes of a baby step, while its hash table grows.
const BABY_BYTES: u64 = 56;
/// The bytes that a logarithm holds for each start.
const START_BYTES: usize = 56;

/// The function x → (x − centre)^exponent modulo a divisor of M, under which a long cycle becomes a
/// short one. The centre is a fixed point of the map, or else the exponent is 1. Either way, the
/// map acts on the projected values as another affine map.
#[derive(Clone, Copy)]
struct Projection {
    modulus: Modulus,
    centre: u64,
    exponent: u64,
    /// A prime that bounds the length of the cycle, once all earlier projections are fixed.
    longest: u64,
}

impl Projection {
    /// Finer and finer projections, which together tell apart all residues modulo `permuted`.
    /// Modulo a prime p, a map with a fixed point multiplies the distance from that point. That has
    /// an order that divides p − 1, so there is first a projection for each factor of p − 1, and
    /// then one for each power of p.
    fn chain(map: AffineMap, permuted: u64) -> Vec<Self> {
        let factorer = Factorer::new(permuted, permuted);
        let factors = |value| {
            let mut factors = Vec::new();
            factorer.factor(value, f64::INFINITY, &mut factors);
            factors
        };
        let mut chain = Vec::new();
        for same in factors(permuted).chunk_by(u64::eq) {
            let (p, modulus) = (same[0], Modulus::nonzero(same[0]));
            if let Some(inverse) = modulus.inverse(modulus.sub(1, modulus.reduce(map.a))) {
                let (centre, mut exponent) = (modulus.mul(modulus.reduce(map.b), inverse), p - 1);
                chain.extend(factors(p - 1).into_iter().map(|longest| {
                    exponent /= longest;
                    Self {
                        modulus,
                        centre,
                        exponent,
                        longest,
                    }
                }));
            }
            chain.extend((1..=same.len() as u32).map(|power| Self {
                modulus: Modulus::nonzero(p.pow(power)),
                centre: 0,
                exponent: 1,
                longest: p,
            }));
        }
        chain
    }

    fn of(self, x: u64) -> u64 {
        let modulus = self.modulus;
        modulus.pow(modulus.sub(modulus.reduce(x), self.centre), self.exponent)
    }

    fn of_map(self, map: AffineMap) -> AffineMap {
        let modulus = self.modulus;
        let a = modulus.pow(modulus.reduce(map.a), self.exponent);
        let b = self.of(map.apply(self.centre));
        AffineMap { modulus, a, b }
    }
}

/// The least number of times that `map` takes each start to the target.
///
/// M is the product of a part modulo which the map is a permutation, and a part modulo which every
/// residue reaches one fixed point within 64 steps. The permutation is solved one projection at a
/// time, as in the Pohlig–Hellman algorithm. Each projection uses the least power of the map that
/// fixes the target in all earlier ones.
pub(super) fn logarithms(
    map: AffineMap,
    Question { starts, target, .. }: Question<'_>,
    max_memory: u64,
    job: &mut Job,
) -> Result<Vec<Option<u64>>> {
    let mut permuted = map.modulus.get();
    while let shared @ 2.. = gcd(permuted, map.a) {
        permuted /= shared;
    }
    let contracted = Modulus::nonzero(map.modulus.get() / permuted);

    job.hold(START_BYTES * starts.len())?;
    let mut times = try_with_capacity(starts.len())?;
    // The index of each start that has not reached the target yet, and its current value.
    let mut unsolved = try_with_capacity(starts.len())?;
    for (index, mut x) in starts.iter().copied().enumerate() {
        let mut taken = 0;
        while x != target && contracted.reduce(map.apply(x)) != contracted.reduce(x) {
            (x, taken) = (map.apply(x), taken + 1);
        }
        job.spend(10.0 * taken as f64)?;
        let may_arrive = contracted.reduce(x) == contracted.reduce(target);
        times.push(may_arrive.then_some(taken));
        unsolved.extend((may_arrive && x != target).then_some((index, x)));
    }

    let (mut power, mut exponent) = (map, 1);
    let mut search = BabyGiant::new(max_memory / 2 / BABY_BYTES);
    for projection in Projection::chain(map, permuted) {
        let (projected, goal) = (projection.of_map(power), projection.of(target));
        let longest = projection.longest;
        job.spend(UNIT_NANOS * unsolved.len() as f64)?;
        let from = unsolved.iter().map(|start| projection.of(start.1));
        let distances = search.distances(projected, longest, from, goal, job)?;
        let mut distances = distances.into_iter();
        unsolved.retain_mut(|(index, x)| {
            let distance = distances.next().flatten();
            times[*index] = times[*index].zip(distance).map(|(k, d)| k + exponent * d);
            *x = power.repeated(distance.unwrap_or(0)).apply(*x);
            distance.is_some() && *x != target
        });
        if unsolved.is_empty() {
            break;
        }
        // The cycle is shorter than the prime only where the target is near a fixed point.
        let returns = |&length: &u64| projected.repeated(length).apply(goal) == goal;
        let length = match [1, longest].into_iter().find(returns) {
            Some(length) => length,
            None => {
                let next = once(projected.apply(goal));
                let round = search.distances(projected, longest, next, goal, job)?;
                round[0].unwrap_or(0) + 1
            }
        };
        (power, exponent) = (power.repeated(length), exponent * length);
    }
    Ok(times)
}

/// The baby-step giant-step search. Both sides double until they meet, so a distance d takes about
/// √d steps of each.
struct BabyGiant {
    /// The baby steps: the residues just before the target, each with its distance.
    babies: HashMap<u64, u64>,
    /// The most baby steps that fit the memory budget.
    max_babies: u64,
    /// The most whose memory the job has counted.
    held: u64,
}

impl BabyGiant {
    fn new(max_babies: u64) -> Self {
        Self {
            babies: HashMap::default(),
            max_babies: max_babies.max(1),
            held: 0,
        }
    }

    /// How far each start is from `target` under a permutation whose cycle through the target has
    /// at most `longest` residues.
    fn distances(
        &mut self,
        map: AffineMap,
        longest: u64,
        starts: impl Iterator<Item = u64>,
        target: u64,
        job: &mut Job,
    ) -> Result<Vec<Option<u64>>> {
        let mut giants = Vec::from_iter(starts.enumerate());
        let mut distances = vec![None; giants.len()];
        let (back, mut baby, mut passed) = (map.inverse(), target, 0u64);
        self.babies.clear();
        while !giants.is_empty() && passed < longest {
            if self.babies.len() as u64 >= self.max_babies.min(NEAR_BABIES) {
                let leaps = (longest - passed) / self.max_babies;
                let nanos = UNIT_NANOS * leaps as f64 * giants.len() as f64;
                job.check(Estimate::time(nanos))?;
            }
            let wanted = (2 * self.babies.len()).max(giants.len()) as u64;
            let stride = wanted.min(self.max_babies).min(longest);
            self.reserve(stride, job)?;
            for distance in self.babies.len() as u64..stride {
                self.babies.insert(baby, distance);
                job.spend(UNIT_NANOS)?;
                baby = back.apply(baby);
                if baby == target {
                    // The baby steps have gone round the whole cycle.
                    for (index, x) in giants {
                        distances[index] = self.babies.get(&x).map(|rest| passed + rest);
                    }
                    return Ok(distances);
                }
            }
            // The giant steps get as much work as the baby steps had.
            let leap = map.repeated(stride);
            for _ in 0..stride.div_ceil(giants.len() as u64) {
                if giants.is_empty() || passed >= longest {
                    break;
                }
                job.spend(UNIT_NANOS * giants.len() as f64)?;
                giants.retain_mut(|(index, x)| {
                    distances[*index] = self.babies.get(x).map(|rest| passed + rest);
                    *x = leap.apply(*x);
                    distances[*index].is_none()
                });
                passed = passed.saturating_add(stride);
            }
        }
        Ok(distances)
    }

    fn reserve(&mut self, babies: u64, job: &mut Job) -> Result<()> {
        job.hold((BABY_BYTES * babies.saturating_sub(self.held)) as usize)?;
        self.held = self.held.max(babies);
        let (more, needed) = (babies as usize - self.babies.len(), BABY_BYTES * babies);
        self.babies
            .try_reserve(more)
            .map_err(|_| Error::OutOfMemory { needed })
    }
}
