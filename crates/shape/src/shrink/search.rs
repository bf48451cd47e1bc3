//! The best input so far, and the checks that a candidate must pass to replace it.

use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::quality::FixedState;

use super::edit::Cell;
use super::limits::{FEW, MANY};
use super::order::{Scale, SortKey};
use super::plan::Plan;
use crate::input::Input;
use crate::model::VariableId;

/// Why a pass ends early.
pub enum Halt {
    /// The caller has ended the search.
    Stopped,
    /// A [limited pass](Search::with_run_limit) has succeeded or used up its runs.
    PassEnded,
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
    sort_key: SortKey,
    /// The fingerprints of what `fails` has seen.
    tried: HashSet<u64>,
    /// How many more runs the current pass may take, if it has a limit.
    runs_left: Option<usize>,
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
            sort_key: SortKey::of(&start, &plan.scales),
            best: start,
            successes: 0,
            tried: HashSet::default(),
            runs_left: None,
            fails,
            stop,
        }
    }

    /// Tries the best input with an edit, and tells whether that is the new best.
    pub fn attempt(&mut self, edit: impl FnOnce(&mut Input)) -> Step<bool> {
        self.check_stop()?;
        let mut candidate = self.best.clone();
        edit(&mut candidate);
        Ok(self.consider(candidate)? == Outcome::Kept)
    }

    /// Asks whether the caller wants to stop, if the input is large enough for the next edit to be
    /// slow.
    pub fn check_stop(&mut self) -> Step {
        match self.size() > MANY && (self.stop)() {
            true => Err(Halt::Stopped),
            false => Ok(()),
        }
    }

    fn consider(&mut self, mut candidate: Input) -> Step<Outcome> {
        if (self.stop)() {
            return Err(Halt::Stopped);
        } else if self.runs_left == Some(0) {
            return Err(Halt::PassEnded);
        } else if candidate != self.best && !candidate.repair(&self.plan.scales) {
            return Ok(Outcome::Refused);
        } else if candidate == self.best {
            return Ok(Outcome::Same);
        }
        let sort_key = SortKey::of(&candidate, &self.plan.scales);
        let fingerprint = FixedState::default().hash_one(&candidate.root);
        if sort_key >= self.sort_key || !self.tried.insert(fingerprint) {
            return Ok(Outcome::Refused);
        }
        self.runs_left = self.runs_left.map(|runs| runs - 1);
        if !(self.fails)(&candidate) {
            return Ok(Outcome::Refused);
        }
        (self.best, self.sort_key) = (candidate, sort_key);
        self.successes += 1;
        self.runs_left = self.runs_left.map(|_| 0);
        Ok(Outcome::Kept)
    }

    /// Looks for the least `n` below `top` whose `edit(n)` is kept, where `top` stands for the best
    /// input. Each edit is made to the input as it was at the start. If none is kept, `top - 1` was
    /// tried.
    pub fn search_least(&mut self, top: i128, edit: impl Fn(&mut Input, i128)) -> Step {
        if top <= 0 {
            return Ok(());
        }
        let (start, mut low, mut high) = (self.best.clone(), 0, top);
        // Most answers are tiny or `top` itself, and these guesses find both without a binary
        // search.
        let mut guesses = [0, 1, 3, 15, top / 2, top - 2, top - 1];
        guesses.sort_unstable();
        while low < high {
            let guess = match guesses.iter().find(|&&guess| guess >= low) {
                Some(&guess) if high == top => guess,
                _ => (low + (high - low) / 2).min(low.saturating_mul(low.max(2))),
            };
            self.check_stop()?;
            let mut candidate = start.clone();
            edit(&mut candidate, guess);
            match self.consider(candidate)? {
                Outcome::Refused => low = guess + 1,
                Outcome::Kept | Outcome::Same => high = guess,
            }
        }
        Ok(())
    }

    /// Runs a pass with many unlikely edits until its first success, or for at most `runs` runs. On
    /// a large input it does nothing.
    pub fn with_run_limit(&mut self, runs: usize, pass: impl FnOnce(&mut Self) -> Step) -> Step {
        if self.size() > FEW {
            return Ok(());
        }
        self.runs_left = Some(runs);
        let end = pass(self);
        self.runs_left = None;
        match end {
            Err(Halt::PassEnded) => Ok(()),
            end => end,
        }
    }

    pub fn size(&self) -> usize {
        self.sort_key.size
    }

    pub fn scale(&self, variable: VariableId) -> &'a Scale {
        &self.plan.scales[variable]
    }

    /// How many steps a value is above the simplest, or 0 if a repair has removed it.
    pub fn steps_above_simplest(&self, cell: &Cell) -> i128 {
        let scale = self.scale(cell.variable);
        (cell.get(&self.best)).map_or(0, |value| scale.magnitude(value) - scale.floor())
    }
}
