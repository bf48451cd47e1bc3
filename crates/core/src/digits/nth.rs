//! The K-th number that meets the rules.
//!
//! The search lets ever more low digits of the start vary, until the range holds K numbers. It
//! begins with the fewest that could do, because a digit sum that barely fits leaves few states.

use std::ops::ControlFlow;

use dashu_int::UBig;
use dashu_int::ops::{BitTest, EstimatedLog2};

use super::binomials::Binomials;
use super::endings::Endings;
use super::max_length;
use super::multiples::Multiples;
use super::plan::{Method, Planner};
use super::radix::from_digits;
use super::range::{self, Block, Range};
use super::rules::{Rules, State};
use super::table::{self, Table};
use crate::job::{Estimate, Job};
use crate::memory::try_with_capacity;
use crate::numbers::Numbers;
use crate::runs::{Run, Runs};
use crate::{Error, Integer, Result};

/// No search lets more digits vary: the memory for them would be past any budget.
const MOST_DIGITS: usize = usize::MAX >> 6;

pub(super) struct Nth<'a, N> {
    pub planner: &'a Planner,
    pub rules: &'a Rules,
    /// These must hold K times the base exactly.
    pub numbers: N,
    pub k: &'a UBig,
    pub first: Vec<u64>,
    pub last: Option<Vec<u64>>,
}

/// The outcome of searching one range.
enum Attempt {
    Found(Vec<u64>),
    /// The method that found too few, and its estimate in nanoseconds.
    TooFew(Method, f64),
    /// The search would take longer than the proof that the numbers end, so the proof goes first.
    Postponed,
    Refused(Error),
}

impl<N: Numbers<Value: Ord>> Nth<'_, N> {
    pub fn find(&self) -> Result<Option<Integer>> {
        let options = &self.planner.options;
        let job = &mut Job::open_ended(options);
        let whole = (self.last.clone()).map(|last| Range::new(self.first.clone(), last));
        // The most digits that can vary, by the upper bound or by the longest possible number.
        let mut most = whole.as_ref().map_or(usize::MAX, Range::varying_digits);
        let mut max_len = max_length::obvious(self.rules);
        let (mut spent, mut pending_proof) =
            (Estimate::default(), Some(max_length::estimate(self.rules)));
        let for_sum = self.fewest_for_sum();
        // `tried` varying digits are known to give too few numbers, and `varying` is the next try.
        let (mut varying, mut tried, mut is_exponential) = (self.fewest_for_k(for_sum), 0, false);
        let mut step = 1 + (varying - for_sum) / 4;
        loop {
            if let Some(max_len) = max_len {
                most = if max_len < self.first.len() {
                    0
                } else {
                    most.min(max_len)
                };
            }
            if tried >= most || varying > most && tried == 0 {
                return Ok(None);
            }
            varying = varying.min(most);
            // The proof is dropped if it is past the budgets, and otherwise waits until it is
            // cheaper than the next attempt.
            pending_proof =
                pending_proof.filter(|&proof| spent.then(proof).check(options, None).is_ok());
            let time_limit = pending_proof.map_or(f64::INFINITY, |proof| proof.nanos);
            let attempt = self.attempt(job, varying, whole.as_ref(), spent, time_limit)?;
            match (attempt, pending_proof) {
                (Attempt::Found(digits), _) => {
                    return Ok(Some(Integer(from_digits(&digits, self.rules.base).into())));
                }
                (Attempt::TooFew(method, nanos), _) => {
                    spent.nanos += nanos;
                    is_exponential =
                        matches!(method, Method::Multiples | Method::Endings) && varying < 128;
                    (tried, varying, step) = (varying, varying + step, 2 * step);
                }
                (_, Some(estimate)) => {
                    max_len = max_length::search(self.rules, job)?.or(max_len);
                    (spent.nanos, pending_proof) = (spent.nanos + estimate.nanos, None);
                }
                // Where each digit multiplies the cost, fewer may be enough and within the budgets.
                _ if is_exponential && varying > tried + 1 => {
                    (varying, step) = (tried.midpoint(varying), 1);
                }
                (Attempt::Refused(refusal), None) => return Err(refusal),
                (Attempt::Postponed, None) => {}
            }
        }
    }

    /// The fewest varying digits with which some number can have an allowed digit sum.
    fn fewest_for_sum(&self) -> usize {
        let (rules, len) = (self.rules, self.first.len());
        let same_length = Range::new(self.first.clone(), vec![rules.base - 1; len]);
        let blocks = same_length.blocks(rules);
        match blocks.iter().find(|block| block.is_useful(rules)) {
            Some(block) => block.free + 1,
            None => {
                let (least, _) = rules.sums.as_ref().and_then(Runs::ends).unwrap_or_default();
                let digits = least.div_ceil(rules.digit_ends().high.max(1) as u64);
                digits.clamp(len as u64 + 1, MOST_DIGITS as u64) as usize
            }
        }
    }

    /// The fewest varying digits, from `least` up, with which there can be K numbers.
    fn fewest_for_k(&self, least: usize) -> usize {
        let (rules, k_bits) = (self.rules, f64::from(self.k.log2_bounds().0));
        let has_zero = rules.digits.contains(0);
        // Where 0 is not allowed, the shorter numbers come on top of the strings of n digits.
        let holds_k = |n: usize| {
            let lengths = if has_zero { 1.0 } else { n as f64 };
            rules.count_bits(n) + lengths.log2() + 0.01 >= k_bits
        };
        let (mut too_few, mut enough) = (least - 1, MOST_DIGITS);
        while too_few + 1 < enough {
            let middle = too_few.midpoint(enough);
            if holds_k(middle) {
                enough = middle;
            } else {
                too_few = middle;
            }
        }
        enough
    }

    /// Looks among the numbers that differ from the first in only `varying` low digits, unless
    /// that would take more than `time_limit` nanoseconds.
    fn attempt(
        &self,
        job: &mut Job,
        varying: usize,
        whole: Option<&Range>,
        spent: Estimate,
        time_limit: f64,
    ) -> Result<Attempt> {
        let len = varying.max(self.first.len());
        let overhead = range::overhead(len as f64);
        let printing = Integer::printing(len as f64 * (self.rules.base as f64).log2());
        let least = (spent + overhead).then(printing.repeated(2.0));
        if let Err(refusal) = least.check(&self.planner.options, None) {
            return Ok(Attempt::Refused(refusal));
        }
        if overhead.nanos > time_limit {
            return Ok(Attempt::Postponed);
        }
        let mut last = try_with_capacity(len)?;
        last.resize(varying, self.rules.base - 1);
        last.extend(self.first.iter().skip(varying));
        let part = Range::new(self.first.clone(), last);
        let range = whole.filter(|whole| whole.varying_digits() == varying);
        let range = range.unwrap_or(&part);

        let mut blocks = range.blocks(self.rules);
        let rules = &(self.rules.clone()).simplified(range::digit_sums(&blocks, self.rules));
        blocks.retain(|block| block.is_useful(rules));
        let bands = table::bands(&blocks, rules, 0);
        let table = Table::new(rules, &self.numbers, Some(self.numbers.integer(self.k)));
        let (binomials, multiples) = (Binomials::new(rules), Multiples::new(range, rules));

        let bits = |free| rules.count_bits(free).min(self.k.bit_len() as f64) + 32.0;
        // Each place has two blocks to count, and then a binary search for its digit.
        let queries = 4.0 + (rules.base as f64).log2();
        let layers = bands.iter().enumerate().map(|(free, &band)| {
            let nanos = queries * table.query_nanos(bits(free));
            table.estimate(band, bits(free)) + Estimate::time(nanos)
        });
        let by_binomials = |binomials: &Binomials| {
            let once = (0..bands.len()).map(|free| binomials.query_nanos(free));
            Estimate::time(queries * once.sum::<f64>())
        };
        let by_table = layers.fold(Estimate::default(), |all, layer| all + layer);
        let mut endings = Endings::new(rules);
        let once = (0..bands.len()).map(|free| endings.query_nanos(free));
        let by_endings =
            endings.estimate(bands.len()) + Estimate::time(queries * once.sum::<f64>());
        let others = [
            (Method::Binomials, binomials.as_ref().map(by_binomials)),
            (Method::Multiples, multiples.estimate()),
            (Method::Endings, Some(by_endings)),
        ];
        let (method, total) = match self.planner.choose(least, by_table.cold(), &others, None) {
            Ok((_, total)) if total.nanos - least.nanos > time_limit => {
                return Ok(Attempt::Postponed);
            }
            Ok(plan) => plan,
            Err(refusal) => return Ok(Attempt::Refused(refusal)),
        };
        job.advance(overhead.nanos)?;

        let found = match (method, binomials) {
            (Method::Multiples, _) => {
                let mut left = self.k.clone();
                multiples.visit(job, |digits, _| {
                    left -= 1u8;
                    if left.is_zero() {
                        ControlFlow::Break(digits.to_vec())
                    } else {
                        ControlFlow::Continue(())
                    }
                })?
            }
            (Method::Binomials, Some(binomials)) => {
                self.select(rules, &blocks, |free, state, digits| {
                    job.advance(binomials.query_nanos(free))?;
                    let ways = binomials.ways(free, state, digits);
                    Ok(self.numbers.integer((&ways).min(self.k)))
                })?
            }
            (Method::Endings, _) => self.select(rules, &blocks, |free, state, digits| {
                endings.grow(job, free)?;
                job.advance(endings.query_nanos(free))?;
                let ways = endings.ways(free, state, digits).into();
                Ok(self.numbers.integer(&ways))
            })?,
            _ => {
                let mut layers = try_with_capacity(bands.len())?;
                self.select(rules, &blocks, |free, state, digits| {
                    while layers.len() <= free {
                        let next = layers.len();
                        layers.push(table.layer(job, layers.last(), bands[next], bits(next))?);
                    }
                    job.advance(table.query_nanos(bits(free)))?;
                    Ok(table.ways(&layers[free], state, digits))
                })?
            }
        };
        let nanos = total.nanos - least.nanos + overhead.nanos;
        Ok(found.map_or(Attempt::TooFew(method, nanos), Attempt::Found))
    }

    /// The digits of the K-th number in `blocks`. `ways` counts as [`Table::ways`] does, except
    /// that it may cap its result at K.
    fn select(
        &self,
        rules: &Rules,
        blocks: &[Block],
        mut ways: impl FnMut(usize, State, Run) -> Result<N::Value>,
    ) -> Result<Option<Vec<u64>>> {
        let mut k = self.numbers.integer(self.k);
        for block in blocks {
            let size = ways(block.free, block.state, block.digits)?;
            if size < k {
                self.numbers.sub(&mut k, &size);
                continue;
            }
            let mut number = [&vec![0; block.free + 1], block.prefix].concat();
            let (mut state, (mut low, mut high)) = (block.state, block.digits);
            for free in (0..=block.free).rev() {
                while low < high {
                    let middle = low.midpoint(high);
                    let size = ways(free, state, (low, middle))?;
                    if size < k {
                        self.numbers.sub(&mut k, &size);
                        low = middle + 1;
                    } else {
                        high = middle;
                    }
                }
                (number[free], state) = (low, rules.append(state, low));
                (low, high) = rules.digits.ends().unwrap_or_default();
            }
            return Ok(Some(number));
        }
        Ok(None)
    }
}
