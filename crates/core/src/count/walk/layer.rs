//! Takes one step from a sorted list of values.

use dashu_int::UBig;

use super::value_set::ValueSet;
use crate::count::given::total_ways;
use crate::job::{Estimate, Job};
use crate::modular::Modulus;
use crate::numbers::Numbers;
use crate::step::map_count;
use crate::window::{Window, checked};
use crate::{Result, Step};

/// The nanoseconds to make, sort and read a mark, beside the arithmetic.
const MARK_NANOS: f64 = 25.0;

/// Each value that is reached, in increasing order, with its count. A modular count may be 0.
pub(super) type Layer<V> = Vec<(i128, V)>;

/// The steps of a stage, ready to be taken.
pub(super) struct Stepper<V> {
    modulus: Option<Modulus>,
    /// Each step with its ways, or `None` for one way. With a modulus, no range is longer than it.
    steps: Vec<(Step, Option<V>)>,
    /// The ways to take one step.
    total: UBig,
    /// The modulus and the multiplier, if there is a modulus and all the steps share a multiplier.
    pub shared_multiplier: Option<(Modulus, u64)>,
}

/// One end of the window to which `step` takes entry `from` of a layer.
struct Mark {
    value: i128,
    from: usize,
    step: u32,
    kind: Kind,
}

enum Kind {
    Only,
    First,
    PastLast,
}

impl<V: Clone + Default> Stepper<V> {
    pub fn new<N: Numbers<Value = V>>(
        numbers: &N,
        modulus: Option<Modulus>,
        given: &[Step],
    ) -> Result<Self> {
        let ways = |ways: UBig| (!ways.is_one()).then(|| numbers.integer(&ways));
        let mut steps = Vec::new();
        for step in given {
            let Some(modulus) = modulus else {
                steps.push((*step, ways(step.ways().into())));
                continue;
            };
            let m = u128::from(modulus.get());
            let (laps, rest) = (map_count(step) / m, (map_count(step) % m) as i128);
            // Each whole lap of the modulus reaches every residue once, wherever it starts.
            if laps > 0 {
                steps.push((
                    Step::range(0, 0..=m as i128 - 1)?,
                    ways(UBig::from(laps) * step.ways()),
                ));
            }
            if rest > 0 {
                let multiplier = modulus.reduce_signed(step.multiplier()).into();
                // The range starts below 0, so that its end is still a valid constant.
                let first =
                    i128::from(modulus.reduce_signed(*step.constants().start())) - m as i128;
                steps.push((
                    Step::range(multiplier, first..=first + rest - 1)?,
                    ways(step.ways().into()),
                ));
            }
        }
        Ok(Self {
            modulus,
            steps,
            total: total_ways(given),
            shared_multiplier: modulus.and_then(|modulus| shared_multiplier(modulus, given)),
        })
    }

    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// The values to which a step takes `value`. The second window is the part that wraps round.
    pub fn images(&self, step: usize, value: i128) -> [Window; 2] {
        let step = &self.steps[step].0;
        let Some(modulus) = self.modulus else {
            return [Window::point(value).image(step), Window::EMPTY];
        };
        let product = modulus.mul(step.multiplier() as u64, value as u64);
        let low =
            i128::from(modulus.add(product, modulus.reduce_signed(*step.constants().start())));
        let (high, m) = (low + map_count(step) as i128 - 1, i128::from(modulus.get()));
        [Window::new(low, high.min(m - 1)), Window::new(0, high - m)]
    }

    /// Whether some step, taken again and again from `value`, gives ever new values that are `live`.
    pub fn diverges(&self, value: i128, live: &ValueSet) -> bool {
        let is_live = |ray: Window| live.parts(ray).next() == Some(ray);
        let up = is_live(Window::new(value, i128::MAX));
        let down = is_live(Window::new(-i128::MAX, value));
        self.steps.iter().any(|(step, _)| {
            let image = Window::point(value).image(step);
            step.multiplier() > 0 && (up && image.high > value || down && image.low < value)
        })
    }

    /// Adds `count` times the ways of `step` to `sum`.
    pub fn add_ways<N: Numbers<Value = V>>(
        &self,
        numbers: &N,
        step: usize,
        count: &V,
        sum: &mut V,
    ) {
        match &self.steps[step].1 {
            Some(ways) => numbers.add(sum, &numbers.mul(count, ways)),
            None => numbers.add(sum, count),
        }
    }

    /// The cost of a step from so many values, apart from writing the next layer.
    pub fn estimate<N: Numbers<Value = V>>(
        &self,
        numbers: &N,
        values: usize,
        bits: f64,
    ) -> Estimate {
        let ends = self
            .steps
            .iter()
            .map(|(step, _)| map_count(step).min(2) as f64);
        let marks = values as f64 * ends.sum::<f64>();
        Estimate {
            nanos: 100.0 + marks * (MARK_NANOS + numbers.price(bits).add),
            bytes: 3.0 * marks * size_of::<Mark>() as f64
                + values as f64 * (32.0 + numbers.bytes(bits)),
        }
    }

    /// The `live` part of the next layer. A range costs as little as two maps: its ends are marked,
    /// and a running sum fills the values between them.
    pub fn step<N: Numbers<Value = V>>(
        &self,
        numbers: &N,
        job: &mut Job,
        layer: &[(i128, V)],
        live: &ValueSet,
    ) -> Result<Layer<V>> {
        let bits = numbers.bits(layer.iter().map(|(_, count)| count));
        let estimate = self.estimate(numbers, layer.len(), bits);
        job.check(estimate)?;
        let marks = self.marks(layer, live.hull())?;
        let each = Estimate {
            nanos: numbers.price(bits).add,
            bytes: 64.0 + numbers.bytes(bits),
        };

        let (mut next, mut running, mut open_ranges) = (Vec::new(), V::default(), 0usize);
        let mut groups = marks.chunk_by(|a, b| a.value == b.value).peekable();
        while let Some(group) = groups.next() {
            let (value, mut alone) = (group[0].value, None);
            for mark in group {
                let (step, count) = (mark.step as usize, &layer[mark.from].1);
                match mark.kind {
                    Kind::Only => {
                        self.add_ways(numbers, step, count, alone.get_or_insert_default())
                    }
                    Kind::First => {
                        self.add_ways(numbers, step, count, &mut running);
                        open_ranges += 1;
                    }
                    Kind::PastLast => {
                        let mut ended = V::default();
                        self.add_ways(numbers, step, count, &mut ended);
                        numbers.sub(&mut running, &ended);
                        open_ranges -= 1;
                    }
                }
            }
            let last = match groups.peek() {
                Some(following) if open_ranges > 0 => following[0].value - 1,
                _ if alone.is_some() => value,
                _ => continue,
            };
            for part in live.parts(Window::new(value, last)) {
                if part.len() > 1 || next.len() == next.capacity() {
                    job.check(
                        estimate
                            + Estimate::memory(
                                each.bytes * (next.len() as f64 + part.len() as f64),
                            ),
                    )?;
                }
                for reached in part.low..=part.high {
                    let mut count = alone.take_if(|_| reached == value).unwrap_or_default();
                    numbers.add(&mut count, &running);
                    numbers.normalize(&mut count, &self.total);
                    next.push((reached, count));
                }
            }
        }
        job.advance(estimate.nanos + each.nanos * next.len() as f64)?;
        Ok(next)
    }

    /// The marks for every value and step, sorted by value.
    fn marks(&self, layer: &[(i128, V)], bounds: Window) -> Result<Vec<Mark>> {
        let mut marks = Vec::with_capacity(layer.len() * self.len());
        for step in 0..self.len() {
            for (from, &(value, _)) in layer.iter().enumerate() {
                let mut mark = |value, kind| {
                    marks.push(Mark {
                        value,
                        from,
                        step: step as u32,
                        kind,
                    })
                };
                for image in self
                    .images(step, value)
                    .map(|image| image.intersect(bounds))
                {
                    match image.len() {
                        0 => {}
                        1 => mark(checked(image.low)?, Kind::Only),
                        _ => {
                            mark(checked(image.low)?, Kind::First);
                            mark(checked(image.high)? + 1, Kind::PastLast);
                        }
                    }
                }
            }
        }
        // Each step's marks are nearly in order, and the stable sort merges such runs.
        marks.sort_by_key(|mark| mark.value);
        Ok(marks)
    }
}

fn shared_multiplier(modulus: Modulus, steps: &[Step]) -> Option<(Modulus, u64)> {
    let multiplier = |step: &Step| modulus.reduce_signed(step.multiplier());
    let first = multiplier(steps.first()?);
    let is_shared = steps.iter().all(|step| multiplier(step) == first);
    is_shared.then_some((modulus, first))
}
