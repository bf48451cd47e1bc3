//! One map modulo M: how many times it must be taken.
//!
//! For an addition that is a division, and for any other map a discrete logarithm.

use foldhash::HashMap;

use super::answers::Answers;
use super::key::total;
use super::meter::{Meter, UNIT_NANOS};
use super::moves::Move;
use super::plan::Question;
use super::{Reach, Run, Witness};
use crate::job::{Estimate, try_with_capacity};
use crate::modular::{Modulus, gcd};
use crate::{Error, Result, Step};

/// A factor of the modulus with no divisor up to this is not split further.
const LARGEST_DIVISOR: u64 = 1 << 17;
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

    /// The same map modulo a divisor of its modulus.
    fn modulo(self, divisor: u64) -> Self {
        let modulus = Modulus::nonzero(divisor);
        let [a, b] = [self.a, self.b].map(|n| modulus.reduce(n));
        Self { modulus, a, b }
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

/// The least number of times that `map` takes each start to the target.
///
/// M splits into a part where the map is a permutation, and a part where every residue falls to
/// one fixed point within 64 steps. The permutation is solved one factor of its part at a time, as
/// Pohlig and Hellman do: the power of the map that fixes the target modulo the factors so far has
/// a cycle no longer than the next factor.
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
    let mut walkers = try_with_capacity(starts.len() + 1)?;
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

    let (mut power, mut exponent, mut solved) = (map, 1, 1);
    let mut cycle = Cycle::new(room);
    while solved < permuted && !walkers.is_empty() {
        let rest = permuted / solved;
        let factor = (2..=rest.isqrt().min(LARGEST_DIVISOR))
            .find(|&divisor| rest.is_multiple_of(divisor))
            .unwrap_or(rest);
        solved *= factor;
        // The way round from the target gives the cycle's length, which the next factor needs.
        let round = (solved < permuted).then(|| power.apply(target));
        let from = walkers.iter().map(|walker| walker.1).chain(round);
        let mut distances = cycle.distances(power.modulo(solved), factor, from, target, meter)?;
        let length = round.and_then(|_| distances.pop()?).unwrap_or(0) + 1;
        let mut distances = distances.into_iter();
        walkers.retain_mut(|(index, x)| {
            let distance = distances.next().flatten();
            times[*index] = times[*index].zip(distance).map(|(k, d)| k + exponent * d);
            *x = power.repeated(distance.unwrap_or(0)).apply(*x);
            distance.is_some() && *x != target
        });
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
        let mut giants = Vec::from_iter(starts.map(|x| map.modulus.reduce(x)).enumerate());
        let mut distances = vec![None; giants.len()];
        let (back, target) = (map.inverse(), map.modulus.reduce(target));
        let (mut baby, mut passed) = (target, 0u64);
        self.babies.clear();
        while !giants.is_empty() && passed < longest {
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
            // The giants get as much work as the babies, and all the rest if those cannot grow.
            let share = stride.div_ceil(giants.len() as u64);
            let leaps = match stride == self.room {
                true => (longest - passed).div_ceil(stride),
                false => share,
            };
            let leap = map.repeated(stride);
            for leaps_done in 0..leaps {
                if giants.is_empty() || passed >= longest {
                    break;
                }
                if leaps_done == share {
                    let nanos = UNIT_NANOS * (leaps - leaps_done) as f64 * giants.len() as f64;
                    meter.foresee(Estimate { nanos, bytes: 0.0 })?;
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
