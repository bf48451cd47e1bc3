//! Passing over turns that would find nothing.
//!
//! With many distinct costs most turns find nothing, and looking ahead is cheaper than the heap.

use super::bitset::BitSet;
use super::expand::Direction;
use super::sweep::Sweep;

/// Whether a class of one map is sure to find nothing from these residues.
#[inline]
pub(super) fn finds_nothing(
    sweep: &Sweep<'_>,
    class: u32,
    residues: &[u32],
    unreached: &BitSet,
) -> bool {
    let moves = sweep.moves;
    let by = match moves.classes[class as usize].members[..] {
        [by] if sweep.cutoffs.looks_ahead && moves.get(by).is_single() => moves.get(by),
        _ => return false,
    };
    !residues.iter().any(|&x| match sweep.direction {
        Direction::Forward => unreached.contains(by.apply(x.into())),
        Direction::Backward => by.sources(x.into()).any(|y| unreached.contains(y)),
    })
}
