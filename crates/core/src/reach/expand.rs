//! Applying one move to one level of a table.

use super::bitset::{BitSet, Word, pack};
use super::moves::Move;
use crate::modular::Modulus;

/// Nanoseconds to try one map on one residue.
pub(super) const EDGE_NANOS: f64 = 3.0;
/// Nanoseconds to try one addition on one word.
pub(super) const WORD_NANOS: f64 = 1.5;

/// The level of a residue that has not been reached.
pub(super) const UNREACHED: u32 = u32::MAX;

/// Which way a search follows the steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    /// From one start.
    Forward,
    /// From one target, against the steps.
    Backward,
}

/// When each way to apply a move pays. None changes the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cutoffs {
    /// So many additions of one cost repay packing a level into words.
    pub packed_additions: usize,
    /// A level so many times larger than the unreached set is searched from that set's side.
    pub pull_ratio: u64,
    /// A range so wide is taken back as spans of a sorted level, not a constant at a time.
    pub span_width: u64,
    /// Whether a turn is seen to find something before it goes on the heap.
    pub looks_ahead: bool,
}

impl Cutoffs {
    pub const MEASURED: Self = Self {
        packed_additions: 32,
        pull_ratio: 4,
        span_width: 12,
        looks_ahead: true,
    };
}

/// The level that moves are being applied to.
#[derive(Debug)]
pub(super) struct Frontier<'a> {
    pub level: u32,
    pub residues: &'a mut [u32],
    /// The same residues where additions go a word at a time, or else empty.
    pub words: &'a [Word],
}

/// Sorts a level and packs it into words.
pub(super) fn pack_level(residues: &mut [u32], words: &mut Vec<Word>) {
    residues.sort_unstable();
    pack(residues.iter().map(|&x| x.into()), words);
}

/// The level that is being found.
#[derive(Debug)]
pub(super) struct Expansion<'a> {
    pub modulus: Modulus,
    pub direction: Direction,
    pub cutoffs: Cutoffs,
    /// Each residue's level, with its bits inverted.
    pub levels: &'a [u32],
    pub unreached: &'a mut BitSet,
    /// Has room for every unreached residue and one more.
    pub found: &'a mut [u32],
    pub count: usize,
}

impl Expansion<'_> {
    /// Finds the unreached residues one move from the frontier, and returns the nanoseconds that
    /// this took. Going backward, `link` gets each with the least offset that serves it.
    #[inline]
    pub fn apply(&mut self, by: &Move, from: &mut Frontier<'_>, link: impl FnMut(u64, u64)) -> f64 {
        let backward = self.direction == Direction::Backward;
        let (size, left) = (from.residues.len() as u64, self.unreached.len());
        let packed = by.is_addition() && !from.words.is_empty();
        let push = if packed {
            from.words.len() as u64
        } else {
            size
        };
        let pull = left.saturating_mul(if backward { 1 } else { by.fold.get() });
        if by.is_single() && pull.saturating_mul(self.cutoffs.pull_ratio) < push {
            self.pull(by, from.level, link);
            2.0 * EDGE_NANOS * pull as f64
        } else if packed {
            self.shift(by, from.words, link);
            WORD_NANOS * push as f64
        } else if !backward {
            self.push_forward(by, from.residues);
            EDGE_NANOS * size as f64
        } else if by.width < self.cutoffs.span_width && by.wraps() {
            self.push_backward(by, from.residues, link);
            EDGE_NANOS * (size * by.width) as f64
        } else {
            self.push_spans_backward(by, from.residues, link)
        }
    }

    /// Whether `x` is new. Whether it is cannot be predicted, so nothing branches on it.
    #[inline]
    fn visit(&mut self, x: u64) -> bool {
        let new = self.unreached.take(x);
        self.found[self.count] = x as u32;
        self.count += usize::from(new);
        new
    }

    #[inline]
    fn visit_span(&mut self, span: (u64, u64), mut also: impl FnMut(u64)) {
        self.unreached.take_span(span, |x| {
            self.found[self.count] = x as u32;
            self.count += 1;
            also(x);
        });
    }

    fn pull(&mut self, by: &Move, level: u32, mut link: impl FnMut(u64, u64)) {
        let mut next = 0;
        while let Some(x) = self.unreached.first_in((next, self.modulus.get())) {
            let in_frontier = |y: u64| self.levels[y as usize] == !level;
            let adjacent = match self.direction {
                Direction::Forward => by.sources(x).any(in_frontier),
                Direction::Backward => in_frontier(by.apply(x)),
            };
            if adjacent {
                self.visit(x);
                link(x, 0);
            }
            next = x + 1;
        }
    }

    fn shift(&mut self, by: &Move, words: &[Word], mut link: impl FnMut(u64, u64)) {
        let shift = match self.direction {
            Direction::Forward => by.constant,
            Direction::Backward => self.modulus.sub(0, by.constant),
        };
        self.unreached.take_shifted(words, shift, |x| {
            self.found[self.count] = x as u32;
            self.count += 1;
            link(x, 0);
        });
    }

    #[inline]
    fn push_forward(&mut self, by: &Move, frontier: &[u32]) {
        for &x in frontier {
            if by.is_single() {
                self.visit(by.apply(x.into()));
            } else {
                by.image(x.into())
                    .for_each(|span| self.visit_span(span, |_| {}));
            }
        }
    }

    #[inline]
    fn push_backward(&mut self, by: &Move, frontier: &[u32], mut link: impl FnMut(u64, u64)) {
        for offset in 0..by.width {
            let modulus = self.modulus;
            let landings = frontier.iter().map(|&y| modulus.sub(y.into(), offset));
            let visit = |x| {
                if self.visit(x) {
                    link(x, offset);
                }
            };
            if by.fold.get() == 1 {
                landings.filter_map(|y| by.first_source(y)).for_each(visit);
            } else {
                landings.flat_map(|y| by.sources(y)).for_each(visit);
            }
        }
    }

    /// Each residue of the frontier serves those whose first map lands after the one before it.
    fn push_spans_backward(
        &mut self,
        by: &Move,
        frontier: &mut [u32],
        mut link: impl FnMut(u64, u64),
    ) -> f64 {
        frontier.sort_unstable();
        let mut before = frontier.last().map_or(0, |&y| y.into());
        let mut spans = 0;
        for y in frontier.iter().map(|&y| u64::from(y)) {
            let (start, len) = by.landing((y, y + 1), before);
            by.preimage(start, len, |span| {
                self.visit_span(span, |x| link(x, by.offset(x, y)));
            });
            spans += by.preimage_size(len);
            before = y;
        }
        4.0 * EDGE_NANOS * spans as f64
    }
}
