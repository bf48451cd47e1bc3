//! The best input so far, and the one gate that every candidate passes.

use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::quality::FixedState;

use super::edit::Cell;
use super::limits::{FEW, MANY};
use super::order::{Scale, Weight};
use super::plan::Plan;
use crate::input::Input;
use crate::model::VariableId;

/// Why a pass ends early.
pub enum Halt {
    /// The caller has ended the search.
    Stopped,
    /// A [gamble](Search::gamble) is won or lost.
    Settled,
}

pub type Step<T = ()> = Result<T, Halt>;

#[derive(PartialEq)]
enum Outcome {
    Kept,
    /// Once repaired, the candidate is the best input itself.
    Same,
    Refused,
}

pub struct Search<'a> {
    pub plan: &'a Plan,
    pub best: Input,
    pub successes: u64,
    weight: Weight,
    /// The fingerprints of what `fails` has seen.
    tried: HashSet<u64>,
    /// How many more runs the current gamble may take.
    stake: Option<usize>,
    fails: &'a mut dyn FnMut(&Input) -> bool,
    stop: &'a mut dyn FnMut() -> bool,
}

impl<'a> Search<'a> {
    pub fn new(
        plan: &'a Plan,
        start: Input,
        fails: &'a mut dyn FnMut(&Input) -> bool,
        stop: &'a mut dyn FnMut() -> bool,
    ) -> Self {
        Self {
            plan,
            weight: Weight::of(&start, &plan.scales),
            best: start,
            successes: 0,
            tried: HashSet::default(),
            stake: None,
            fails,
            stop,
        }
    }

    /// Tries the best input with an edit, and tells whether that is the new best.
    pub fn attempt(&mut self, edit: impl FnOnce(&mut Input)) -> Step<bool> {
        self.breathe()?;
        let mut candidate = self.best.clone();
        edit(&mut candidate);
        Ok(self.judge(candidate)? == Outcome::Kept)
    }

    /// Gives the caller one more chance to stop, before work that is long on a large input.
    pub fn breathe(&mut self) -> Step {
        match self.size() > MANY && (self.stop)() {
            true => Err(Halt::Stopped),
            false => Ok(()),
        }
    }

    fn judge(&mut self, mut candidate: Input) -> Step<Outcome> {
        if (self.stop)() {
            return Err(Halt::Stopped);
        } else if self.stake == Some(0) {
            return Err(Halt::Settled);
        } else if candidate != self.best && !candidate.repair(&self.plan.scales) {
            return Ok(Outcome::Refused);
        } else if candidate == self.best {
            return Ok(Outcome::Same);
        }
        let weight = Weight::of(&candidate, &self.plan.scales);
        let fingerprint = FixedState::default().hash_one(&candidate.root);
        if weight >= self.weight || !self.tried.insert(fingerprint) {
            return Ok(Outcome::Refused);
        }
        self.stake = self.stake.map(|runs| runs - 1);
        if !(self.fails)(&candidate) {
            return Ok(Outcome::Refused);
        }
        (self.best, self.weight) = (candidate, weight);
        self.successes += 1;
        self.stake = self.stake.map(|_| 0);
        Ok(Outcome::Kept)
    }

    /// Looks for the least `n` below `top` whose `edit(n)` is kept, where `top` stands for the best
    /// input. Each edit is made to the input as it was at the start. If none is kept, `top - 1` was tried.
    pub fn descend(&mut self, top: i128, edit: impl Fn(&mut Input, i128)) -> Step {
        if top <= 0 {
            return Ok(());
        }
        let (start, mut low, mut high) = (self.best.clone(), 0, top);
        // Most answers are tiny or `top` itself, and these few guesses spare both a bisection.
        let mut guesses = [0, 1, 3, 15, top / 2, top - 2, top - 1];
        guesses.sort_unstable();
        while low < high {
            let guess = match guesses.iter().find(|&&guess| guess >= low) {
                Some(&guess) if high == top => guess,
                _ => (low + (high - low) / 2).min(low.saturating_mul(low.max(2))),
            };
            self.breathe()?;
            let mut candidate = start.clone();
            edit(&mut candidate, guess);
            match self.judge(candidate)? {
                Outcome::Refused => low = guess + 1,
                Outcome::Kept | Outcome::Same => high = guess,
            }
        }
        Ok(())
    }

    /// Runs a pass that has many long shots, on a small input only, until its first success or for
    /// at most `runs` runs.
    pub fn gamble(&mut self, runs: usize, pass: impl FnOnce(&mut Self) -> Step) -> Step {
        if self.size() > FEW {
            return Ok(());
        }
        self.stake = Some(runs);
        let end = pass(self);
        self.stake = None;
        match end {
            Err(Halt::Settled) => Ok(()),
            end => end,
        }
    }

    pub fn size(&self) -> usize {
        self.weight.size
    }

    pub fn scale(&self, variable: VariableId) -> &'a Scale {
        &self.plan.scales[variable]
    }

    /// How many steps a value is above the simplest, or 0 if a repair has removed it.
    pub fn height(&self, cell: &Cell) -> i128 {
        let scale = self.scale(cell.variable);
        (cell.get(&self.best)).map_or(0, |value| scale.magnitude(value) - scale.floor())
    }
}
