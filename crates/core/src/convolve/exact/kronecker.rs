//! Kronecker's substitution: each word of a coefficient becomes a term of its own, with room after
//! it for the longest product.

use std::hint::select_unpredictable;

use dashu_int::{IBig, UBig, Word};

use super::operand::Operand;
use super::plan::{Shape, packing};
use crate::convolve::arithmetic::Arithmetic;
use crate::convolve::convert::Triple;
use crate::convolve::residues::Residues;
use crate::convolve::workspace::Workspace;
use crate::memory::{try_padded, try_with_capacity, try_zeroed};
use crate::ntt::PRIMES;
use crate::{Integer, Result};

/// a·b modulo x^len − 1, where neither is 0 or longer than `len`.
pub(super) fn product(
    workspace: &mut Workspace,
    a: &Operand<'_>,
    b: &Operand<'_>,
    len: usize,
) -> Result<Vec<Integer>> {
    let (mut arithmetic, product) = residues(workspace, a, b, len)?;
    let sums = arithmetic.unload_signed(product)?;
    let stride = packing(a.shape, b.shape).0 as usize;
    let (mut product, mut scratch) = (try_with_capacity(len)?, Vec::new());
    product.extend(
        sums.chunks(stride)
            .map(|sums| Integer(unpack(sums, &mut scratch))),
    );
    try_padded(product, len)
}

/// The same product, still packed and modulo the primes.
pub(super) fn residues<'a>(
    workspace: &'a mut Workspace,
    a: &Operand<'_>,
    b: &Operand<'_>,
    len: usize,
) -> Result<(Arithmetic<'a>, Residues<'a>)> {
    let (stride, primes) = packing(a.shape, b.shape);
    let stride = stride as usize;
    let words = |shape: Shape| {
        (shape.len - 1)
            .saturating_mul(stride)
            .saturating_add(shape.words() as usize)
    };
    let cycle = len.saturating_mul(stride);
    let points = workspace.points(words(a.shape), words(b.shape), cycle);
    let mut arithmetic = workspace.arithmetic(primes, points, 2, 1)?;
    let mut points_of = |operand: &Operand<'_>| -> Result<_> {
        let mut packed = pack(
            &mut arithmetic,
            &operand.values,
            stride,
            words(operand.shape),
        )?;
        arithmetic.forward(&mut packed, points);
        Ok(packed)
    };
    let mut product = points_of(a)?;
    let other = (a.values != b.values).then(|| points_of(b)).transpose()?;
    arithmetic.multiply(&mut product, other.as_ref(), cycle);
    other
        .into_iter()
        .for_each(|other| arithmetic.recycle(other));
    Ok((arithmetic, product))
}

/// `len` words, each with the sign of the coefficient that it belongs to.
fn pack<'a>(
    arithmetic: &mut Arithmetic<'a>,
    values: &[Integer],
    stride: usize,
    len: usize,
) -> Result<Residues<'a>> {
    let (mut words, mut negatives) = (try_zeroed::<u64>(len)?, try_zeroed::<bool>(len)?);
    let slots = words.chunks_mut(stride).zip(negatives.chunks_mut(stride));
    for ((words, negatives), value) in slots.zip(values) {
        let slots = words.iter_mut().zip(negatives);
        for ((slot, is_negative), &word) in slots.zip(value.0.as_sign_words().1) {
            (*slot, *is_negative) = (word as _, value.is_negative());
        }
    }
    let mut residues = arithmetic.load(&words);
    if negatives.contains(&true) {
        for (part, prime) in residues.parts.iter_mut().zip(PRIMES) {
            for (slot, &is_negative) in part.buffer.iter_mut().zip(&negatives) {
                // 0 stays, as the transform takes only values below 2p.
                let negates = is_negative & (*slot != 0);
                *slot = select_unpredictable(negates, 2 * prime.value - *slot, *slot);
            }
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
