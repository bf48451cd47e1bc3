//! Getting the answers of tests from a reference, which may be too slow for some.

use crate::helpers::{Measure, Reference, Reply, SlowInputs};
use crate::problem::{Group, Problem, Scoring, Test};
use crate::{Error, Options, Progress, Result, process};

/// The factor by which the reference's time limit exceeds the task's.
const TIME_FACTOR: u32 = 10;

pub fn prepare_reference(problem: &Problem, options: &Options) -> Result<Option<Reference>> {
    Reference::prepare(problem, options, TIME_FACTOR)
}

/// Asks the reference about each test that has no answer. The smallest come first, so that a slow
/// reference runs out of time on few.
pub fn add_answers(reference: &Reference, tests: &mut [Test], progress: Progress) -> Result {
    let mut unanswered = Vec::new();
    for test in tests.iter_mut().filter(|test| test.answer.is_none()) {
        unanswered.push((Measure::of(&test.read()?), test));
    }
    unanswered.sort_by_key(|(measure, _)| measure.size);
    let (count, mut slow_inputs) = (unanswered.len(), SlowInputs::default());
    for (done, (measure, test)) in unanswered.into_iter().enumerate() {
        progress(done as f64 / count as f64);
        if slow_inputs.rules_out(measure) {
            continue;
        }
        match reference.ask(&test.input)? {
            Reply::Answer(answer) => {
                let cannot_store = |error| Error::new(format!("cannot keep an answer: {error}"));
                test.answer = Some(process::store(&answer.into()).map_err(cannot_store)?);
            }
            Reply::TooLarge => slow_inputs.add(measure),
            Reply::Crashed(error) => {
                let help = format!(
                    "the test is `{}`; `castout stress` on the reference finds the smallest such input",
                    test.name
                );
                return Err(error.with_help(help));
            }
        }
    }
    Ok(())
}

/// A test without an answer checks only crashes and limits. So that a wrong program cannot earn
/// points from such tests, a group that has no others requires all the answered tests.
pub fn require_answered_tests(problem: &mut Problem) {
    let (answered, unanswered): (Vec<_>, Vec<_>) =
        (0..problem.tests.len()).partition(|&test| problem.tests[test].answer.is_some());
    let Some(&first) = unanswered.first() else {
        return;
    };
    problem.notes.push(format!(
        "the reference is too slow for {} of the tests, such as {}, so they have no answers",
        unanswered.len(),
        problem.tests[first].name
    ));
    if problem.groups.is_empty() {
        problem.groups.push(Group {
            name: Some("only crashes and limits are checked".to_owned()),
            ..Group::new(unanswered, Scoring::Sum)
        });
    }
    for group in &mut problem.groups {
        if !group.tests.iter().any(|test| answered.contains(test)) {
            group.prerequisites.clone_from(&answered);
        }
    }
}
