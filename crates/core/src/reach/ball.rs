//! The residues nearest to a target, with no table.

use super::allowance::{Allowance, Stop};
use super::key::Key;
use super::moves::Moves;
use super::schedule::{Schedule, Turn};
use super::spans::{Span, SpanMap};

/// A search backward from the target that can be paused and resumed. It stores spans, so a wide
/// range or a multiplier of 0 costs little more than one residue.
#[derive(Debug)]
pub(super) struct Ball<'a> {
    moves: &'a Moves,
    schedule: Schedule<'a>,
    /// Every key here is final.
    pub keys: SpanMap,
    /// The spans of each level in turn. Those of a complete level are sorted.
    spans: Vec<Span>,
    /// Where each level starts in `spans`, and where the last complete one ends.
    bounds: Vec<usize>,
    /// The key of the level being found, so no residue outside the ball has a smaller one. `None`
    /// when nothing else reaches the target.
    pub radius: Option<Key>,
    turns: Vec<Turn>,
}

impl<'a> Ball<'a> {
    pub fn new(moves: &'a Moves, target: u64) -> Self {
        let (mut keys, mut spans, mut turns) = (SpanMap::default(), Vec::new(), Vec::new());
        keys.fill((target, target + 1), Key::ZERO, &mut spans);
        let mut schedule = Schedule::new(&moves.classes);
        let radius = schedule.take(&mut turns);
        Self {
            moves,
            schedule,
            keys,
            spans,
            bounds: vec![0, 1],
            radius,
            turns,
        }
    }

    /// Grows until no residue is left to find, or the allowance runs out. A level that was left
    /// half done is started again.
    pub fn grow(&mut self, allowance: &mut Allowance<'_>) -> Result<(), Stop> {
        while let Some(key) = self.radius {
            for at in 0..self.turns.len() {
                self.expand(self.turns[at], key, allowance)?;
            }
            self.close_level(key);
            self.schedule.resume(&self.turns, |_| false);
            self.radius = self.schedule.take(&mut self.turns);
        }
        Ok(())
    }

    fn expand(
        &mut self,
        (class, level): Turn,
        key: Key,
        allowance: &mut Allowance<'_>,
    ) -> Result<(), Stop> {
        let place = self.bounds[level as usize]..self.bounds[level as usize + 1];
        let mut found = Vec::new();
        for mv in self.moves.of(class) {
            let mut before = self.spans[place.end - 1].1 - 1;
            for at in place.clone() {
                if mv.preimage_is_truncated(self.spans[at]) {
                    return Err(Stop::GaveUp);
                }
                let (start, len) = mv.first_map_window(self.spans[at], before);
                allowance.require(mv.preimage_size(len))?;
                mv.preimage(start, len, |span| found.push(span));
                allowance.spend(u64::from(found.is_empty()))?;
                for span in found.drain(..) {
                    allowance.spend(self.keys.fill(span, key, &mut self.spans))?;
                }
                before = self.spans[at].1 - 1;
            }
        }
        Ok(())
    }

    fn close_level(&mut self, key: Key) {
        let mut level = self.spans.split_off(self.bounds[self.bounds.len() - 1]);
        level.sort_unstable();
        let joined = level.chunk_by(|a, b| a.1 == b.0);
        self.spans
            .extend(joined.map(|run| (run[0].0, run[run.len() - 1].1)));
        if !level.is_empty() {
            self.bounds.push(self.spans.len());
            self.schedule.add_level(key);
        }
    }
}
