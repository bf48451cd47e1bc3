//! Dijkstra's order, a level at a time.
//!
//! A level is the set of residues that share a key. Levels are found in rising order, so each
//! class of equal costs meets them in that order too, and needs only a cursor. The heap holds one
//! entry a class, and a residue's key is final when it is first seen.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::key::Key;
use super::moves::Class;

/// A class of moves, and the level to apply it to.
pub(super) type Source = (u32, u32);

#[derive(Debug)]
pub(super) struct Schedule<'a> {
    classes: &'a [Class],
    /// The key of each level so far. Level 0 is the origin.
    pub keys: Vec<Key>,
    waiting: BinaryHeap<Reverse<(Key, Source)>>,
    /// Classes that have been applied to every level so far.
    idle: Vec<u32>,
}

impl<'a> Schedule<'a> {
    pub fn new(classes: &'a [Class]) -> Self {
        let mut schedule = Self {
            classes,
            keys: Vec::new(),
            waiting: BinaryHeap::with_capacity(classes.len()),
            idle: (0..classes.len() as u32).collect(),
        };
        schedule.add_level(Key::ZERO);
        schedule
    }

    /// The least key that a new level might have.
    pub fn peek(&self) -> Option<Key> {
        self.waiting.peek().map(|entry| entry.0.0)
    }

    /// Takes that key, with every source that leads to it. Hand them back with [`Self::resume`].
    pub fn take(&mut self, sources: &mut Vec<Source>) -> Option<Key> {
        let key = self.peek()?;
        sources.clear();
        while self.peek() == Some(key) {
            sources.extend(self.waiting.pop().map(|entry| entry.0.1));
        }
        Some(key)
    }

    pub fn add_level(&mut self, key: Key) {
        let level = self.keys.len() as u32;
        self.keys.push(key);
        while let Some(class) = self.idle.pop() {
            self.wait((class, level));
        }
    }

    /// Moves each source on to its next level, passing over any known to find nothing.
    pub fn resume(&mut self, sources: &[Source], mut is_barren: impl FnMut(Source) -> bool) {
        for &(class, done) in sources {
            match (done + 1..self.keys.len() as u32).find(|&level| !is_barren((class, level))) {
                Some(level) => self.wait((class, level)),
                None => self.idle.push(class),
            }
        }
    }

    fn wait(&mut self, (class, level): Source) {
        let key = self.keys[level as usize] + self.classes[class as usize].weight;
        self.waiting.push(Reverse((key, (class, level))));
    }
}
