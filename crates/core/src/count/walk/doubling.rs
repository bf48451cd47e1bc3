//! Sums the layers over a long range of lengths, by repeatedly squaring what one step does.

use std::mem::take;

use super::graph::Graph;
use super::layer::{Layer, Stepper};
use super::value_set::ValueSet;
use crate::count::matrix::Matrix;
use crate::count::vectors::{add_to, length, multiply_indices, zeros};
use crate::job::{Estimate, Job};
use crate::modular::Modulus;
use crate::numbers::Numbers;
use crate::window::Window;
use crate::{Remedy, Result};

/// Fewer steps than this are taken one by one.
const FEW_STEPS: u64 = 32;
/// The most values of a matrix. Squaring one of this size takes a few seconds.
const MOST_VALUES: usize = 2048;

pub(super) struct Doubling {
    method: Method,
    squarings: f64,
}

enum Method {
    /// A matrix on these values, which are in increasing order.
    Matrix(Vec<i128>),
    /// Cyclic convolutions, for steps that share this multiplier.
    Cyclic(Modulus, u64),
}

/// A count for each value, and whether the value is reached, which a modular count does not tell.
struct Vector<V> {
    counts: Vec<V>,
    reached: Vec<bool>,
}

/// What some number of steps do.
enum Power<V> {
    /// The ways from each value to each other, and whether there are any.
    Matrix {
        ways: Matrix<V>,
        reaches: Matrix<bool>,
    },
    /// They take x to `multiplier` · x + c, where `from_zero` has the ways for each c.
    Cyclic {
        modulus: Modulus,
        multiplier: u64,
        from_zero: Vec<V>,
    },
}

impl Doubling {
    /// The quicker method for up to `most` steps from `starts`, if either applies.
    pub fn plan<N: Numbers>(
        numbers: &N,
        job: &mut Job,
        stepper: &Stepper<N::Value>,
        most: u64,
        starts: &Layer<N::Value>,
        live: &ValueSet,
    ) -> Result<Option<Self>> {
        if most < FEW_STEPS {
            return Ok(None);
        }
        // With more values than steps, one square costs more than all the steps.
        let most_values = MOST_VALUES.min(length(most.into()));
        let limits = (most_values, most_values * most_values);
        let mut graph = Graph::explore(job, stepper, starts, live, limits)?;
        graph.values.sort_unstable();
        let matrix =
            (graph.is_complete && graph.is_in_range).then_some(Method::Matrix(graph.values));
        let cyclic = stepper.shared_multiplier.map(|(m, a)| Method::Cyclic(m, a));

        let squarings = (most as f64).log2();
        let plans = cyclic
            .into_iter()
            .chain(matrix)
            .map(|method| Self { method, squarings });
        let nanos = |plan: &Self| plan.estimate(numbers, 0.0).nanos;
        Ok(plans.min_by(|a, b| nanos(a).total_cmp(&nanos(b))))
    }

    /// The cost, if exact counts would end with so many bits.
    pub fn estimate<N: Numbers>(&self, numbers: &N, bits: f64) -> Estimate {
        let square = |bits| match &self.method {
            Method::Matrix(values) => {
                let len = values.len() as f64;
                Estimate {
                    nanos: len * len * (len + 30.0) * numbers.price(bits).mul,
                    bytes: 3.0 * len * len * (1.0 + numbers.bytes(bits)),
                }
            }
            Method::Cyclic(modulus, _) => {
                let len = length(modulus.get().min(1 << 48).into());
                let held = Estimate::memory(len as f64 * (64.0 + 6.0 * numbers.bytes(bits)));
                numbers.convolve_estimate(len, len, len, bits).repeated(4.0) + held
            }
        };
        square(0.0)
            .repeated(self.squarings)
            .then(square(bits / 2.0))
    }

    /// The sum of the layers after `least` to `most` steps from `layer`.
    pub fn run<N: Numbers>(
        &self,
        numbers: &mut N,
        job: &mut Job,
        stepper: &Stepper<N::Value>,
        (least, most): (u64, u64),
        layer: Layer<N::Value>,
    ) -> Result<Layer<N::Value>> {
        let (values, mut power) = self.one_step(numbers, job, stepper)?;
        // At bit i, `power` is 2^i steps, and `block` is the sum of 2^i consecutive layers.
        let lengths = u128::from(most - least) + 1;
        let mut block = Vector::new(&values, layer)?;
        let mut total = Vector::new(&values, Vec::new())?;
        let top = lengths.max(least.into()).ilog2();
        for bit in 0..=top {
            if u128::from(least) >> bit & 1 == 1 {
                block = power.apply(numbers, job, &block)?;
                total = power.apply(numbers, job, &total)?;
            }
            if lengths >> bit & 1 == 1 {
                total = power.apply(numbers, job, &total)?.plus(numbers, &block);
            }
            if lengths >> bit > 1 {
                block = power.apply(numbers, job, &block)?.plus(numbers, &block);
            }
            if bit < top {
                let before = numbers.bits(power.counts());
                power = power.squared(numbers, job)?;
                // Exact counts that have just doubled in length will go on doubling.
                let bits = numbers.bits(power.counts());
                if numbers.is_exact() && bits > f64::max(256.0, 1.9 * before) {
                    let rest = self.estimate(numbers, bits * f64::from(top - bit).exp2());
                    job.check(rest)
                        .map_err(|error| error.with_remedy(Remedy::ModularAnswer))?;
                }
            }
        }
        let ends = values.into_iter().zip(total.counts).zip(total.reached);
        Ok(ends
            .filter_map(|(end, is_reached)| is_reached.then_some(end))
            .collect())
    }

    /// The values that a vector stands for, and what one step does to them.
    fn one_step<N: Numbers>(
        &self,
        numbers: &N,
        job: &mut Job,
        stepper: &Stepper<N::Value>,
    ) -> Result<(Vec<i128>, Power<N::Value>)> {
        let mut step_from = |start, values: &[i128], live: &ValueSet| {
            Vector::new(
                values,
                stepper.step(numbers, job, &[(start, numbers.one())], live)?,
            )
        };
        match self.method {
            Method::Matrix(ref values) => {
                let live = values.iter().copied().map(Window::point).collect();
                let rows = values.iter().map(|&value| step_from(value, values, &live));
                let mut rows = rows.collect::<Result<Vec<_>>>()?;
                let ways = Matrix::from_rows(rows.len(), |i| Ok(take(&mut rows[i].counts)))?;
                let reaches = Matrix::from_rows(rows.len(), |i| Ok(take(&mut rows[i].reached)))?;
                Ok((values.clone(), Power::Matrix { ways, reaches }))
            }
            Method::Cyclic(modulus, multiplier) => {
                let last = i128::from(modulus.get() - 1);
                let residues = Vec::from_iter(0..=last);
                let live = ValueSet::from_iter([Window::new(0, last)]);
                let from_zero = step_from(0, &residues, &live)?.counts;
                Ok((
                    residues,
                    Power::Cyclic {
                        modulus,
                        multiplier,
                        from_zero,
                    },
                ))
            }
        }
    }
}

impl<V: Clone + Default> Vector<V> {
    /// The entries of `layer` for `values`. Any others are dropped.
    fn new(values: &[i128], layer: Layer<V>) -> Result<Self> {
        let len = values.len() as u128;
        let (mut counts, mut reached) = (zeros(len)?, zeros(len)?);
        for (value, count) in layer {
            if let Ok(index) = values.binary_search(&value) {
                (counts[index], reached[index]) = (count, true);
            }
        }
        Ok(Self { counts, reached })
    }

    fn plus<N: Numbers<Value = V>>(mut self, numbers: &N, other: &Self) -> Self {
        add_to(numbers, &mut self.counts, &other.counts);
        (self.reached.iter_mut().zip(&other.reached)).for_each(|(own, other)| *own |= other);
        self
    }
}

impl<V: Clone + Default> Power<V> {
    fn counts(&self) -> &[V] {
        match self {
            Self::Matrix { ways, .. } => ways.entries(),
            Self::Cyclic { from_zero, .. } => from_zero,
        }
    }

    fn apply<N: Numbers<Value = V>>(
        &self,
        numbers: &mut N,
        job: &mut Job,
        vector: &Vector<V>,
    ) -> Result<Vector<V>> {
        let counts = self.apply_to_counts(numbers, job, &vector.counts)?;
        let reached = match self {
            Self::Matrix { reaches, .. } => reaches.apply(&vector.reached, boolean_dot),
            // Every residue has a row in the answer, whether or not it is reached.
            Self::Cyclic { .. } => vec![true; counts.len()],
        };
        Ok(Vector { counts, reached })
    }

    fn apply_to_counts<N: Numbers<Value = V>>(
        &self,
        numbers: &mut N,
        job: &mut Job,
        counts: &[V],
    ) -> Result<Vec<V>> {
        let len = counts.len();
        match self {
            Self::Matrix { ways, .. } => {
                job.advance(numbers.price(2.0 * numbers.bits(counts)).mul * (len * len) as f64)?;
                job.check(Estimate::default())?;
                Ok(ways.apply(counts, |a, b| numbers.dot(a, b)))
            }
            Self::Cyclic {
                multiplier,
                from_zero,
                ..
            } => {
                let moved = multiply_indices(numbers, counts, *multiplier, len)?;
                let mut product = numbers.convolve(job, &moved, from_zero, len)?;
                product.resize(len, V::default());
                Ok(product)
            }
        }
    }

    fn squared<N: Numbers<Value = V>>(&self, numbers: &mut N, job: &mut Job) -> Result<Self> {
        Ok(match self {
            Self::Matrix { ways, reaches } => Self::Matrix {
                ways: ways.squared(|row| self.apply_to_counts(numbers, job, row))?,
                reaches: reaches.squared(|row| Ok(reaches.apply(row, boolean_dot)))?,
            },
            Self::Cyclic {
                modulus,
                multiplier,
                from_zero,
            } => Self::Cyclic {
                modulus: *modulus,
                multiplier: modulus.mul(*multiplier, *multiplier),
                from_zero: self.apply_to_counts(numbers, job, from_zero)?,
            },
        })
    }
}

/// Whether both are true at some index. It never stops early, so that it can be vectorised.
fn boolean_dot(a: &[bool], b: &[bool]) -> bool {
    a.iter().zip(b).fold(false, |any, (a, b)| any | (a & b))
}
