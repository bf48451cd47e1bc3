//! Checks a question, and gives it to the methods that can answer it.

use std::ops::RangeInclusive;

use dashu_int::IBig;

use super::open_ended;
use super::planned::Solver;
use super::probability::Probability;
use super::setup::Setup;
use super::table::Counts;
use crate::numbers::big::Big;
use crate::numbers::modular::Modular;
use crate::{Error, Integer, Result};

/// With targets, an answer is one row that holds their total.
type Targets<'a> = Option<&'a RangeInclusive<IBig>>;

impl Setup {
    pub fn modulo(&self, targets: Targets, answer_modulus: u64) -> Result<Counts<u64>> {
        let numbers = &mut Modular::new(answer_modulus, &self.options)?;
        let wanted = self.wanted(targets)?;
        if self.is_open_ended() {
            open_ended::counts(numbers, self, wanted)
        } else {
            Solver::new(self, wanted).modulo(numbers, answer_modulus)
        }
    }

    pub fn exact(&self, targets: Targets) -> Result<Counts<Integer>> {
        let wanted = self.wanted(targets)?;
        if self.is_open_ended() {
            open_ended::counts(&mut Big::exact(&self.options), self, wanted)
        } else {
            Solver::new(self, wanted).exact()
        }
    }

    pub fn probability(&self, targets: Targets, digits: u32) -> Result<Counts<Probability>> {
        let wanted = self.wanted(targets)?;
        if digits > Probability::MAX_DIGITS {
            return Err(Error::TooLarge {
                what: "the number of decimal places",
                limit: Probability::MAX_DIGITS.into(),
            });
        }
        if self.stages.iter().any(|stage| stage.moves.is_empty()) {
            return Err(Error::NoSequences);
        }
        match self.repeats.first() {
            Some(repeat) if repeat.unordered => Err(Error::unsupported(
                "choices with no order are not equally likely, so there is no probability",
            )),
            Some(_) => Err(Error::unsupported(
                "sequences of different lengths are not equally likely, so there is no probability",
            )),
            None if self.is_open_ended() => open_ended::probability(self, wanted, digits),
            None => Solver::new(self, wanted).probability(digits),
        }
    }
}
