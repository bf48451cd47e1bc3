//! Operations that take one pass over a list of counts, which may stand for a polynomial in x.

use crate::Result;
use crate::memory::try_filled;
use crate::numbers::Numbers;

/// Converts a length to `usize`. One that is too long saturates, and so fails to be allocated.
pub(super) fn length(len: u128) -> usize {
    usize::try_from(len).unwrap_or(usize::MAX)
}

pub(super) fn zeros<V: Clone + Default>(len: u128) -> Result<Vec<V>> {
    try_filled(V::default(), length(len))
}

/// The polynomial 1, in `len` coefficients.
pub(super) fn one<N: Numbers>(numbers: &N, len: u128) -> Result<Vec<N::Value>> {
    let mut one = zeros(len)?;
    one[0] = numbers.one();
    Ok(one)
}

/// Multiplies by 1 − x^`gap`.
pub(super) fn take_differences<N: Numbers>(numbers: &N, series: &mut [N::Value], gap: u128) {
    let gap = length(gap);
    for index in (gap..series.len()).rev() {
        let (before, rest) = series.split_at_mut(index);
        numbers.sub(&mut rest[0], &before[index - gap]);
    }
}

/// Divides by 1 − x^`gap`, for a gap that is not 0.
pub(super) fn take_sums<N: Numbers>(numbers: &N, series: &mut [N::Value], gap: u128) {
    let mut blocks = series.chunks_mut(length(gap));
    let Some(mut before) = blocks.next() else {
        return;
    };
    for block in blocks {
        add_to(numbers, block, before);
        before = block;
    }
}

/// Adds `terms` to `sums`, as far as both go.
pub(super) fn add_to<N: Numbers>(numbers: &N, sums: &mut [N::Value], terms: &[N::Value]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        numbers.add(sum, term);
    }
}

/// Moves the count at each index i to `multiplier` · i modulo `modulus`. The multiplier is reduced.
pub(super) fn multiply_indices<N: Numbers>(
    numbers: &N,
    counts: &[N::Value],
    multiplier: u64,
    modulus: usize,
) -> Result<Vec<N::Value>> {
    let (mut moved, mut index) = (zeros(modulus as u128)?, 0);
    for count in counts {
        numbers.add(&mut moved[index], count);
        index += multiplier as usize;
        index = index.min(index.wrapping_sub(modulus));
    }
    Ok(moved)
}
