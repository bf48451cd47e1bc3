//! One map modulo M: how many times it must be taken.
//!
//! For an addition that is a division, and for any other map a discrete logarithm.

use std::iter::once;

use foldhash::HashMap;

use super::answers::Answers;
use super::key::total;
use super::meter::{Meter, UNIT_NANOS};
use super::moves::Move;
use super::plan::Question;
use super::{Reach, Run, Witness};
use crate::job::Estimate;
use crate::memory::try_with_capacity;
use crate::modular::{Modulus, gcd};
use crate::split::factor::Factorer;
use crate::{Error, Result, Step};

/// So many baby steps are tried for a near answer, even where a far one would be refused.
const NEAR_BABIES: u64 = 1 << 20;
/// The bytes of a baby step, while its hash table grows.
const BABY_BYTES: u64 = 56;
/// The bytes that a logarithm holds for each start.
const START_BYTES: usize = 56;

pub(super) fn answer(reach: &Reach, question: Question<'_>) -> Result<Vec<Option<Witness>>> {
    let modulus = reach.moves.modulus;
    let (step, a, b) = match reach.moves.all.first() {
        Some(by) => (by.step(0), by.multiplier, by.constant),
        None => (Step::add(0), 1, 0),
    };
    let mut estimate = question.answers_estimate();
    if a != 1 {
        // The time only scales the progress, so it is kept within the budget.
        let steps = (modulus.get() as f64 * question.starts.len() as f64).sqrt();
        let most = reach.options.max_time.as_secs_f64() * 5e8;
        estimate.nanos = (estimate.nanos + 3.0 * UNIT_NANOS * steps).min(most);
    }
    let mut meter = Meter::start(&reach.options, estimate, reach.moves.remedy())?;
    let logarithms = match a {
        1 => None,
        _ => {
            let room = reach.options.max_memory / 2 / BABY_BYTES;
            Some(logarithms(
                Map { modulus, a, b },
                question,
                room,
                &mut meter,
            )?)
        }
    };
    // Adding b some number k of times adds b·k, so k is the least source of the gap under k → b·k.
    let repeat = Move::new(modulus, Step::multiply(b))?;
    let mut answers = Answers::new(question.starts.len())?;
    let witness = |times: u64| {
        let run = (question.with_runs && times > 0).then_some(Run::new(step, times));
        let cost = total(u128::from(times) * u128::from(step.cost()));
        cost.map(|cost| Witness::new(cost, run.into_iter().collect()))
    };
    for (index, &x) in question.starts.iter().enumerate() {
        let times = match &logarithms {
            Some(logarithms) => logarithms[index],
            None => repeat.first_source(modulus.sub(question.target, x)),
        };
        let runs = usize::from(question.with_runs && times > Some(0));
        answers.pay(&mut meter, runs)?;
        answers.found.push(times.map(witness).transpose()?);
    }
    Ok(answers.found)
}

/// x → a·x + b, with both reduced.
#[derive(Clone, Copy)]
struct Map {
    modulus: Modulus,
    a: u64,
    b: u64,
}

impl Map {
    fn apply(self, x: u64) -> u64 {
        self.modulus.add(self.modulus.mul(self.a, x), self.b)
    }

    fn then(self, next: Self) -> Self {
        let (a, b) = (self.modulus.mul(self.a, next.a), next.apply(self.b));
        Self { a, b, ..self }
    }

    fn repeated(self, times: u64) -> Self {
        let (a, b) = (self.modulus.reduce(1), 0);
        let bits = (0..u64::BITS - times.leading_zeros()).rev();
        bits.fold(Self { a, b, ..self }, |power, bit| match times >> bit & 1 {
            0 => power.then(power),
            _ => power.then(power).then(self),
        })
    }

    /// The multiplier must be coprime to the modulus.
    fn inverse(self) -> Self {
        let a = self.modulus.inverse(self.a).unwrap_or(0);
        let b = self.modulus.sub(0, self.modulus.mul(a, self.b));
        Self { a, b, ..self }
    }
}

/// The coarser view x → (x − centre)^exponent of a permutation, modulo a divisor of its modulus.
/// The centre is a fixed point, or else the exponent is 1, so the view of a map is a map again.
#[derive(Clone, Copy)]
struct Projection {
    modulus: Modulus,
    centre: u64,
    exponent: u64,
    /// A prime that bounds the cycle of any residue that the projections before this one fix.
    longest: u64,
}

impl Projection {
    /// Ever finer views, which together tell apart all residues modulo `permuted`. Modulo a prime
    /// p the map multiplies about its fixed point, if it has one, so the factors of p − 1 go first.
    fn chain(map: Map, permuted: u64) -> Vec<Self> {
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

    fn of_map(self, map: Map) -> Map {
        let modulus = self.modulus;
        let a = modulus.pow(modulus.reduce(map.a), self.exponent);
        let b = self.of(map.apply(self.centre));
        Map { modulus, a, b }
    }
}

/// The least number of times that `map` takes each start to the target.
///
/// M splits into a part where the map is a permutation, and a part where every residue falls to
/// one fixed point within 64 steps. The permutation is solved one projection at a time, as Pohlig
/// and Hellman do, each with the least power of the map that fixes the target in those before it.
fn logarithms(
    map: Map,
    Question { starts, target, .. }: Question<'_>,
    room: u64,
    meter: &mut Meter<'_>,
) -> Result<Vec<Option<u64>>> {
    let mut permuted = map.modulus.get();
    while let shared @ 2.. = gcd(permuted, map.a) {
        permuted /= shared;
    }
    let falling = Modulus::nonzero(map.modulus.get() / permuted);

    meter.hold(START_BYTES * starts.len())?;
    let mut times = try_with_capacity(starts.len())?;
    // Each start that is still on its way: its index, and where it has got to.
    let mut walkers = try_with_capacity(starts.len())?;
    for (index, mut x) in starts.iter().copied().enumerate() {
        let mut taken = 0;
        while x != target && falling.reduce(map.apply(x)) != falling.reduce(x) {
            (x, taken) = (map.apply(x), taken + 1);
        }
        meter.spend(10.0 * taken as f64)?;
        let may_arrive = falling.reduce(x) == falling.reduce(target);
        times.push(may_arrive.then_some(taken));
        walkers.extend((may_arrive && x != target).then_some((index, x)));
    }

    let (mut power, mut exponent) = (map, 1);
    let mut cycle = Cycle::new(room);
    for projection in Projection::chain(map, permuted) {
        let (seen, goal) = (projection.of_map(power), projection.of(target));
        let longest = projection.longest;
        meter.spend(UNIT_NANOS * walkers.len() as f64)?;
        let from = walkers.iter().map(|walker| projection.of(walker.1));
        let mut distances = cycle
            .distances(seen, longest, from, goal, meter)?
            .into_iter();
        walkers.retain_mut(|(index, x)| {
            let distance = distances.next().flatten();
            times[*index] = times[*index].zip(distance).map(|(k, d)| k + exponent * d);
            *x = power.repeated(distance.unwrap_or(0)).apply(*x);
            distance.is_some() && *x != target
        });
        if walkers.is_empty() {
            break;
        }
        // The cycle is shorter than the prime only where the target is near a fixed point.
        let returns = |&length: &u64| seen.repeated(length).apply(goal) == goal;
        let length = match [1, longest].into_iter().find(returns) {
            Some(length) => length,
            None => {
                let round = cycle.distances(seen, longest, once(seen.apply(goal)), goal, meter)?;
                round[0].unwrap_or(0) + 1
            }
        };
        (power, exponent) = (power.repeated(length), exponent * length);
    }
    Ok(times)
}

/// Baby steps and giant steps, which double until they meet. A distance d takes about √d of each.
struct Cycle {
    /// The residues just before the target, each with its distance.
    babies: HashMap<u64, u64>,
    /// The most babies that fit the budget, and the most that the meter has been told of.
    room: u64,
    held: u64,
}

impl Cycle {
    fn new(room: u64) -> Self {
        Self {
            babies: HashMap::default(),
            room: room.max(1),
            held: 0,
        }
    }

    /// How far each start is from `target` under a permutation whose cycle through the target has
    /// at most `longest` residues.
    fn distances(
        &mut self,
        map: Map,
        longest: u64,
        starts: impl Iterator<Item = u64>,
        target: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Option<u64>>> {
        let mut giants = Vec::from_iter(starts.enumerate());
        let mut distances = vec![None; giants.len()];
        let (back, mut baby, mut passed) = (map.inverse(), target, 0u64);
        self.babies.clear();
        while !giants.is_empty() && passed < longest {
            if self.babies.len() as u64 >= self.room.min(NEAR_BABIES) {
                let leaps = (longest - passed) / self.room;
                let nanos = UNIT_NANOS * leaps as f64 * giants.len() as f64;
                meter.foresee(Estimate { nanos, bytes: 0.0 })?;
            }
            let wanted = (2 * self.babies.len()).max(giants.len()) as u64;
            let stride = wanted.min(self.room).min(longest);
            self.reserve(stride, meter)?;
            for distance in self.babies.len() as u64..stride {
                self.babies.insert(baby, distance);
                meter.spend(UNIT_NANOS)?;
                baby = back.apply(baby);
                if baby == target {
                    // The babies are the whole cycle.
                    for (index, x) in giants {
                        distances[index] = self.babies.get(&x).map(|rest| passed + rest);
                    }
                    return Ok(distances);
                }
            }
            // The giants get as much work as the babies.
            let leap = map.repeated(stride);
            for _ in 0..stride.div_ceil(giants.len() as u64) {
                if giants.is_empty() || passed >= longest {
                    break;
                }
                meter.spend(UNIT_NANOS * giants.len() as f64)?;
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

    fn reserve(&mut self, babies: u64, meter: &mut Meter<'_>) -> Result<()> {
        meter.hold((BABY_BYTES * babies.saturating_sub(self.held)) as usize)?;
        self.held = self.held.max(babies);
        let (more, needed) = (babies as usize - self.babies.len(), BABY_BYTES * babies);
        self.babies
            .try_reserve(more)
            .map_err(|_| Error::OutOfMemory { needed })
    }
}
