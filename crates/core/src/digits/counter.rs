//! How many numbers of a range meet the rules, in all or by digit sum.

use std::ops::ControlFlow;

use dashu_int::UBig;

use super::binomials::Binomials;
use super::endings::Endings;
use super::multiples::Multiples;
use super::plan::{Method, Planner};
use super::range::{self, Block, Range};
use super::recurrence::Recurrence;
use super::rules::{Congruence, Rules, State};
use super::table::{self, Table};
use crate::job::{Estimate, Job};
use crate::memory::{try_filled, try_with_capacity};
use crate::numbers::Numbers;
use crate::runs::Runs;
use crate::window::Window;
use crate::{Error, Integer, Remedy, Result};

/// The cost of one row apart from its count: keeping its sum, and printing it.
const ROW: Estimate = Estimate {
    nanos: 50.0,
    bytes: 48.0,
};

pub(super) struct Counter<'a, N> {
    pub planner: &'a Planner,
    pub range: Range,
    pub numbers: N,
}

impl<N: Numbers<Value: Ord>> Counter<'_, N> {
    pub fn total(&self, rules: &Rules) -> Result<N::Value> {
        let mut blocks = self.range.blocks(rules);
        let rules = rules.clone().simplified(range::digit_sums(&blocks, rules));
        blocks.retain(|block| block.is_useful(&rules));
        let mut counts = self.counts(blocks, &rules, &[0], (&rules, |_| 0))?;
        Ok(counts.swap_remove(0))
    }

    pub fn by_sum(&self, rules: &Rules) -> Result<Vec<(u64, N::Value)>> {
        let mut blocks = self.range.blocks(rules);
        let sums = self.rows(&blocks, rules)?;
        let Some(&greatest) = sums.last() else {
            return Ok(Vec::new());
        };
        blocks.retain(|block| block.is_useful(rules));
        // One table serves every row, since a number has the sum s exactly if it has the greatest
        // sum after an offset of greatest − s.
        let to_greatest = Rules {
            sums: Some(Runs::new([greatest..=greatest])),
            sum_mod: Congruence::trivial(),
            ..rules.clone()
        };
        let offsets = Vec::from_iter(sums.iter().map(|sum| greatest - sum));
        let row = |sum: i128| sums.partition_point(|&row| i128::from(row) < sum);
        let counts = self.counts(blocks, &to_greatest, &offsets, (rules, row))?;
        Ok(sums.into_iter().zip(counts).collect())
    }

    /// The sums that the rules allow, from the least in `blocks` to the greatest.
    fn rows(&self, blocks: &[Block], rules: &Rules) -> Result<Vec<u64>> {
        let Window { low, high } = range::digit_sums(blocks, rules);
        if rules.sums.is_none() && high > u64::MAX.into() {
            let (what, limit) = ("a digit sum of the table", u64::MAX);
            return Err(Error::TooLarge { what, limit });
        }
        let Some(least) = u64::try_from(low).ok().filter(|_| !blocks.is_empty()) else {
            return Ok(Vec::new());
        };
        let span = (least, high.min(u64::MAX.into()) as u64);
        let any = Runs::new([0..=u64::MAX]);
        let modulus = rules.sum_mod.modulus;
        let runs = || {
            let runs = rules.sums.as_ref().unwrap_or(&any).within(span);
            runs.filter_map(|(first, last)| {
                let first = first.checked_add(rules.sum_mod.shortfall(modulus.reduce(first)))?;
                Some((first, last.checked_sub(first)? / modulus.get()))
            })
        };
        let rows: f64 = runs().map(|(_, steps)| steps as f64 + 1.0).sum();
        Estimate::memory(rows * ROW.bytes).check(&self.planner.options, None)?;
        let mut sums = try_with_capacity(rows as usize)?;
        for (first, steps) in runs() {
            sums.extend((0..=steps).map(|step| first + step * modulus.get()));
        }
        Ok(sums)
    }

    /// For each of `offsets`, greatest first, counts the numbers that would meet `rules` if it were
    /// added to their digit sum.
    ///
    /// The method that lists multiples needs the same question without offsets: it counts each
    /// number that meets `asked` in the `row` of its digit sum.
    fn counts(
        &self,
        mut blocks: Vec<Block>,
        rules: &Rules,
        offsets: &[u64],
        (asked, row): (&Rules, impl Fn(i128) -> usize),
    ) -> Result<Vec<N::Value>> {
        let (numbers, rows) = (&self.numbers, offsets.len() as f64);
        let recurrence = Recurrence::new(rules, &blocks).filter(|_| offsets.len() == 1);
        blocks.sort_by_key(|block| block.free);
        let bands = table::bands(&blocks, rules, offsets[0]);
        let (table, binomials) = (Table::new(rules, numbers, None), Binomials::new(rules));
        let (multiples, mut endings) = (Multiples::new(&self.range, asked), Endings::new(rules));

        let table_query = |free| table.query_nanos(rules.count_bits(free)) + 20.0;
        let queries = |nanos: &dyn Fn(usize) -> f64| {
            rows * blocks.iter().map(|block| nanos(block.free)).sum::<f64>()
        };
        let layers = bands.iter().enumerate();
        let layers = layers.map(|(free, &band)| table.estimate(band, rules.count_bits(free)));
        let layers = layers.fold(Estimate::default(), Estimate::then);
        let by_table = Estimate {
            nanos: layers.nanos + queries(&table_query),
            bytes: 2.0 * layers.bytes,
        };
        let bits = rules.count_bits(bands.len());
        let printing = Integer::printing(if numbers.is_exact() { bits } else { 0.0 });
        let shared = Estimate {
            nanos: rows * (ROW.nanos + printing.nanos),
            bytes: rows * (ROW.bytes + numbers.bytes(bits))
                + range::overhead(self.range.last.len() as f64).bytes,
        };
        let by_binomials =
            |binomials: &Binomials| Estimate::time(queries(&|free| binomials.query_nanos(free)));
        let by_endings = endings.estimate(bands.len())
            + Estimate::time(queries(&|free| endings.query_nanos(free)));
        let by_recurrence = recurrence.as_ref().map(Recurrence::estimate);
        let others = [
            (Method::Binomials, binomials.as_ref().map(by_binomials)),
            (Method::Recurrence, by_recurrence),
            (Method::Multiples, multiples.estimate()),
            (Method::Endings, Some(by_endings)),
        ];
        let remedy = numbers.is_exact().then_some(Remedy::ModularAnswer);
        let by_table = by_table.cold();
        let (method, estimate) = self.planner.choose(shared, by_table, &others, remedy)?;
        let job = &mut Job::start(&self.planner.options, estimate, None)?;

        let mut counts = try_filled(N::Value::default(), offsets.len())?;
        let mut add = |job: &mut Job, block: &Block, nanos, ways: &dyn Fn(State) -> N::Value| {
            (counts.iter_mut().zip(offsets)).try_for_each(|(count, &offset)| {
                let sum = block.state.sum + i128::from(offset);
                numbers.add(count, &ways(State { sum, ..block.state }));
                job.advance(nanos)
            })
        };
        match (method, binomials, recurrence) {
            (Method::Multiples, ..) => {
                let one = numbers.integer(&UBig::ONE);
                multiples.visit(job, |_, sum| {
                    numbers.add(&mut counts[row(sum)], &one);
                    ControlFlow::<()>::Continue(())
                })?;
            }
            (Method::Recurrence, _, Some(recurrence)) => {
                counts[0] = numbers.integer(&recurrence.count(job)?);
            }
            (Method::Binomials, Some(binomials), _) => {
                for block in &blocks {
                    add(job, block, binomials.query_nanos(block.free), &|state| {
                        numbers.integer(&binomials.ways(block.free, state, block.digits))
                    })?;
                }
            }
            (Method::Endings, ..) => {
                for block in &blocks {
                    endings.grow(job, block.free)?;
                    add(job, block, endings.query_nanos(block.free), &|state| {
                        numbers.integer(&endings.ways(block.free, state, block.digits).into())
                    })?;
                }
            }
            _ => {
                let (mut below, mut blocks) = (None, blocks.iter().peekable());
                for (free, &band) in bands.iter().enumerate() {
                    let layer = table.layer(job, below.as_ref(), band, rules.count_bits(free))?;
                    while let Some(block) = blocks.next_if(|block| block.free == free) {
                        let ways = |state| table.ways(&layer, state, block.digits);
                        add(job, block, table_query(free), &ways)?;
                    }
                    below = Some(layer);
                }
            }
        }
        Ok(counts)
    }
}
