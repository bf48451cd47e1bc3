//! Running the program on an input that the user gives.

use std::sync::Arc;

use super::trial::{Stress, Trial, case};
use crate::check::compare;
use crate::problem::{Comparison, Test};
use crate::{Content, Error, Result};

impl Stress<'_> {
    /// Runs the program on an input of the user's, whose shape has been checked. A stored test
    /// keeps its answer, as it does in a search.
    pub fn replay(&self, input: Vec<u8>) -> Result<Trial> {
        let input: Arc<[u8]> = input.into();
        if let Some(rejection) = self.rejection(&input)? {
            return Err(Error::new(format!("the input is invalid: {rejection}")));
        }
        let expected = match self.stored_answer(&Content::Bytes(Arc::clone(&input)))? {
            None => self.answer(&input)?,
            stored => stored,
        };
        let case = case(&input, expected.as_deref());
        self.judge.try_checker(&[case])?;
        self.run(input, expected, self.limits())
    }

    /// The answer of the stored test that has the same words as `input`.
    fn stored_answer(&self, input: &Content) -> Result<Option<Vec<u8>>> {
        let answer_of = |test: &Test| {
            let Some(answer) = &test.answer else {
                return Ok(None);
            };
            let likeness = compare(Comparison::default(), test.input.open()?, input.open()?)?;
            likeness.is_accepted().then(|| answer.read()).transpose()
        };
        let mut tests = self.judge.problem.tests.iter();
        let found = |test: &Test| {
            answer_of(test).map_err(|error| Error::unreadable_test(&test.name, &error))
        };
        tests.find_map(|test| found(test).transpose()).transpose()
    }
}
