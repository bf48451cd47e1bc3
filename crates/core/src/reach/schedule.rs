//! Dijkstra's order, a level at a time.
//!
//! A *level* is the set of residues that share a key, and a *turn* applies one class of moves, all
//! of one cost, to one level. Levels are found in rising order, so each class takes its turns in
//! that order too. The heap therefore holds only the next turn of each class, and a residue's key
//! is final when it is first seen.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::key::Key;
use super::moves::Class;

/// A class of moves, and the level to apply it to.
pub(super) type Turn = (u32, u32);

#[derive(Debug)]
pub(super) struct Schedule<'a> {
    classes: &'a [Class],
    /// The key of each level so far. Level 0 is the origin.
    pub keys: Vec<Key>,
    waiting: BinaryHeap<Reverse<(Key, Turn)>>,
    /// Classes that have been applied to every level so far.
    idle: Vec<u32>,
    /// Classes that were idle until the last level came.
    woken: Vec<u32>,
}

impl<'a> Schedule<'a> {
    pub fn new(classes: &'a [Class]) -> Self {
        let mut schedule = Self {
            classes,
            keys: Vec::new(),
            waiting: BinaryHeap::with_capacity(classes.len()),
            idle: (0..classes.len() as u32).collect(),
            woken: Vec::new(),
        };
        schedule.add_level(Key::ZERO);
        schedule.resume(&[], |_| false);
        schedule
    }

    /// The least key that a new level might have.
    fn peek(&self) -> Option<Key> {
        self.waiting.peek().map(|entry| entry.0.0)
    }

    /// Returns that key, and sets `turns` to all those that lead to it. Once they are done, pass
    /// them to [`Self::resume`].
    pub fn take(&mut self, turns: &mut Vec<Turn>) -> Option<Key> {
        let key = self.peek()?;
        turns.clear();
        while self.peek() == Some(key) {
            turns.extend(self.waiting.pop().map(|entry| entry.0.1));
        }
        Some(key)
    }

    /// Records a level found at the key just taken.
    pub fn add_level(&mut self, key: Key) {
        self.woken.append(&mut self.idle);
        self.keys.push(key);
    }

    /// Queues the next turn of each class in `turns`, and of each idle class if a level is new. It
    /// skips any turn that is known to find nothing.
    pub fn resume(&mut self, turns: &[Turn], mut finds_nothing: impl FnMut(Turn) -> bool) {
        let levels = self.keys.len() as u32;
        let taken = turns.iter().map(|&(class, done)| (class, done + 1));
        for (class, first) in taken.chain(self.woken.drain(..).map(|class| (class, levels - 1))) {
            let weight = self.classes[class as usize].weight;
            let mut later =
                (first..levels).map(|level| (self.keys[level as usize] + weight, (class, level)));
            match later.find(|&(_, turn)| !finds_nothing(turn)) {
                Some(entry) => self.waiting.push(Reverse(entry)),
                None => self.idle.push(class),
            }
        }
    }
}
