//! The sizes of the tree's nodes, and how a buffer is cut into them.

use crate::simd::Isa;

/// The coefficients of a leaf.
pub(super) const LEAF: usize = 8;
/// The values in a cache line, and in the smallest node that whole vectors work on.
pub(crate) const ROW: usize = 16;
/// The values in the largest node that is worked level by level.
pub(super) const BLOCK: usize = 4096;
/// The primes have roots of unity for 2^23 leaves.
pub(crate) const MAX_POINTS: usize = LEAF << 23;

/// The values in a tile, which has a row for each lane. A number of points must be a multiple of
/// this.
pub(crate) fn tile_len(isa: Isa) -> usize {
    ROW * isa.lanes()
}

/// The fewest nodes of at most `size` values that make up the first `points`, with their numbers.
pub(super) fn whole_nodes(
    mut values: &mut [u32],
    points: usize,
    size: usize,
) -> impl Iterator<Item = (&mut [u32], usize)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let size = size.min(1 << (points - start).checked_ilog2()?);
        start += size;
        Some((values.split_off_mut(..size)?, start / size - 1))
    })
}

#[inline(always)]
pub(super) fn halves<T>(values: &mut [T]) -> [&mut [T]; 2] {
    values.split_at_mut(values.len() / 2).into()
}

#[inline(always)]
pub(super) fn quarters<T>(values: &mut [T]) -> [&mut [T]; 4] {
    let [low, high] = halves(values);
    let ([a, b], [c, d]) = (halves(low), halves(high));
    [a, b, c, d]
}

/// Takes the first `len` values off each slice.
pub(super) fn split_off_each<'a, const N: usize>(
    slices: &mut [&'a mut [u32]; N],
    len: usize,
) -> [&'a mut [u32]; N] {
    (slices.each_mut()).map(|slice| slice.split_off_mut(..len).expect("a longer slice"))
}
