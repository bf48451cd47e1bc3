//! What an exact product costs by each method.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, Word};

use crate::Integer;
use crate::convolve::cost::{self, Method};
use crate::job::Estimate;

/// What the plan needs to know of an operand.
#[derive(Clone, Copy)]
pub(in crate::convolve) struct Shape {
    pub len: usize,
    pub terms: usize,
    /// The bits of the largest coefficient.
    bits: f64,
    /// The mean words of the coefficients that are not 0.
    mean_words: f64,
}

impl Shape {
    /// No zeros, and every coefficient of `bits` bits.
    pub fn dense(len: usize, bits: f64) -> Self {
        Self {
            len,
            terms: len,
            bits,
            mean_words: words_for(bits),
        }
    }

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

    pub fn words(self) -> f64 {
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
pub(super) fn packing(a: Shape, b: Shape) -> (f64, usize) {
    let word_bits = |shape: Shape| shape.bits.min(Word::BITS.into());
    let terms = a.terms.min(b.terms) as f64 * a.words().min(b.words());
    (
        a.words() + b.words() - 1.0,
        cost::primes_for(word_bits(a) + word_bits(b), terms as usize),
    )
}

pub(super) fn plan(a: Shape, b: Shape, cycle: usize) -> (Method, Estimate) {
    let [by_schoolbook, by_transform] = estimates(a, b, cycle);
    cost::choose(None, by_schoolbook, by_transform)
}

/// The estimates of the schoolbook product and of the transform, each including the result.
pub(in crate::convolve) fn estimates(a: Shape, b: Shape, cycle: usize) -> [Estimate; 2] {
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
        // One product, and a list of the second operand's terms.
        bytes: 64.0 * stride + 16.0 * b.terms as f64,
    };
    let coefficients = cost::product_len(a.len, b.len, usize::MAX) as f64;
    let points = coefficients * stride;
    let by_transform = cost::transform(points, primes, 3, 2)
        + Estimate {
            nanos: 12.0 * points + 65.0 * coefficients,
            bytes: 24.0 * points,
        };
    let (filled, bits) = result_size(a, b, cycle);
    let result = Estimate {
        nanos: 20.0 * cycle as f64,
        bytes: (cycle as f64 - filled) * Integer::bytes(0.0) + filled * Integer::bytes(bits),
    };
    [by_schoolbook + result, by_transform + result]
}

/// A transform of single words whose result is printed from its own memory.
pub(super) fn in_decimal(a: Shape, b: Shape, cycle: usize) -> Estimate {
    let (points, primes) = (cost::product_len(a.len, b.len, usize::MAX), packing(a, b).1);
    cost::transform(points as f64, primes, 3, 2)
        + Estimate {
            nanos: (12.0 + 5.0 * primes as f64) * points as f64 + cost::PRINT * cycle as f64,
            // One operand's words and signs, which the allocator may keep while it packs the other.
            bytes: 9.0 * (a.len + b.len) as f64,
        }
}

/// At least how many coefficients of the product are not 0, and their mean bits.
pub(super) fn result_size(a: Shape, b: Shape, cycle: usize) -> (f64, f64) {
    let pairs = a.terms as f64 * b.terms as f64;
    let filled = pairs.min(cost::product_len(a.len, b.len, cycle) as f64);
    // There are two bounds on the bits: the size of all the products of two terms, and every
    // coefficient at its widest.
    let in_pairs = pairs * (a.mean_words + b.mean_words) * f64::from(Word::BITS);
    let widest = a.bits + b.bits + (a.terms.min(b.terms).max(1) as f64).log2();
    (filled, widest.min(in_pairs / filled.max(1.0)))
}
