//! Intervals of residues, and a map from them to keys.

use std::collections::BTreeMap;

use super::key::Key;

/// A half-open interval of residues, as its start and its end. It never wraps round.
pub(super) type Span = (u64, u64);

/// Spans that do not overlap, each with a key.
#[derive(Debug, Default)]
pub(super) struct SpanMap {
    /// Each span's start and key, indexed by its end.
    by_end: BTreeMap<u64, (u64, Key)>,
}

impl SpanMap {
    /// The parts of a span that have keys, rising.
    pub fn within(&self, (start, end): Span) -> impl Iterator<Item = (Span, Key)> {
        let later = self.by_end.range(start + 1..);
        later
            .take_while(move |(_, (low, _))| *low < end)
            .map(move |(&high, &(low, key))| ((low.max(start), high.min(end)), key))
    }

    pub fn get(&self, x: u64) -> Option<Key> {
        self.within((x, x + 1)).next().map(|part| part.1)
    }

    /// None of the span may have a key yet.
    pub fn insert(&mut self, (start, end): Span, key: Key) {
        self.by_end.insert(end, (start, key));
    }

    /// Gives `key` to the parts of a span that have none, and appends those to `filled`. Returns
    /// how many parts it met, of both kinds.
    pub fn fill(&mut self, (mut start, end): Span, key: Key, filled: &mut Vec<Span>) -> u64 {
        let (before, mut met) = (filled.len(), 0);
        for ((low, high), _) in self.within((start, end)) {
            filled.extend((start < low).then_some((start, low)));
            (start, met) = (high, met + 1);
        }
        filled.extend((start < end).then_some((start, end)));
        filled[before..]
            .iter()
            .for_each(|&gap| self.insert(gap, key));
        met + (filled.len() - before) as u64
    }
}
