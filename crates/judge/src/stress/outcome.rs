//! Making one planned input and running the program on it, on any thread.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use super::plan::{Draw, Drawn};
use super::trial::{Failure, Stress};
use crate::error::{Error, Result};
use crate::helpers::{Measure, Reply, SlowInputs};

/// The result of one draw. The error of a draw without a valid input is reported only if no draw
/// gives one.
pub enum Outcome {
    /// It repeats an earlier input, or is a test outside the user's further constraints.
    Skipped,
    /// The generator's input is outside those constraints.
    OutsideConstraints(Error),
    Impossible(Error),
    Rejected {
        fingerprint: u64,
        error: Error,
    },
    Ran {
        fingerprint: u64,
        size: usize,
        is_checked: bool,
        failure: Option<Box<Failure>>,
    },
    TooLargeForReference(Measure),
    ReferenceCrashed(Error, Arc<[u8]>),
    OutOfTime,
}

impl Outcome {
    /// Whether this outcome has no effect on later draws, so that their results remain valid.
    pub fn is_routine(&self) -> bool {
        match self {
            Self::Skipped | Self::OutsideConstraints(_) | Self::Rejected { .. } => true,
            Self::Ran { failure, .. } => failure.is_none(),
            _ => false,
        }
    }
}

impl Stress<'_> {
    /// `is_repeat` gets the fingerprint of an input that has no stored answer.
    pub(super) fn try_draw(
        &self,
        draw: &Draw,
        slow_inputs: &SlowInputs,
        is_repeat: impl FnOnce(u64) -> bool,
    ) -> Result<Outcome> {
        let (input, mut expected) = match self.draw(draw)? {
            Drawn::Input(input, stored) => (input, stored),
            Drawn::OutsideConstraints if matches!(draw, Draw::Test(_)) => {
                return Ok(Outcome::Skipped);
            }
            Drawn::OutsideConstraints => {
                let error = Error::new("no input of the generator meets --where");
                let help = "loosen the constraints, or make the generator keep to them";
                return Ok(Outcome::OutsideConstraints(error.with_help(help)));
            }
            Drawn::Impossible(error) => return Ok(Outcome::Impossible(error)),
        };
        let fingerprint = BuildHasherDefault::<DefaultHasher>::new().hash_one(&input);
        let measure = Measure::of(&input);
        if expected.is_none() {
            if is_repeat(fingerprint) {
                return Ok(Outcome::Skipped);
            } else if let Some(rejection) = self.rejection(&input)? {
                let error = self.no_valid_input(&rejection);
                return Ok(Outcome::Rejected { fingerprint, error });
            } else if self.reference.is_some() && !slow_inputs.rules_out(measure) {
                match self.ask(&input)? {
                    Reply::Answer(answer) => expected = Some(answer),
                    Reply::TooLarge => return Ok(Outcome::TooLargeForReference(measure)),
                    Reply::Crashed(error) => return Ok(Outcome::ReferenceCrashed(error, input)),
                }
            }
        }
        let is_checked = expected.is_some();
        let failure = self.failure(self.run(input, expected, self.limits())?)?;
        Ok(Outcome::Ran {
            fingerprint,
            size: measure.size,
            is_checked,
            failure: failure.map(Box::new),
        })
    }

    fn no_valid_input(&self, rejection: &str) -> Error {
        let problem = format!("no valid input was found; of the last one tried, {rejection}");
        Error::new(problem).with_help(match self.generator {
            Some(_) => "the generator and the validator must agree",
            None => "if valid inputs are rare, write a program that makes them, and give it as --generator",
        })
    }
}
