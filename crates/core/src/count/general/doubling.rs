//! Very many steps, by squaring what one step does.

use super::graph::Graph;
use super::layer::{Layer, Stepper};
use super::live::{Leg, Values};
use super::sheet::Sheet;
use crate::count::numbers::Numbers;
use crate::count::series::{Series, add_to, zeros};
use crate::count::stage::length;
use crate::job::Estimate;
use crate::modular::Modulus;
use crate::window::Window;
use crate::{Remedy, Result};

/// Fewer steps than this are taken one by one.
const FEW_STEPS: u64 = 32;
/// The most values of a matrix, whose square takes a few seconds.
const MOST_VALUES: usize = 2048;

pub(super) struct Doubling {
    /// The values of a matrix in increasing order, or `None` for convolutions round the modulus.
    values: Option<Vec<i128>>,
    len: usize,
    squares: f64,
}

/// A count for each value, and whether it is reached: modulo a number the count does not tell.
#[derive(Clone)]
struct Vector<V> {
    counts: Vec<V>,
    reached: Vec<bool>,
}

/// What some number of steps do.
enum Power<V> {
    /// Column j has the ways from each value to value j.
    Matrix(Vec<Vector<V>>),
    /// They take x to `multiplier` · x plus what they make of 0.
    Cyclic {
        modulus: Modulus,
        multiplier: u64,
        from_zero: Vector<V>,
    },
}

impl Doubling {
    /// The quicker kind for a leg of `most` steps from `starts`, if either applies.
    pub fn plan<N: Numbers>(
        Series { numbers, job }: &mut Series<N>,
        stepper: &Stepper<N::Value>,
        leg: &Leg,
        most: u64,
        starts: &Layer<N::Value>,
        live: &Values,
        sheet: &Sheet,
    ) -> Result<Option<Self>> {
        if most < FEW_STEPS {
            return Ok(None);
        }
        let squares = (most as f64).log2();
        let cyclic = shared_multiplier(leg, sheet).map(|(modulus, _)| Self {
            values: None,
            len: length(modulus.get().min(1 << 48).into()),
            squares,
        });
        // With more values than steps, one square costs more than all the steps.
        let most_values = MOST_VALUES.min(length(most.into()));
        let room = (most_values, most_values * most_values);
        let mut graph = Graph::explore(job, stepper, starts, live, room)?;
        graph.values.sort_unstable();
        let is_closed = graph.is_complete && graph.is_in_range;
        let matrix = is_closed.then_some(Self {
            len: graph.values.len(),
            values: Some(graph.values),
            squares,
        });
        let nanos = |plan: &Self| plan.estimate(*numbers, 0.0).nanos;
        Ok(cyclic
            .into_iter()
            .chain(matrix)
            .min_by(|a, b| nanos(a).total_cmp(&nanos(b))))
    }

    /// What it costs where exact counts end with so many bits.
    pub fn estimate<N: Numbers>(&self, numbers: &N, bits: f64) -> Estimate {
        let square = |bits| {
            let len = self.len as f64;
            if self.values.is_some() {
                return Estimate {
                    nanos: len * len * (len + 30.0) * numbers.price(bits).mul,
                    bytes: 3.0 * len * len * (1.0 + numbers.bytes(bits)),
                };
            }
            let product = numbers.convolve_estimate(self.len, self.len, self.len, bits);
            product.repeated(4.0) + Estimate::memory(len * (64.0 + 6.0 * numbers.bytes(bits)))
        };
        square(0.0).repeated(self.squares).then(square(bits / 2.0))
    }

    /// The sum of the layers after `least` to `most` steps from `layer`.
    pub fn run<N: Numbers>(
        &self,
        series: &mut Series<N>,
        stepper: &Stepper<N::Value>,
        leg: &Leg,
        (least, most): (u64, u64),
        layer: Layer<N::Value>,
        sheet: &Sheet,
    ) -> Result<Layer<N::Value>> {
        let cyclic = shared_multiplier(leg, sheet).filter(|_| self.values.is_none());
        let values = self
            .values
            .clone()
            .unwrap_or_else(|| (0..=sheet.bounds.high).collect());
        let live: Values = match cyclic {
            Some(_) => [sheet.bounds].into_iter().collect(),
            None => values.iter().copied().map(Window::point).collect(),
        };
        let mut step_from = |value| {
            let start = [(value, series.numbers.whole())];
            Vector::new(
                &values,
                stepper.step(series.numbers, series.job, &start, &live)?,
            )
        };
        let mut power = match cyclic {
            Some((modulus, multiplier)) => Power::Cyclic {
                modulus,
                multiplier,
                from_zero: step_from(0)?,
            },
            None => Power::Matrix(transposed(
                &values
                    .iter()
                    .copied()
                    .map(step_from)
                    .collect::<Result<Vec<_>>>()?,
            )),
        };

        // At bit i the power is 2^i steps, and the block is the sum of 2^i layers in a row.
        let lengths = u128::from(most - least) + 1;
        let mut block = Vector::new(&values, layer)?;
        let mut total = Vector::new(&values, Vec::new())?;
        let top = lengths.max(least.into()).ilog2();
        for bit in 0..=top {
            if u128::from(least) >> bit & 1 == 1 {
                block = power.apply(series, &block)?;
                total = power.apply(series, &total)?;
            }
            if lengths >> bit & 1 == 1 {
                total = power.apply(series, &total)?.plus(series.numbers, &block);
            }
            if lengths >> bit > 1 {
                block = power.apply(series, &block)?.plus(series.numbers, &block);
            }
            if bit < top {
                let before = power.bits(series.numbers);
                power = power.squared(series)?;
                // Exact counts that have just doubled in length will go on doubling.
                let bits = power.bits(series.numbers);
                if series.numbers.is_exact() && bits > f64::max(256.0, 1.9 * before) {
                    let rest = self.estimate(series.numbers, bits * f64::from(top - bit).exp2());
                    series
                        .job
                        .check(rest)
                        .map_err(|error| error.with_remedy(Remedy::ModularAnswer))?;
                }
            }
        }
        let ends = values.into_iter().zip(total.counts).zip(total.reached);
        Ok(ends
            .filter_map(|(end, is_reached)| is_reached.then_some(end))
            .collect())
    }
}

fn shared_multiplier(leg: &Leg, sheet: &Sheet) -> Option<(Modulus, u64)> {
    let modulus = sheet.modulus?;
    let mut multipliers = leg
        .steps
        .iter()
        .map(|step| modulus.reduce_signed(step.multiplier()));
    let first = multipliers.next()?;
    multipliers
        .all(|other| other == first)
        .then_some((modulus, first))
}

fn transposed<V: Clone>(lines: &[Vector<V>]) -> Vec<Vector<V>> {
    let across = |place: usize| Vector {
        counts: lines
            .iter()
            .map(|line| line.counts[place].clone())
            .collect(),
        reached: lines.iter().map(|line| line.reached[place]).collect(),
    };
    (0..lines.len()).map(across).collect()
}

impl<V: Clone + Default> Vector<V> {
    /// What `layer` has for `values`.
    fn new(values: &[i128], layer: Layer<V>) -> Result<Self> {
        let len = values.len() as u128;
        let mut vector = Self {
            counts: zeros(len)?,
            reached: zeros(len)?,
        };
        for (value, count) in layer {
            if let Ok(place) = values.binary_search(&value) {
                (vector.counts[place], vector.reached[place]) = (count, true);
            }
        }
        Ok(vector)
    }

    fn plus<N: Numbers<Value = V>>(mut self, numbers: &N, other: &Self) -> Self {
        add_to(numbers, &mut self.counts, &other.counts);
        (self.reached.iter_mut().zip(&other.reached)).for_each(|(own, other)| *own |= other);
        self
    }

    /// Its dot product with each of `lines`.
    fn times<N: Numbers<Value = V>>(
        &self,
        Series { numbers, job }: &mut Series<N>,
        lines: &[Self],
    ) -> Result<Self> {
        let price = numbers.price(2.0 * numbers.bits(&self.counts)).mul;
        job.advance(price * (lines.len() * lines.len()) as f64)?;
        job.check(Estimate::default())?;
        let meets = |line: &Self| {
            line.reached
                .iter()
                .zip(&self.reached)
                .fold(false, |any, (a, b)| any | (a & b))
        };
        Ok(Self {
            counts: lines
                .iter()
                .map(|line| numbers.dot(&self.counts, &line.counts))
                .collect(),
            reached: lines.iter().map(meets).collect(),
        })
    }
}

impl<V: Clone + Default> Power<V> {
    fn apply<N: Numbers<Value = V>>(
        &self,
        series: &mut Series<N>,
        vector: &Vector<V>,
    ) -> Result<Vector<V>> {
        let (modulus, multiplier, from_zero) = match self {
            Self::Matrix(columns) => return vector.times(series, columns),
            Self::Cyclic {
                modulus,
                multiplier,
                from_zero,
            } => (modulus, multiplier, from_zero),
        };
        let len = vector.counts.len();
        let mut moved: Vec<V> = zeros(len as u128)?;
        for (residue, count) in (0..).zip(&vector.counts) {
            series.numbers.add(
                &mut moved[modulus.mul(residue, *multiplier) as usize],
                count,
            );
        }
        let mut counts = series
            .numbers
            .convolve(series.job, &moved, &from_zero.counts, len)?;
        counts.resize(len, V::default());
        // Every residue has a row anyway.
        Ok(Vector {
            counts,
            reached: vec![true; len],
        })
    }

    fn squared<N: Numbers<Value = V>>(&self, series: &mut Series<N>) -> Result<Self> {
        Ok(match *self {
            Self::Matrix(ref columns) => {
                let rows = transposed(columns);
                Self::Matrix(
                    columns
                        .iter()
                        .map(|column| column.times(series, &rows))
                        .collect::<Result<_>>()?,
                )
            }
            Self::Cyclic {
                modulus,
                multiplier,
                ref from_zero,
            } => Self::Cyclic {
                modulus,
                multiplier: modulus.mul(multiplier, multiplier),
                from_zero: self.apply(series, from_zero)?,
            },
        })
    }

    fn bits<N: Numbers<Value = V>>(&self, numbers: &N) -> f64 {
        match self {
            Self::Matrix(columns) => numbers.bits(columns.iter().flat_map(|column| &column.counts)),
            Self::Cyclic { from_zero, .. } => numbers.bits(&from_zero.counts),
        }
    }
}
