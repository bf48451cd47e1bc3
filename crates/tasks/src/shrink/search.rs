//! The best input so far, and the one gate that every candidate passes.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::{FieldId, Input, Task};

/// The caller has ended the search.
pub(super) struct Stopped;

pub(super) type Step<T = ()> = Result<T, Stopped>;

/// The place of one value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Slot {
    pub field: FieldId,
    pub index: usize,
}

impl Slot {
    pub fn get(self, input: &Input) -> u64 {
        input.values(self.field)[self.index]
    }

    pub fn set(self, input: &mut Input, value: u64) {
        input.edit(self.field, |values| values[self.index] = value);
    }
}

pub(super) struct Search<'a> {
    pub task: &'a Task,
    pub best: Input,
    pub successes: u64,
    /// The lists that must stay free of repeats.
    pub distinct: Vec<FieldId>,
    /// The fingerprints of what `fails` has seen.
    tried: HashSet<u64>,
    fails: &'a mut dyn FnMut(&Input) -> bool,
    stop: &'a mut dyn FnMut() -> bool,
}

impl<'a> Search<'a> {
    pub fn new(
        task: &'a Task,
        start: Input,
        fails: &'a mut dyn FnMut(&Input) -> bool,
        stop: &'a mut dyn FnMut() -> bool,
    ) -> Self {
        let distinct = (start.fields().enumerate())
            .filter(|(_, (field, values))| field.distinct && all_differ(values))
            .map(|(id, _)| id)
            .collect();
        Self {
            task,
            best: start,
            successes: 0,
            distinct,
            tried: HashSet::new(),
            fails,
            stop,
        }
    }

    /// Tries the best input with a change, and tells whether that is the new best.
    pub fn attempt(&mut self, change: impl FnOnce(&mut Input)) -> Step<bool> {
        if (self.stop)() {
            return Err(Stopped);
        }
        let mut candidate = self.best.clone();
        change(&mut candidate);
        let kept = size(&candidate) < size(&self.best)
            && candidate.is_within_bounds()
            && (self.distinct.iter()).all(|&id| {
                let values = candidate.values(id);
                self.best.values(id).starts_with(values) || all_differ(values)
            })
            && self.tried.insert(fingerprint(&candidate))
            && (self.fails)(&candidate);
        if kept {
            self.best = candidate;
            self.successes += 1;
        }
        Ok(kept)
    }

    /// [`attempt`](Self::attempt), for a change to one field.
    pub fn attempt_on(&mut self, id: FieldId, change: impl FnOnce(&mut Vec<u64>)) -> Step<bool> {
        self.attempt(|input| input.edit(id, change))
    }

    /// Bisects for the least `n` in `0..kept` whose `change(n)` is kept, given that `kept` itself
    /// stands for the best input. Each change is applied to the input as it was at the start.
    pub fn bisect(&mut self, mut kept: u64, change: impl Fn(&mut Input, u64)) -> Step {
        let (start, mut low) = (self.best.clone(), 0);
        while low < kept {
            // Most answers are tiny, so the guesses grow by squaring until one is too high.
            let middle = (low + (kept - low) / 2).min(low.saturating_mul(low.max(2)));
            let success = self.attempt(|input| {
                input.clone_from(&start);
                change(input, middle);
            })?;
            if success {
                kept = middle;
            } else {
                low = middle + 1;
            }
        }
        Ok(())
    }

    pub fn lists(&self) -> Vec<FieldId> {
        lists(&self.best).collect()
    }

    /// The numbers that are not lengths.
    pub fn numbers(&self) -> Vec<Slot> {
        let slot = |field| Slot { field, index: 0 };
        numbers(&self.best).map(slot).collect()
    }

    /// Every value of every list.
    pub fn items(&self) -> Vec<Slot> {
        lists(&self.best)
            .flat_map(|field| (0..self.len(field)).map(move |index| Slot { field, index }))
            .collect()
    }

    /// Every value that can be changed.
    pub fn slots(&self) -> Vec<Slot> {
        [self.numbers(), self.items()].concat()
    }

    pub fn len(&self, id: FieldId) -> usize {
        self.best.values(id).len()
    }

    pub fn get(&self, slot: Slot) -> u64 {
        slot.get(&self.best)
    }

    /// The least value that the statement allows in a field.
    pub fn floor(&self, id: FieldId) -> u64 {
        *self.best.shape().fields[id].bounds.start()
    }

    pub fn modulus(&self) -> Option<u64> {
        self.task.modulus(&self.best)
    }
}

/// The least number from `floor` up that agrees with `value` modulo `modulus`.
pub(super) fn least_congruent(value: u64, modulus: u64, floor: u64) -> u64 {
    floor + (value % modulus + modulus - floor % modulus) % modulus
}

fn lists(input: &Input) -> impl Iterator<Item = FieldId> {
    let fields = input.shape().fields;
    (0..fields.len()).filter(|&id| fields[id].length().is_some())
}

fn numbers(input: &Input) -> impl Iterator<Item = FieldId> {
    let shape = input.shape();
    (0..shape.fields.len())
        .filter(|&id| shape.fields[id].length().is_none() && shape.list_counted_by(id).is_none())
}

/// The order of inputs. Every success goes down in it, so the search ends.
fn size(input: &Input) -> impl Ord {
    let lists: Vec<&[u64]> = lists(input).map(|id| input.values(id)).collect();
    let count: usize = lists.iter().map(|list| list.len()).sum();
    let numbers: Vec<u64> = numbers(input).map(|id| input.number(id)).collect();
    let sum: u128 = lists
        .iter()
        .copied()
        .flatten()
        .map(|&v| u128::from(v))
        .sum();
    (count, numbers, sum, lists)
}

fn all_differ(values: &[u64]) -> bool {
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    sorted.is_sorted_by(|a, b| a < b)
}

fn fingerprint(input: &Input) -> u64 {
    let mut hasher = DefaultHasher::new();
    for (_, values) in input.fields() {
        values.hash(&mut hasher);
    }
    hasher.finish()
}
