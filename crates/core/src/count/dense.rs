//! The methods that keep a count for every index in use.

use std::borrow::Cow;

use super::method::{Choice, Method};
use super::numbers::{Numbers, Price};
use super::stage::{Run, Space, Stage, length};
use crate::Result;
use crate::job::Job;
use crate::memory::{try_filled, try_with_capacity};
use crate::modular::Modulus;

/// A plan being carried out. Its estimate has passed, so the lengths fit in memory.
pub(super) struct Dense<'a, N> {
    pub numbers: &'a mut N,
    pub job: &'a mut Job,
    pub space: Space,
    /// The current stage's, for progress.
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
        self.follow(&counts, later, &from_zero)
    }

    fn in_turn(&mut self, stages: &[Stage], choices: &[Choice]) -> Result<Vec<N::Value>> {
        let mut counts = vec![self.numbers.whole()];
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
                _ => self.follow(&counts, [(stage, stage.times)], &from_zero)?,
            };
        }
        Ok(counts)
    }

    fn zeros(len: u128) -> Result<Vec<N::Value>> {
        try_filled(N::Value::default(), length(len))
    }

    /// One step. A range costs as little as one map: its ends are marked, and then summed over.
    fn step(&mut self, counts: &[N::Value], stage: &Stage) -> Result<Vec<N::Value>> {
        let mut next = Self::zeros(self.space.after(counts.len() as u128, stage, 1))?;
        if stage.has_ranges {
            for run in stage.runs().filter(|run| run.count > 1) {
                self.mark_range(counts, run, &mut next)?;
            }
            for index in 1..next.len() {
                let (before, rest) = next.split_at_mut(index);
                self.numbers.add(&mut rest[0], &before[index - 1]);
            }
        }
        for run in stage.runs().filter(|run| run.count == 1) {
            self.send(counts, run, |numbers, index, count| {
                numbers.add(&mut next[index], count)
            })?;
        }
        next.iter_mut()
            .for_each(|count| self.numbers.share(count, &stage.total));
        Ok(next)
    }

    /// Adds to the differences of the counts that a range of maps gives.
    fn mark_range(&mut self, counts: &[N::Value], run: Run, marks: &mut [N::Value]) -> Result<()> {
        let Space { len, wraps } = self.space;
        let (laps, rest) = if wraps && run.count >= len {
            (run.count / len, (run.count % len) as usize)
        } else {
            (0, run.count as usize)
        };
        let mut sent = N::Value::default();
        self.send(counts, run, |numbers, index, count| {
            numbers.add(&mut marks[index], count);
            let end = index + rest;
            if end < marks.len() {
                numbers.sub(&mut marks[end], count);
            } else if wraps && end > marks.len() {
                numbers.add(&mut marks[0], count);
                numbers.sub(&mut marks[end - marks.len()], count);
            }
            if laps > 0 {
                numbers.add(&mut sent, count);
            }
        })?;
        let everywhere = self.numbers.mul(&sent, &self.numbers.integer(&laps.into()));
        self.numbers.add(&mut marks[0], &everywhere);
        Ok(())
    }

    /// Hands on each count, times the run's ways, with the index where the run's first map takes it.
    fn send(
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

    /// The counts after so many steps of each of some stages with one multiplier each, given what
    /// those steps make of 0: they take x to that, plus x times the product of the multipliers.
    fn follow<'s>(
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
            let run = Run {
                multiplier,
                first: 0,
                count: 1,
                ways: 1,
            };
            let mut moved = Self::zeros(self.space.len)?;
            self.send(&counts, run, |numbers, index, count| {
                numbers.add(&mut moved[index], count)
            })?;
            counts = Cow::Owned(moved);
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

    /// What a stage with one multiplier makes of 0, from the top bit of its times down.
    fn doubling(&mut self, stage: &Stage) -> Result<Vec<N::Value>> {
        let once = self.step(&[self.numbers.whole()], stage)?;
        let mut counts = once.clone();
        for bit in (0..stage.times.ilog2()).rev() {
            counts = self.follow(&counts, [(stage, stage.times >> (bit + 1))], &counts)?;
            if stage.times >> bit & 1 == 1 {
                counts = if stage.run_count <= Method::FEW_RUNS {
                    self.step(&counts, stage)?
                } else {
                    self.follow(&counts, [(stage, 1)], &once)?
                };
            }
        }
        Ok(counts)
    }

    /// What a stage of additions makes of 0, by the numbers' own cyclic power.
    fn power(&mut self, stage: &Stage) -> Result<Vec<N::Value>> {
        let once = match self.numbers.borrow(stage.tally) {
            Some(tally) if !tally.is_empty() => Cow::Borrowed(tally),
            _ => Cow::Owned(self.step(&[self.numbers.whole()], stage)?),
        };
        let len = length(self.space.after(1, stage, stage.times));
        let power = self.numbers.power(self.job, &once, stage.times, len);
        power.unwrap_or_else(|| self.doubling(stage))
    }

    fn matrix_power(&mut self, mut counts: Vec<N::Value>, stage: &Stage) -> Result<Vec<N::Value>> {
        let len = length(self.space.len);
        // Row i holds what the steps make of index i.
        let mut rows = try_with_capacity(len.saturating_mul(len))?;
        for index in 0..len {
            let mut unit = Self::zeros(index as u128)?;
            unit.push(self.numbers.whole());
            rows.extend(self.step(&unit, stage)?);
            rows.resize((index + 1) * len, N::Value::default());
        }
        for bit in 0..=stage.times.ilog2() {
            let mut columns = try_with_capacity(rows.len())?;
            for column in 0..len {
                columns.extend(rows[column..].iter().step_by(len).cloned());
            }
            if stage.times >> bit & 1 == 1 {
                counts = self.times_matrix(&counts, &columns)?;
            }
            if stage.times >> bit > 1 {
                for row in rows.chunks_mut(len) {
                    row.swap_with_slice(&mut self.times_matrix(row, &columns)?);
                }
            }
        }
        Ok(counts)
    }

    fn times_matrix(&mut self, row: &[N::Value], columns: &[N::Value]) -> Result<Vec<N::Value>> {
        self.job.advance(self.price.mul * columns.len() as f64)?;
        let columns = columns.chunks(length(self.space.len));
        Ok(columns
            .map(|column| self.numbers.dot(row, column))
            .collect())
    }
}
