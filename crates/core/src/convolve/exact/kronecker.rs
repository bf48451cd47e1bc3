//! Kronecker's substitution: each word of a coefficient becomes a term of its own, with room after
//! it for the longest product.

use dashu_int::{IBig, UBig, Word};

use super::plan::{Shape, packing};
use crate::convolve::convert::Triple;
use crate::convolve::padded;
use crate::convolve::residues::{Arithmetic, Residues};
use crate::convolve::workspace::Workspace;
use crate::job::{try_filled, try_with_capacity};
use crate::ntt::PRIMES;
use crate::{Integer, Result};

/// a·b modulo x^len − 1, where neither is 0 or longer than `len`.
pub(super) fn product(
    workspace: &mut Workspace,
    (a, a_shape): (&[Integer], Shape),
    (b, b_shape): (&[Integer], Shape),
    len: usize,
) -> Result<Vec<Integer>> {
    let (stride, primes) = packing(a_shape, b_shape);
    let stride = stride as usize;
    let words = |shape: Shape| {
        (shape.len - 1)
            .saturating_mul(stride)
            .saturating_add(shape.words() as usize)
    };
    let cycle = len.saturating_mul(stride);
    let points = workspace.points(words(a_shape), words(b_shape), cycle);
    let mut arithmetic = workspace.arithmetic(primes, points, 2)?;
    let packed_a = pack(&mut arithmetic, a, stride, words(a_shape))?;
    let packed_b = (a != b)
        .then(|| pack(&mut arithmetic, b, stride, words(b_shape)))
        .transpose()?;
    let product = arithmetic.product(packed_a, packed_b, cycle);
    let sums = arithmetic.unload_signed(product)?;
    let (mut product, mut scratch) = (try_with_capacity(len)?, Vec::new());
    product.extend(
        sums.chunks(stride)
            .map(|sums| Integer(unpack(sums, &mut scratch))),
    );
    padded(product, len)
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
