//! The methods that keep a count for every index in use.

use std::borrow::Cow;

use super::method::{Choice, Method};
use super::stage::{Run, Space, Stage};
use crate::Result;
use crate::count::matrix::Matrix;
use crate::count::vectors::{length, multiply_indices, take_sums, zeros};
use crate::job::Job;
use crate::modular::Modulus;
use crate::numbers::{Numbers, Price};

/// Runs a dense plan. The plan is within the budgets, so every length fits in memory.
pub(crate) struct Dense<'a, N> {
    pub numbers: &'a mut N,
    pub job: &'a mut Job,
    pub space: Space,
    /// The price of arithmetic in the current stage, by which progress is counted.
    pub price: Price,
}

impl<N: Numbers> Dense<'_, N> {
    /// The counts from index 0 on, after all the stages. More than `group` of them are done by
    /// halves, which keeps most of the work on short lists or small numbers.
    pub fn run(
        &mut self,
        stages: &[Stage],
        choices: &[Choice],
        group: usize,
    ) -> Result<Vec<N::Value>> {
        if stages.len() <= group {
            return self.in_turn(stages, choices);
        }
        let half = stages.len() / 2;
        let counts = self.run(&stages[..half], &choices[..half], group)?;
        let from_zero = self.run(&stages[half..], &choices[half..], group)?;
        let later = stages[half..].iter().map(|stage| (stage, stage.times));
        self.compose(&counts, later, &from_zero)
    }

    fn in_turn(&mut self, stages: &[Stage], choices: &[Choice]) -> Result<Vec<N::Value>> {
        let mut counts = vec![self.numbers.one()];
        for (position, (stage, choice)) in stages.iter().zip(choices).enumerate() {
            self.price = choice.price;
            let from_zero = match choice.method {
                Method::Steps => {
                    for _ in 0..stage.times {
                        counts = self.step(&counts, stage)?;
                    }
                    continue;
                }
                Method::Matrix => {
                    counts = self.matrix_power(counts, stage)?;
                    continue;
                }
                Method::Power => self.power(stage)?,
                Method::Doubling => self.doubling(stage)?,
            };
            counts = match position {
                0 => from_zero,
                _ => self.compose(&counts, [(stage, stage.times)], &from_zero)?,
            };
        }
        Ok(counts)
    }

    /// Takes one step. A range of maps costs as little as one map, since it changes the differences
    /// between neighbouring counts only at its two ends.
    fn step(&mut self, counts: &[N::Value], stage: &Stage) -> Result<Vec<N::Value>> {
        let mut next = zeros(self.space.after(counts.len() as u128, stage, 1))?;
        if stage.has_ranges {
            for run in stage.runs().filter(|run| run.count > 1) {
                self.mark_range(counts, run, &mut next)?;
            }
            take_sums(self.numbers, &mut next, 1);
        }
        for run in stage.runs().filter(|run| run.count == 1) {
            self.scatter(counts, run, |numbers, index, count| {
                numbers.add(&mut next[index], count)
            })?;
        }
        next.iter_mut()
            .for_each(|count| self.numbers.normalize(count, &stage.total));
        Ok(next)
    }

    /// Adds what a range of maps gives to `marks`, the differences between neighbouring counts.
    fn mark_range(&mut self, counts: &[N::Value], run: Run, marks: &mut [N::Value]) -> Result<()> {
        let Space { len, wraps } = self.space;
        let (laps, rest) = if wraps && run.count >= len {
            (run.count / len, (run.count % len) as usize)
        } else {
            (0, run.count as usize)
        };
        let mut total = N::Value::default();
        self.scatter(counts, run, |numbers, index, count| {
            numbers.add(&mut marks[index], count);
            let end = index + rest;
            if end < marks.len() {
                numbers.sub(&mut marks[end], count);
            } else if wraps && end > marks.len() {
                numbers.add(&mut marks[0], count);
                numbers.sub(&mut marks[end - marks.len()], count);
            }
            if laps > 0 {
                numbers.add(&mut total, count);
            }
        })?;
        let everywhere = self
            .numbers
            .mul(&total, &self.numbers.integer(&laps.into()));
        self.numbers.add(&mut marks[0], &everywhere);
        Ok(())
    }

    /// Calls `receive` with the index to which the run's first map takes each count, and with that
    /// count times the run's ways.
    fn scatter(
        &mut self,
        counts: &[N::Value],
        run: Run,
        mut receive: impl FnMut(&N, usize, &N::Value),
    ) -> Result<()> {
        let numbers = &*self.numbers;
        let (zero, ways) = (N::Value::default(), numbers.integer(&run.ways.into()));
        let (len, multiplier) = (length(self.space.len), run.multiplier as usize);
        let mut index = run.first as usize;
        for count in counts {
            match run.ways {
                _ if *count == zero => {}
                1 => receive(numbers, index, count),
                _ => receive(numbers, index, &numbers.mul(count, &ways)),
            }
            index += multiplier;
            if !self.space.wraps && index >= len {
                break;
            }
            index = index.min(index.wrapping_sub(len));
        }
        self.job.advance(self.price.add * counts.len() as f64)
    }

    /// Applies `steps`, which are stages with one multiplier each and how often each is taken.
    /// `from_zero` holds the counts that they give from index 0. They take x to a·x + c, where a is
    /// the product of the multipliers and c is counted by `from_zero`, so this is one convolution.
    fn compose<'s>(
        &mut self,
        counts: &[N::Value],
        steps: impl IntoIterator<Item = (&'s Stage<'s>, u64)>,
        from_zero: &[N::Value],
    ) -> Result<Vec<N::Value>> {
        let modulus = Modulus::new(self.space.len as u64)?;
        let mut multiplier = 1;
        for (stage, times) in steps {
            if let Some(factor) = stage.multiplier.filter(|&factor| factor != 1) {
                multiplier = modulus.mul(modulus.pow(factor, times), multiplier);
            }
        }
        let mut counts = Cow::Borrowed(counts);
        if multiplier != 1 {
            let len = length(self.space.len);
            self.job.advance(self.price.add * counts.len() as f64)?;
            counts = Cow::Owned(multiply_indices(self.numbers, &counts, multiplier, len)?);
        }
        let len = self
            .space
            .product_len(counts.len() as u128, from_zero.len() as u128);
        let mut product = self
            .numbers
            .convolve(self.job, &counts, from_zero, length(len))?;
        product.truncate(length(self.space.len));
        Ok(product)
    }

    /// The counts that a stage with one multiplier gives from index 0, by repeated doubling.
    fn doubling(&mut self, stage: &Stage) -> Result<Vec<N::Value>> {
        let once = self.step(&[self.numbers.one()], stage)?;
        let mut counts = once.clone();
        for bit in (0..stage.times.ilog2()).rev() {
            counts = self.compose(&counts, [(stage, stage.times >> (bit + 1))], &counts)?;
            if stage.times >> bit & 1 == 1 {
                counts = if stage.run_count <= Method::FEW_RUNS {
                    self.step(&counts, stage)?
                } else {
                    self.compose(&counts, [(stage, 1)], &once)?
                };
            }
        }
        Ok(counts)
    }

    /// The counts that a stage of additions gives from index 0, as a power of a polynomial.
    fn power(&mut self, stage: &Stage) -> Result<Vec<N::Value>> {
        let once = match self.numbers.tally_as_counts(stage.tally) {
            Some(tally) if !tally.is_empty() => Cow::Borrowed(tally),
            _ => Cow::Owned(self.step(&[self.numbers.one()], stage)?),
        };
        let len = length(self.space.after(1, stage, stage.times));
        let power = self.numbers.power(self.job, &once, stage.times, len);
        power.unwrap_or_else(|| self.doubling(stage))
    }

    fn matrix_power(&mut self, mut counts: Vec<N::Value>, stage: &Stage) -> Result<Vec<N::Value>> {
        let mut power = Matrix::from_rows(length(self.space.len), |index| {
            let mut unit = zeros(index as u128)?;
            unit.push(self.numbers.one());
            self.step(&unit, stage)
        })?;
        for bit in 0..=stage.times.ilog2() {
            if stage.times >> bit & 1 == 1 {
                counts = self.times_matrix(&counts, &power)?;
            }
            if stage.times >> bit > 1 {
                power = power.squared(|row| self.times_matrix(row, &power))?;
            }
        }
        Ok(counts)
    }

    fn times_matrix(
        &mut self,
        row: &[N::Value],
        matrix: &Matrix<N::Value>,
    ) -> Result<Vec<N::Value>> {
        self.job
            .advance(self.price.mul * matrix.entries().len() as f64)?;
        Ok(matrix.apply(row, |a, b| self.numbers.dot(a, b)))
    }
}
