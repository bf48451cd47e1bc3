//! Checking the task's own tests, reference and checker before a search. A fault in any of them
//! would otherwise be blamed on the program.

use super::plan::{Draw, Drawn, Stage};
use super::trial::{Stress, case};
use crate::check::TRIAL_CASES;
use crate::helpers::Reply;
use crate::{Content, Error, Result};

impl Stress<'_> {
    /// The indices of the tests, but for stored ones that do not fit the shape.
    pub(super) fn valid_tests(&self, note: impl Fn(String)) -> Result<Vec<usize>> {
        let problem = self.judge.problem;
        let (mut valid, mut faults) = (Vec::new(), Vec::new());
        for (index, test) in problem.tests.iter().enumerate() {
            if let (Some(shape), Content::File(_)) = (&problem.shape, &test.input)
                && let Err(fault) = shape.read(test.open()?)
            {
                faults.push((&test.name, fault));
            } else {
                valid.push(index);
            }
        }
        if let [(name, fault), others @ ..] = &faults[..] {
            let others = match others.len() {
                0 => String::new(),
                more => format!(" with {more} more"),
            };
            note(format!(
                "the test {name} does not fit the task file, so it is left out{others}: {fault}"
            ));
        }
        Ok(valid)
    }

    /// The reference must pass those of the first stored tests that the search will run.
    pub(super) fn try_reference(&self, tests: &[usize]) -> Result {
        let is_answered = |&&index: &&usize| self.judge.problem.tests[index].answer.is_some();
        for &index in tests.iter().take(TRIAL_CASES).filter(is_answered) {
            if let Drawn::Input(input, _) = self.draw(&Draw::Test(index))?
                && let Reply::Answer(answer) = self.ask(&input)?
            {
                let case = self.judge.case(index)?;
                let judgement = self.judge.check(case, &answer.into())?;
                if !judgement.is_accepted() {
                    let problem =
                        format!("the reference fails the test {}: {judgement}", case.name);
                    let help = "mend the reference, or the test's answer";
                    return Err(Error::new(problem).with_help(help));
                }
            }
        }
        Ok(())
    }

    /// Tries the checker on some of the first draws, unless there were tests to try it on.
    pub(super) fn try_checker(&self, stages: &[Stage]) -> Result {
        let problem = self.judge.problem;
        if problem.checker.is_none() || !problem.tests.is_empty() {
            return Ok(());
        }
        // The third stage is the first whose answers are seldom trivial.
        let stage = stages.get(2).unwrap_or(&stages[0]);
        let mut cases = Vec::new();
        for draw in stage.draws.iter().take(TRIAL_CASES) {
            if let Drawn::Input(input, _) = self.draw(draw)?
                && self.rejection(&input)?.is_none()
            {
                cases.push(case(&input, self.answer(&input)?.as_deref()));
            }
        }
        self.judge.try_checker(&cases)
    }
}
