//! Arithmetic on power series, each held as its first coefficients.

use std::ops::Range;

use super::vectors::{add_to, length, one, zeros};
use crate::Result;
use crate::job::{Estimate, Job};
use crate::numbers::Numbers;

/// Within a block of this length, the exponential sums products directly, with no convolution.
const BLOCK: usize = 64;

/// The numbers to work in, which are not fixed point, and the job that counts the work.
pub(super) struct Series<'a, N> {
    pub numbers: &'a mut N,
    pub job: &'a mut Job,
}

/// The first `len` coefficients, or all if there are fewer.
fn head<V>(series: &[V], len: u128) -> &[V] {
    &series[..series.len().min(length(len))]
}

impl<N: Numbers> Series<'_, N> {
    /// Up to `len` coefficients of a·b.
    pub fn product(&mut self, a: &[N::Value], b: &[N::Value], len: u128) -> Result<Vec<N::Value>> {
        let (a, b) = (head(a, len), head(b, len));
        if a.is_empty() || b.is_empty() {
            return Ok(Vec::new());
        }
        // Exact coefficients can be far longer than the final counts, so each product is checked.
        let bits = self.numbers.bits(a) + self.numbers.bits(b);
        let estimate = product_estimate(self.numbers, a.len() as u128, b.len() as u128, bits);
        self.job.check(estimate)?;
        let mut product = self
            .numbers
            .convolve(self.job, a, b, a.len() + b.len() - 1)?;
        product.truncate(length(len));
        Ok(product)
    }

    /// Up to `len` coefficients of a power.
    pub fn power(&mut self, base: &[N::Value], exponent: u128, len: u128) -> Result<Vec<N::Value>> {
        let mut power = vec![self.numbers.one()];
        for bit in (0..u128::BITS - exponent.leading_zeros()).rev() {
            power = self.product(&power, &power, len)?;
            if exponent >> bit & 1 == 1 {
                power = self.product(&power, base, len)?;
            }
        }
        Ok(power)
    }

    /// Up to `len` coefficients of Σ base^k · x^(`shift` · (`terms` − 1 − k)) over k below `terms`: a
    /// geometric series in base / x^`shift`, from its least degree on. It never divides.
    pub fn geometric(
        &mut self,
        base: &[N::Value],
        shift: u128,
        terms: u128,
        len: u128,
    ) -> Result<Vec<N::Value>> {
        let plus_shifted = |numbers: &N, mut sum: Vec<N::Value>, other: &[N::Value], by: u128| {
            let end = length(len.min(by + other.len() as u128));
            sum.resize(sum.len().max(end), N::Value::default());
            add_to(numbers, &mut sum[end.min(length(by))..], other);
            sum
        };
        let (mut sum, mut power) = (Vec::new(), vec![self.numbers.one()]);
        for bit in (0..=terms.ilog2()).rev() {
            let later = self.product(&sum, &power, len)?;
            sum = plus_shifted(self.numbers, later, &sum, shift * (terms >> bit >> 1));
            power = self.product(&power, &power, len)?;
            if terms >> bit & 1 == 1 {
                let by = if sum.is_empty() { 0 } else { shift };
                sum = plus_shifted(self.numbers, power.clone(), &sum, by);
                power = self.product(&power, base, len)?;
            }
        }
        Ok(sum)
    }

    /// The `wanted` coefficients of `numerator` / `denominator`. The denominator begins with 1.
    pub fn quotient(
        &mut self,
        numerator: &[N::Value],
        denominator: &[N::Value],
        wanted: Range<u128>,
    ) -> Result<Vec<N::Value>> {
        let from = wanted.start.saturating_sub(numerator.len() as u128);
        let reciprocal = self.reciprocal(denominator, from..wanted.end)?;
        self.part_of_product(numerator, &reciprocal, from, wanted)
    }

    /// Some coefficients of 1/Q, by Bostan and Mori's halving: 1/Q(x) = Q(−x) / V(x²), where V is no
    /// longer than Q and its coefficients are wanted at half the degrees. It never divides.
    fn reciprocal(&mut self, q: &[N::Value], wanted: Range<u128>) -> Result<Vec<N::Value>> {
        let q = head(q, wanted.end);
        if q.len() <= 1 {
            return match wanted.start {
                0 => one(self.numbers, wanted.end),
                start => zeros(wanted.end - start),
            };
        }
        let mut mirrored = q.to_vec();
        for odd in mirrored.iter_mut().skip(1).step_by(2) {
            let value = std::mem::take(odd);
            self.numbers.sub(odd, &value);
        }
        let even = self.product(q, &mirrored, wanted.end)?;
        let v: Vec<_> = even.into_iter().step_by(2).collect();
        let from = wanted.start.saturating_sub(q.len() as u128 - 1) / 2;
        let halved = self.reciprocal(&v, from..wanted.end.div_ceil(2))?;
        let mut spread = zeros(2 * halved.len() as u128)?;
        for (even, value) in spread.iter_mut().step_by(2).zip(halved) {
            *even = value;
        }
        self.part_of_product(&mirrored, &spread, 2 * from, wanted)
    }

    /// The `wanted` coefficients of a·b, where `b` holds only the coefficients from degree `from`
    /// on.
    fn part_of_product(
        &mut self,
        a: &[N::Value],
        b: &[N::Value],
        from: u128,
        wanted: Range<u128>,
    ) -> Result<Vec<N::Value>> {
        let mut product = self.product(a, b, wanted.end - from)?;
        product.resize(length(wanted.end - from), N::Value::default());
        Ok(product.split_off(length(wanted.start - from)))
    }

    /// The series F that begins with 1 and has x·F′/F = `log_derivative`, to the same length. Every
    /// number below that length must have an inverse.
    pub fn exponential(&mut self, log_derivative: &[N::Value]) -> Result<Vec<N::Value>> {
        let len = log_derivative.len();
        let inverses = self.numbers.inverses(len)?;
        let mut reversed = head(log_derivative, BLOCK as u128).to_vec();
        reversed.reverse();
        // Entry n collects n·F[n] = Σ F[i]·log_derivative[n − i], and is then divided by n.
        let mut series = zeros(len as u128)?;
        series[0] = self.numbers.one();
        for n in 1..len {
            let (known, rest) = series.split_at_mut(n);
            let in_block = n % BLOCK;
            if in_block == 0 {
                // Divide and conquer without the recursion: the half that has just been finished
                // adds its terms to the next half.
                let half = 1 << n.trailing_zeros();
                let log_derivative = head(log_derivative, 2 * half as u128);
                let product = self.numbers.convolve(
                    self.job,
                    &known[n - half..],
                    log_derivative,
                    2 * half,
                )?;
                add_to(self.numbers, rest, &product[half..]);
            }
            let near = self.numbers.dot(
                &known[n - in_block..],
                &reversed[reversed.len() - 1 - in_block..],
            );
            self.numbers.add(&mut rest[0], &near);
            rest[0] = self.numbers.mul(&rest[0], &inverses[n]);
            self.job.advance(BLOCK as f64)?;
        }
        Ok(series)
    }
}

/// The cost of a product of `a` by `b` terms whose coefficients have so many bits, including the
/// making of its operands.
pub(super) fn product_estimate<N: Numbers>(numbers: &N, a: u128, b: u128, bits: f64) -> Estimate {
    // No series that fits in memory is this long, and the cap keeps the estimates from overflowing.
    let [a, b] = [a, b].map(|len| length(len.clamp(1, 1 << 48)).min(usize::MAX / 4));
    numbers.convolve_estimate(a, b, a + b - 1, bits)
        + Estimate {
            nanos: (a + b) as f64 * numbers.price(bits).add,
            bytes: (a + b) as f64 * numbers.bytes(bits),
        }
}

pub(super) fn power_estimate<N: Numbers>(
    numbers: &N,
    exponent: u128,
    len: u128,
    bits: f64,
) -> Estimate {
    product_estimate(numbers, len, len, bits).repeated(2.0 * (exponent.max(1) as f64).log2())
}

/// The cost of [`Series::quotient`] for series of these lengths.
pub(super) fn quotient_estimate<N: Numbers>(
    numbers: &N,
    numerator: u128,
    denominator: u128,
    wanted: Range<u128>,
    bits: f64,
) -> Estimate {
    let (mut start, mut end) = (wanted.start.saturating_sub(numerator), wanted.end);
    let mut total = product_estimate(numbers, numerator, end - start, bits);
    let mut held = 0.0;
    while end > 1 {
        let len = denominator.min(end);
        start = start.saturating_sub(len);
        let products = [len, end - start].map(|other| product_estimate(numbers, len, other, bits));
        total = products.into_iter().fold(total, Estimate::then);
        held += 2.0 * len as f64 * numbers.bytes(bits);
        (start, end) = (start / 2, end.div_ceil(2));
    }
    total + Estimate::memory(held)
}

/// The cost of [`Series::exponential`], or `None` if the numbers lack the inverses that it needs.
pub(super) fn exponential_estimate<N: Numbers>(numbers: &N, len: u128) -> Option<Estimate> {
    let len = numbers.has_inverses(len).then_some(len as usize)?;
    let halves = (BLOCK.ilog2()..=len.ilog2()).map(|level| 1 << level);
    let products = halves.fold(Estimate::default(), |total, half: usize| {
        let product = numbers.convolve_estimate(half, 2 * half, 2 * half, 0.0);
        total.then(product.repeated(len.div_ceil(2 * half) as f64))
    });
    let own = Estimate {
        nanos: (BLOCK * len) as f64,
        bytes: 3.0 * len as f64 * numbers.bytes(0.0),
    };
    Some(products + own)
}
