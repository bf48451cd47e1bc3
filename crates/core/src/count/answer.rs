//! Checks a question, and gives it to the methods that can answer it.

use std::ops::RangeInclusive;

use dashu_int::IBig;

use super::open_ended;
use super::planned::Solver;
use super::probability::Probability;
use super::setup::{Setup, Wanted};
use super::table::Counts;
use crate::numbers::big::Big;
use crate::numbers::modular::Modular;
use crate::{Error, Integer, Result};

pub(super) struct Question<'a> {
    setup: &'a Setup,
    wanted: Wanted<'a>,
}

impl<'a> Question<'a> {
    /// With `targets`, the answer is one row that holds their total.
    pub fn new(setup: &'a Setup, targets: Option<&'a RangeInclusive<IBig>>) -> Self {
        let wanted = setup.wanted(targets);
        Self { setup, wanted }
    }

    pub fn modulo(self, answer_modulus: u64) -> Result<Counts<u64>> {
        let Self { setup, wanted } = self;
        let numbers = &mut Modular::new(answer_modulus, &setup.options)?;
        setup.validate(wanted)?;
        if setup.is_open_ended() {
            open_ended::counts(numbers, setup, wanted)
        } else {
            Solver::new(setup, wanted).modulo(numbers, answer_modulus)
        }
    }

    pub fn exact(self) -> Result<Counts<Integer>> {
        let Self { setup, wanted } = self;
        setup.validate(wanted)?;
        if setup.is_open_ended() {
            open_ended::counts(&mut Big::exact(&setup.options), setup, wanted)
        } else {
            Solver::new(setup, wanted).exact()
        }
    }

    pub fn probability(self, digits: u32) -> Result<Counts<Probability>> {
        let Self { setup, wanted } = self;
        setup.validate(wanted)?;
        if digits > Probability::MAX_DIGITS {
            return Err(Error::TooLarge {
                what: "the number of decimal places",
                limit: Probability::MAX_DIGITS.into(),
            });
        }
        if setup.stages.iter().any(|stage| stage.moves.is_empty()) {
            return Err(Error::NoSequences);
        }
        match setup.repeats.first() {
            Some(repeat) if repeat.unordered => Err(Error::unsupported(
                "choices with no order are not equally likely, so there is no probability",
            )),
            Some(_) => Err(Error::unsupported(
                "sequences of different lengths are not equally likely, so there is no probability",
            )),
            None if setup.is_open_ended() => open_ended::probability(setup, wanted, digits),
            None => Solver::new(setup, wanted).probability(digits),
        }
    }
}
