//! Passing over turns that would find nothing.
//!
//! With many distinct costs most turns find nothing, and looking ahead is cheaper than the heap.

use super::bitset::BitSet;
use super::expand::Direction;
use super::key::Key;
use super::meter::Meter;
use super::moves::Moves;
use super::sweep::Sweep;
use crate::Result;
use crate::job::try_filled;

#[derive(Debug)]
pub(super) struct Lookahead<'a> {
    moves: &'a Moves,
    direction: Direction,
    /// For each residue, the least key of a waiting turn that finds it. Empty if not kept.
    promised: Vec<Key>,
}

impl<'a> Lookahead<'a> {
    pub fn new(sweep: &Sweep<'a>, meter: &mut Meter<'_>) -> Result<Self> {
        let is_kept = sweep.moves.classes.len() >= sweep.cutoffs.promising_classes;
        let size = if is_kept { sweep.size()? } else { 0 };
        meter.hold(size.saturating_mul(size_of::<Key>()))?;
        Ok(Self {
            moves: sweep.moves,
            direction: sweep.direction,
            promised: try_filled(Key::MAX, size)?,
        })
    }

    /// Whether a class of one map is sure to find nothing at `key` from these residues. A turn
    /// that only ties is kept, because it may give the first witness.
    #[inline]
    pub fn finds_nothing(
        &mut self,
        class: u32,
        residues: &[u32],
        key: Key,
        unreached: &BitSet,
    ) -> bool {
        let by = match self.moves.classes[class as usize].members[..] {
            [by] if self.moves.get(by).is_single() => self.moves.get(by),
            _ => return false,
        };
        let mut finds = |y: u64| {
            unreached.contains(y)
                && self.promised.get_mut(y as usize).is_none_or(|promised| {
                    *promised = key.min(*promised);
                    *promised == key
                })
        };
        !residues.iter().any(|&x| match self.direction {
            Direction::Forward => finds(by.apply(x.into())),
            Direction::Backward => by.sources(x.into()).any(&mut finds),
        })
    }
}
