//! Applying one move to one level of a table.

use super::bitset::{BitSet, Word, pack};
use crate::modular::Modulus;
use crate::reach::moves::Move;

/// Nanoseconds to try one map on one residue.
pub(super) const EDGE_NANOS: f64 = 3.0;
/// Nanoseconds to try one addition on one word.
pub(super) const WORD_NANOS: f64 = 1.5;

/// The level of a residue that has not been reached.
pub(super) const UNREACHED: u32 = u32::MAX;

/// Which way a search follows the steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::reach) enum Direction {
    /// From one start.
    Forward,
    /// From one target, against the steps.
    Backward,
}

/// The thresholds for choosing how to apply a move. None changes the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::reach) struct Cutoffs {
    /// With this many additions of one cost, a level is packed into words and shifted.
    pub packed_additions: usize,
    /// If a level is this many times larger than the unreached set, each unreached residue is
    /// tested for a neighbour in the level instead.
    pub pull_ratio: u64,
    /// Going backward, a range this wide is applied as spans, not a constant at a time.
    pub span_width: u64,
    /// Whether turns that would find nothing are skipped before they go on the heap.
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
    pub fn apply(&mut self, mv: &Move, from: &mut Frontier<'_>, link: impl FnMut(u64, u64)) -> f64 {
        let backward = self.direction == Direction::Backward;
        let (size, left) = (from.residues.len() as u64, self.unreached.len());
        let packed = mv.is_addition() && !from.words.is_empty();
        let push = if packed {
            from.words.len() as u64
        } else {
            size
        };
        let pull = left.saturating_mul(if backward { 1 } else { mv.multiplicity.get() });
        if mv.is_single() && pull.saturating_mul(self.cutoffs.pull_ratio) < push {
            self.pull(mv, from.level, link);
            2.0 * EDGE_NANOS * pull as f64
        } else if packed {
            self.shift(mv, from.words, link);
            WORD_NANOS * push as f64
        } else if !backward {
            self.push_forward(mv, from.residues);
            EDGE_NANOS * size as f64
        } else if mv.width < self.cutoffs.span_width && mv.wraps() {
            self.push_backward(mv, from.residues, link);
            EDGE_NANOS * (size * mv.width) as f64
        } else {
            self.push_spans_backward(mv, from.residues, link)
        }
    }

    /// Records `x` if it is new, and tells whether it was. That is unpredictable, so nothing here
    /// branches on it.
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

    /// Tests each unreached residue for a neighbour in the frontier.
    fn pull(&mut self, mv: &Move, level: u32, mut link: impl FnMut(u64, u64)) {
        let mut next = 0;
        while let Some(x) = self.unreached.first_in((next, self.modulus.get())) {
            let in_frontier = |y: u64| self.levels[y as usize] == !level;
            let adjacent = match self.direction {
                Direction::Forward => mv.sources(x).any(in_frontier),
                Direction::Backward => in_frontier(mv.apply(x)),
            };
            if adjacent {
                self.visit(x);
                link(x, 0);
            }
            next = x + 1;
        }
    }

    /// Applies an addition to 64 residues at a time.
    fn shift(&mut self, mv: &Move, words: &[Word], mut link: impl FnMut(u64, u64)) {
        let shift = match self.direction {
            Direction::Forward => mv.constant,
            Direction::Backward => self.modulus.sub(0, mv.constant),
        };
        self.unreached.take_shifted(words, shift, |x| {
            self.found[self.count] = x as u32;
            self.count += 1;
            link(x, 0);
        });
    }

    #[inline]
    fn push_forward(&mut self, mv: &Move, frontier: &[u32]) {
        for &x in frontier {
            if mv.is_single() {
                self.visit(mv.apply(x.into()));
            } else {
                mv.image(x.into())
                    .for_each(|span| self.visit_span(span, |_| {}));
            }
        }
    }

    #[inline]
    fn push_backward(&mut self, mv: &Move, frontier: &[u32], mut link: impl FnMut(u64, u64)) {
        for offset in 0..mv.width {
            let modulus = self.modulus;
            let landings = frontier.iter().map(|&y| modulus.sub(y.into(), offset));
            let visit = |x| {
                if self.visit(x) {
                    link(x, offset);
                }
            };
            if mv.multiplicity.get() == 1 {
                landings.filter_map(|y| mv.first_source(y)).for_each(visit);
            } else {
                landings.flat_map(|y| mv.sources(y)).for_each(visit);
            }
        }
    }

    /// Links each residue x to the first residue of the frontier that its range of maps meets.
    fn push_spans_backward(
        &mut self,
        mv: &Move,
        frontier: &mut [u32],
        mut link: impl FnMut(u64, u64),
    ) -> f64 {
        frontier.sort_unstable();
        let mut before = frontier.last().map_or(0, |&y| y.into());
        let mut spans = 0;
        for y in frontier.iter().map(|&y| u64::from(y)) {
            let (start, len) = mv.first_map_window((y, y + 1), before);
            mv.preimage(start, len, |span| {
                self.visit_span(span, |x| link(x, mv.offset(x, y)));
            });
            spans += mv.preimage_size(len);
            before = y;
        }
        4.0 * EDGE_NANOS * spans as f64
    }
}
