//! A set of residues, a bit each.

use crate::Result;
use crate::memory::try_filled;
use crate::reach::spans::Span;

/// A set of up to 64 residues, as a base and a mask. Bit i of the mask stands for base + i.
pub(in crate::reach) type Word = (u64, u64);

/// Packs rising residues into words.
pub(super) fn pack(residues: impl Iterator<Item = u64>, words: &mut Vec<Word>) {
    words.clear();
    for x in residues {
        match words.last_mut() {
            Some((base, bits)) if x - *base < 64 => *bits |= 1 << (x - *base),
            _ => words.push((x, 1)),
        }
    }
}

#[derive(Debug)]
pub(in crate::reach) struct BitSet {
    modulus: u64,
    len: u64,
    /// A spare word of zeros follows the last residue.
    words: Vec<u64>,
    /// Layers for skipping empty words. Each has a bit for each word of the layer below, which is
    /// clear only if that word is 0. A removal leaves these bits alone, and the next search that
    /// meets a stale one clears it.
    summaries: Vec<Vec<u64>>,
}

impl BitSet {
    pub fn empty(modulus: u64) -> Result<Self> {
        let words = try_filled(0, modulus as usize / 64 + 2)?;
        let (mut summaries, mut below) = (Vec::new(), words.len());
        while below > 1 {
            below = below.div_ceil(64);
            summaries.push(try_filled(0, below)?);
        }
        Ok(Self {
            modulus,
            len: 0,
            words,
            summaries,
        })
    }

    pub fn full(modulus: u64) -> Result<Self> {
        let mut set = Self::empty(modulus)?;
        let mut count = modulus as usize;
        for layer in std::iter::once(&mut set.words).chain(&mut set.summaries) {
            for (word, first) in layer.iter_mut().zip((0..count).step_by(64)) {
                *word = u64::MAX >> (first + 64).saturating_sub(count);
            }
            count = count.div_ceil(64);
        }
        set.len = modulus;
        Ok(set)
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    #[inline]
    pub fn contains(&self, x: u64) -> bool {
        self.words[x as usize / 64] >> (x % 64) & 1 == 1
    }

    /// `x` must not be in the set.
    pub fn insert(&mut self, x: u64) {
        let mut at = x as usize;
        for layer in std::iter::once(&mut self.words).chain(&mut self.summaries) {
            layer[at / 64] |= 1 << (at % 64);
            at /= 64;
        }
        self.len += 1;
    }

    /// Removes `x`, and tells whether it was there. It does not branch on that.
    #[inline]
    pub fn take(&mut self, x: u64) -> bool {
        let found = self.contains(x);
        self.words[x as usize / 64] &= !(1 << (x % 64));
        self.len -= u64::from(found);
        found
    }

    /// Removes and visits the members in a span.
    #[inline]
    pub fn take_span(&mut self, (mut start, end): Span, mut visit: impl FnMut(u64)) {
        while let Some(x) = self.first_in((start, end)) {
            self.take(x);
            visit(x);
            start = x + 1;
        }
    }

    /// Removes and visits the members among `words` moved up by the residue `shift`.
    pub fn take_shifted(&mut self, words: &[Word], shift: u64, mut visit: impl FnMut(u64)) {
        let m = self.modulus;
        let (plain, wrapped) = words.split_at(words.partition_point(|word| word.0 + shift < m));
        for &(base, bits) in plain {
            self.take_word((base + shift, bits), &mut visit);
        }
        // Words do not overlap, so only this one can lie across the end.
        if let Some(&(base, bits)) = plain.last() {
            let rest = bits.unbounded_shr((m - base - shift) as u32);
            self.take_word((0, rest), &mut visit);
        }
        for &(base, bits) in wrapped {
            self.take_word((base + shift - m, bits), &mut visit);
        }
    }

    #[inline(always)]
    fn take_word(&mut self, (base, bits): Word, visit: &mut impl FnMut(u64)) {
        let pair = &self.words[base as usize / 64..][..2];
        let window = (u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (base % 64);
        let mut found = window as u64 & bits;
        while found != 0 {
            let x = base + u64::from(found.trailing_zeros());
            self.take(x);
            visit(x);
            found &= found - 1;
        }
    }

    /// The least member in a span.
    #[inline]
    pub fn first_in(&mut self, (start, end): Span) -> Option<u64> {
        let (at, rest) = (
            start as usize / 64,
            self.words[start as usize / 64] >> (start % 64),
        );
        let first = if rest != 0 {
            start + u64::from(rest.trailing_zeros())
        } else if (at as u64 + 1) * 64 < end {
            let at = next_word(&self.words, &mut self.summaries, at + 1)?;
            at as u64 * 64 + u64::from(self.words[at].trailing_zeros())
        } else {
            end
        };
        (first < end).then_some(first)
    }
}

/// The first of `words` from `at` on that is not 0.
fn next_word(words: &[u64], summaries: &mut [Vec<u64>], mut at: usize) -> Option<usize> {
    while *words.get(at)? == 0 {
        let (summary, higher) = summaries.split_first_mut()?;
        summary[at / 64] &= !(1 << (at % 64));
        let rest = summary[at / 64] >> (at % 64);
        at = if rest != 0 {
            at + rest.trailing_zeros() as usize
        } else {
            let group = next_word(summary, higher, at / 64 + 1)?;
            group * 64 + summary[group].trailing_zeros() as usize
        };
    }
    Some(at)
}
