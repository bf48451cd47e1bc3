//! Exact products of polynomials with signed coefficients of any size.

use std::borrow::Cow;

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig, Word};

use super::convert::Triple;
use super::cost::{self, Method};
use super::padded;
use super::residues::{Arithmetic, Residues};
use super::workspace::Workspace;
use crate::job::{Estimate, Job, try_filled, try_with_capacity};
use crate::modular::Modulus;
use crate::ntt::PRIMES;
use crate::{Integer, Options, Result};

/// Multiplies polynomials over the whole numbers, with no rounding and no overflow.
///
/// It keeps its tables as a [`Convolver`](crate::Convolver) does, and fails in the same ways. Its
/// limit of 2^26 counts the product's machine words.
///
/// ```
/// use castout_core::{ExactConvolver, Integer};
///
/// let f = [1, -1, 1].map(Integer::from);
/// assert_eq!(ExactConvolver::new().linear(&f, &f)?, [1, -2, 3, -2, 1].map(Integer::from));
/// # Ok::<(), castout_core::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct ExactConvolver {
    options: Options,
    pub(super) workspace: Option<Workspace>,
    /// Only tests set it.
    pub(super) forced: Option<Method>,
}

impl ExactConvolver {
    /// A convolver with the default options. It allocates nothing until it is used.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same convolver with these options, and without what it had kept.
    #[must_use]
    pub fn with_options(self, options: Options) -> Self {
        Self {
            options,
            workspace: None,
            ..self
        }
    }

    /// a·b: `a.len() + b.len() − 1` coefficients, or none if either is empty. O(n log n), where n
    /// is that many times the words of the largest coefficient.
    ///
    /// ```
    /// use castout_core::{ExactConvolver, Integer};
    ///
    /// let large = [Integer::from(u64::MAX)];
    /// let square = ExactConvolver::new().linear(&large, &large)?;
    /// assert_eq!(square, ["2^128-2^65+1".parse()?]);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn linear(&mut self, a: &[Integer], b: &[Integer]) -> Result<Vec<Integer>> {
        match cost::product_len(a.len(), b.len(), usize::MAX) {
            0 => Ok(Vec::new()),
            len => self.cyclic(a, b, len),
        }
    }

    /// a·b modulo x^`len` − 1: `len` coefficients, at the cost of [`linear`](Self::linear) for
    /// operands no longer than that.
    ///
    /// # Errors
    /// [`Error::ZeroModulus`](crate::Error::ZeroModulus) if `len` is 0.
    ///
    /// ```
    /// use castout_core::{ExactConvolver, Integer};
    ///
    /// let f = [1, -1].map(Integer::from);
    /// assert_eq!(ExactConvolver::new().cyclic(&f, &f, 2)?, [2, -2].map(Integer::from));
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn cyclic(&mut self, a: &[Integer], b: &[Integer], len: usize) -> Result<Vec<Integer>> {
        Modulus::new(len as u64)?;
        let (a, b) = (wrapped(a, len), wrapped(b, len));
        let (_, estimate) = plan(Shape::of(&a), Shape::of(&b), len);
        let mut job = Job::start(&self.options, estimate, None)?;
        self.cyclic_within(&mut job, &a, &b, len)
    }

    /// What [`Self::cyclic_within`] costs when the result's coefficients have up to `bits` bits.
    pub(crate) fn product_estimate(a_len: usize, b_len: usize, len: usize, bits: f64) -> Estimate {
        let shape = |n: usize| Shape {
            len: n.min(len),
            terms: n.min(len),
            bits: bits / 2.0,
            mean_words: words_for(bits / 2.0),
        };
        plan(shape(a_len), shape(b_len), len).1
    }

    /// [`Self::cyclic`] as a part of a job, which it advances. `len` is not 0.
    pub(crate) fn cyclic_within(
        &mut self,
        job: &mut Job,
        a: &[Integer],
        b: &[Integer],
        len: usize,
    ) -> Result<Vec<Integer>> {
        let (a, b) = (wrapped(a, len), wrapped(b, len));
        let (a_shape, b_shape) = (Shape::of(&a), Shape::of(&b));
        let (method, estimate) = plan(a_shape, b_shape, len);
        if self.forced.unwrap_or(method) == Method::Schoolbook
            || a_shape.terms.min(b_shape.terms) == 0
        {
            return schoolbook(job, &a, &b, len, estimate.nanos / a_shape.terms as f64);
        }

        // Kronecker's substitution: each word is a coefficient, with room for the longest product.
        let (stride, primes) = packing(a_shape, b_shape);
        let stride = stride as usize;
        let words = |shape: Shape| {
            (shape.len - 1)
                .saturating_mul(stride)
                .saturating_add(shape.words() as usize)
        };
        let cycle = len.saturating_mul(stride);
        let workspace = Workspace::in_slot(&mut self.workspace, &self.options)?;
        let points = workspace.points(words(a_shape), words(b_shape), cycle);
        let mut arithmetic = workspace.arithmetic(primes, points, 2)?;
        let packed_a = pack(&mut arithmetic, &a, stride, words(a_shape))?;
        let packed_b = (a != b)
            .then(|| pack(&mut arithmetic, &b, stride, words(b_shape)))
            .transpose()?;
        let product = arithmetic.product(packed_a, packed_b, cycle);
        job.advance(estimate.nanos)?;
        let sums = arithmetic.unload_signed(product)?;
        let (mut product, mut scratch) = (try_with_capacity(len)?, Vec::new());
        product.extend(
            sums.chunks(stride)
                .map(|sums| Integer(unpack(sums, &mut scratch))),
        );
        padded(product, len)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Shape {
    len: usize,
    terms: usize,
    /// Of the largest coefficient.
    bits: f64,
    /// Of the coefficients that are not 0.
    mean_words: f64,
}

impl Shape {
    pub fn of(values: &[Integer]) -> Self {
        let (mut terms, mut words, mut bits) = (0, 0, 0);
        for Integer(value) in values.iter().filter(|value| !value.0.is_zero()) {
            terms += 1;
            words += value.as_sign_words().1.len();
            bits = bits.max(magnitude_bits(value));
        }
        Self {
            len: values.len(),
            terms,
            bits: bits as f64,
            mean_words: (words as f64 / terms.max(1) as f64).max(1.0),
        }
    }

    fn words(self) -> f64 {
        words_for(self.bits)
    }
}

fn words_for(bits: f64) -> f64 {
    (bits / f64::from(Word::BITS)).ceil().max(1.0)
}

fn magnitude_bits(value: &IBig) -> usize {
    let words = value.as_sign_words().1;
    words.last().map_or(0, |top| {
        (words.len() - 1) * Word::BITS as usize + top.bit_len()
    })
}

/// The words from one packed coefficient to the next, and the primes that their sums need.
fn packing(a: Shape, b: Shape) -> (f64, usize) {
    let word_bits = |shape: Shape| shape.bits.min(Word::BITS.into());
    let terms = a.terms.min(b.terms) as f64 * a.words().min(b.words());
    (
        a.words() + b.words() - 1.0,
        cost::primes_for(word_bits(a) + word_bits(b), terms as usize),
    )
}

fn plan(a: Shape, b: Shape, cycle: usize) -> (Method, Estimate) {
    let [by_schoolbook, by_transform] = estimates(a, b, cycle);
    (
        Method::cheaper(by_schoolbook, by_transform),
        cost::cheaper(by_schoolbook, by_transform),
    )
}

/// By the schoolbook and by the transform, each with its result.
pub(super) fn estimates(a: Shape, b: Shape, cycle: usize) -> [Estimate; 2] {
    let (stride, primes) = packing(a, b);
    let (short, long) = (
        a.mean_words.min(b.mean_words),
        a.mean_words.max(b.mean_words),
    );
    let pairs = a.terms as f64 * b.terms as f64;
    // Products of single words stay off the heap.
    let allocation = if stride > 1.0 { 60.0 } else { 32.0 };
    // The big-number library goes from long multiplication to Karatsuba's, and on to a transform.
    let term = allocation
        + 1.1
            * long
            * short
                .min(4.0 * short.powf(0.585))
                .min(25.0 * short.log2() + 1.0);
    let by_schoolbook = Estimate {
        nanos: term * pairs,
        bytes: 64.0 * stride,
    };
    let coefficients = cost::product_len(a.len, b.len, usize::MAX) as f64;
    let points = coefficients * stride;
    let by_transform = cost::transform(points, primes, 3, 2)
        + Estimate {
            nanos: 12.0 * points + 65.0 * coefficients,
            bytes: 24.0 * points,
        };
    // Both bound the result: all the products of two terms, and every coefficient at its widest.
    let words =
        (pairs * (short + long)).min(stride * cost::product_len(a.len, b.len, cycle) as f64);
    let result = Estimate {
        nanos: 20.0 * cycle as f64,
        bytes: 32.0 * cycle as f64 + 8.0 * words,
    };
    [by_schoolbook + result, by_transform + result]
}

fn wrapped(values: &[Integer], cycle: usize) -> Cow<'_, [Integer]> {
    let Some((first, rest)) = values
        .split_at_checked(cycle)
        .filter(|(_, rest)| !rest.is_empty())
    else {
        return Cow::Borrowed(values);
    };
    let mut sums = first.to_vec();
    for lap in rest.chunks(cycle) {
        sums.iter_mut()
            .zip(lap)
            .for_each(|(sum, value)| sum.0 += &value.0);
    }
    Cow::Owned(sums)
}

fn schoolbook(
    job: &mut Job,
    a: &[Integer],
    b: &[Integer],
    cycle: usize,
    row_nanos: f64,
) -> Result<Vec<Integer>> {
    fn terms(values: &[Integer]) -> impl Iterator<Item = (usize, &IBig)> {
        values
            .iter()
            .map(|value| &value.0)
            .enumerate()
            .filter(|(_, value)| !value.is_zero())
    }
    let (mut sums, b_terms) = (
        try_filled(Integer::default(), cycle)?,
        Vec::from_iter(terms(b)),
    );
    for (i, a) in terms(a) {
        for &(j, b) in &b_terms {
            sums[(i + j) % cycle].0 += a * b;
        }
        job.advance(row_nanos)?;
    }
    Ok(sums)
}

/// `len` words, each with the sign of the coefficient that it belongs to.
fn pack<'a>(
    arithmetic: &mut Arithmetic<'a>,
    values: &[Integer],
    stride: usize,
    len: usize,
) -> Result<Residues<'a>> {
    let mut words = try_filled(0u64, len)?;
    for (slots, value) in words.chunks_mut(stride).zip(values) {
        slots
            .iter_mut()
            .zip(value.0.as_sign_words().1)
            .for_each(|(slot, &word)| *slot = word as _);
    }
    let mut residues = arithmetic.load(&words, u64::MAX);
    for (part, prime) in residues.parts.iter_mut().zip(PRIMES) {
        for (slots, _) in part.buffer[..len]
            .chunks_mut(stride)
            .zip(values)
            .filter(|(_, value)| value.is_negative())
        {
            slots
                .iter_mut()
                .for_each(|slot| *slot = 2 * prime.value - *slot);
        }
    }
    Ok(residues)
}

/// Σ sums(i)·2^(i·word bits).
fn unpack(sums: &[Triple], words: &mut Vec<Word>) -> IBig {
    // The carry is high·2^64 + low, and it stays far inside 192 bits.
    let (mut high, mut low) = (0i128, 0u64);
    words.clear();
    for &[first, second, third] in sums {
        let (sum, carried) = low.overflowing_add(first);
        high += (i128::from(third.cast_signed()) << 64 | i128::from(second)) + i128::from(carried);
        words.push(sum as Word);
        low = (((high as u128) << 64 | u128::from(sum)) >> Word::BITS) as u64;
        high >>= Word::BITS;
    }
    let carry = high << 64 | i128::from(low);
    (IBig::from(carry) << (words.len() * Word::BITS as usize)) + UBig::from_words(words)
}
