//! A user's program that checks a guarantee which the shape cannot state.

use crate::content::Content;
use crate::error::{Error, Result};
use crate::options::Options;
use crate::problem::Problem;
use crate::process::Exit;
use crate::program::Runnable;
use crate::run::Setup;
use crate::wording::excerpt;

/// The status by which an ICPC validator accepts.
const ICPC_ACCEPTS: Exit = Exit::Code(42);
const SHOWN: usize = 160;

pub struct Validator(Runnable);

impl Validator {
    /// The problem's validator, if it has one.
    pub fn prepare(problem: &Problem, options: &Options) -> Result<Option<Self>> {
        let prepare = |path| Runnable::helper(path, "validator", options).map(Self);
        problem.validator.as_deref().map(prepare).transpose()
    }

    /// Why it rejects `input`, if it does. A failed assertion is a rejection like any other.
    pub fn rejection(&self, input: &Content) -> Result<Option<String>> {
        let execution = Setup::helper(&self.0, input).execute_offering(&[])?;
        let name = format!("the validator {}", self.0.path.display());
        match execution.failure {
            Some(failure) if execution.ending.excess.is_some() => {
                Err(Error::new(format!("{name} failed: {failure}")))
            }
            Some(_) if execution.ending.exit != ICPC_ACCEPTS => {
                let reason = match execution.stderr.lines().last() {
                    Some(line) => excerpt(line.as_bytes(), SHOWN),
                    None => execution.ending.exit.words().en,
                };
                Ok(Some(format!("{name} rejects it: {reason}")))
            }
            _ => Ok(None),
        }
    }
}
