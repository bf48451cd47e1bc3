//! A question as the caller put it.

use std::ops::RangeInclusive;

use dashu_int::IBig;
use foldhash::HashMap;

use super::given::{Given, Moves};
use crate::modular::Modulus;
use crate::{Error, Options, Result, Step};

#[derive(Clone, Debug, Default)]
pub(super) struct Setup {
    pub modulus: Option<Modulus>,
    /// Never beside a modulus.
    pub within: Option<RangeInclusive<IBig>>,
    pub start: IBig,
    pub stages: Vec<Given>,
    /// A valid question has one of these and no stage, or none.
    pub repeats: Vec<Repeat>,
    pub rows: Option<RangeInclusive<IBig>>,
    pub options: Options,
    /// The first fault in a stage. The answers report it, so that stages chain without `?`.
    pub fault: Option<Error>,
    /// Where each of the stages at the end that only add is, by its fingerprint.
    last_additions: HashMap<u64, usize>,
}

/// A stage with many lengths, or with no order.
#[derive(Clone, Debug)]
pub(super) struct Repeat {
    pub least: u64,
    pub most: Option<u64>,
    /// Each has at least one way.
    pub steps: Vec<Step>,
    pub unordered: bool,
}

/// The rows of an answer.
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
    /// Lengthens an equal stage if it can. Additions commute, so theirs need not be the last.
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
            _ => self.stages.push(Given { times, moves }),
        }
    }

    pub fn wanted<'a>(&'a self, targets: Option<&'a RangeInclusive<IBig>>) -> Wanted<'a> {
        match (targets, &self.rows) {
            (Some(targets), _) => Wanted::Total(targets),
            (None, Some(rows)) => Wanted::Rows(rows),
            (None, None) => Wanted::Table,
        }
    }

    /// Whether it is anything but stages of fixed length on residues or on unbounded sums.
    pub fn is_general(&self) -> bool {
        let multiplies = || self.stages.iter().any(|stage| !stage.moves.only_adds());
        !self.repeats.is_empty() || self.within.is_some() || self.modulus.is_none() && multiplies()
    }

    pub fn validate(&self, wanted: Wanted) -> Result<()> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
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
            return Ok(());
        };
        let product = repeat.steps.iter().find(|step| step.multiplier() != 1);
        Err(Error::unsupported(match product {
            _ if self.repeats.len() + self.stages.len() > 1 => {
                "a stage with many lengths or with no order must be the only one".to_owned()
            }
            Some(step) if repeat.unordered => {
                format!("{step} is not an addition, so the order of the steps cannot be ignored")
            }
            _ if repeat.unordered && self.within.is_some() => {
                "steps in no order have no values on the way to keep within bounds".to_owned()
            }
            _ => return Ok(()),
        }))
    }
}
