//! A question as the caller put it.

use std::ops::RangeInclusive;

use dashu_int::IBig;
use foldhash::HashMap;

use super::given::{GivenStage, Moves};
use crate::modular::Modulus;
use crate::{Error, Options, Result, Step};

#[derive(Clone, Debug, Default)]
pub(super) struct Setup {
    pub modulus: Option<Modulus>,
    /// The bounds on every value of a sequence. Only a question with no modulus has them.
    pub within: Option<RangeInclusive<IBig>>,
    pub start: IBig,
    pub stages: Vec<GivenStage>,
    /// A valid question has at most one of these, and then no other stage.
    pub repeats: Vec<Repeat>,
    pub rows: Option<RangeInclusive<IBig>>,
    pub options: Options,
    /// The first error in a stage. The answers report it, so that stages chain without `?`.
    pub error: Option<Error>,
    /// The index in `stages`, by fingerprint, of each stage of additions since the last other
    /// stage.
    last_additions: HashMap<u64, usize>,
}

/// A stage with many lengths, or with no order.
#[derive(Clone, Debug)]
pub(super) struct Repeat {
    pub least: u64,
    pub most: Option<u64>,
    /// Each step has at least one way.
    pub steps: Vec<Step>,
    pub unordered: bool,
}

/// Which rows an answer has.
#[derive(Clone, Copy)]
pub(super) enum Wanted<'a> {
    Table,
    Rows(&'a RangeInclusive<IBig>),
    /// One row, for all these values.
    Total(&'a RangeInclusive<IBig>),
}

impl<'a> Wanted<'a> {
    pub fn range(self) -> Option<&'a RangeInclusive<IBig>> {
        match self {
            Self::Table => None,
            Self::Rows(range) | Self::Total(range) => Some(range),
        }
    }

    pub fn is_total(self) -> bool {
        matches!(self, Self::Total(_))
    }
}

impl Setup {
    /// Appends a stage, or lengthens an equal one that can be moved next to it. That is the last
    /// stage or, since additions commute, any of the last stages that only add.
    pub fn push(&mut self, times: u64, moves: Moves) {
        let next = self.stages.len();
        let candidate = if moves.only_adds() && self.within.is_none() {
            *self
                .last_additions
                .entry(moves.fingerprint())
                .or_insert(next)
        } else {
            self.last_additions = HashMap::default();
            next.saturating_sub(1)
        };
        match self.stages.get_mut(candidate) {
            Some(stage) if stage.moves == moves && stage.times <= u64::MAX - times => {
                stage.times += times;
            }
            _ => self.stages.push(GivenStage { times, moves }),
        }
    }

    /// Whether this is anything other than stages of a fixed length on residues or unbounded sums.
    pub fn is_open_ended(&self) -> bool {
        let multiplies = || self.stages.iter().any(|stage| !stage.moves.only_adds());
        !self.repeats.is_empty() || self.within.is_some() || self.modulus.is_none() && multiplies()
    }

    /// The rows of the answer, if the question is valid.
    pub fn wanted<'a>(&'a self, targets: Option<&'a RangeInclusive<IBig>>) -> Result<Wanted<'a>> {
        let rows = self.rows.as_ref().map_or(Wanted::Table, Wanted::Rows);
        let wanted = targets.map_or(rows, Wanted::Total);
        if let Some(error) = &self.error {
            return Err(error.clone());
        }
        let mut ranges = wanted.range().into_iter().chain(&self.within);
        if ranges.any(RangeInclusive::is_empty) {
            return Err(Error::EmptyRange);
        }
        if let (Wanted::Rows(rows), Some(modulus)) = (wanted, self.modulus)
            && (*rows.start() < IBig::ZERO || *rows.end() >= modulus.get().into())
        {
            return Err(Error::unsupported(format!(
                "the rows must be among the residues, 0 to {}",
                modulus.get() - 1
            )));
        }
        let Some(repeat) = self.repeats.first() else {
            return Ok(wanted);
        };
        let multiplication = repeat.steps.iter().find(|step| step.multiplier() != 1);
        Err(Error::unsupported(match multiplication {
            _ if self.repeats.len() + self.stages.len() > 1 => {
                "a stage with many lengths or with no order must be the only one".to_owned()
            }
            Some(step) if repeat.unordered => {
                format!("{step} is not an addition, so the order of the steps cannot be ignored")
            }
            _ if repeat.unordered && self.within.is_some() => {
                "steps in no order have no values on the way to keep within bounds".to_owned()
            }
            _ => return Ok(wanted),
        }))
    }
}
