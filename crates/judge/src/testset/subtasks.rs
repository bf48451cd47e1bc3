//! Sorting tests into subtasks, and giving out the points.

use castout_shape::Input;

use crate::error::{Error, Result};
use crate::problem::{FULL_SCORE, Group, Problem, Scoring};

/// How many invalid tests get a note each.
const MAX_NOTES: usize = 5;

/// For each test, the subtasks that it fits. Even official tests sometimes break their constraints,
/// so an invalid test only gets a note, and counts in the last subtask if it fits none.
pub fn sort_stored(problem: &mut Problem) -> Result<Vec<Vec<usize>>> {
    let Some(shape) = problem.shape.clone() else {
        return Ok(Vec::new());
    };
    let (mut all_fits, mut warnings) = (Vec::new(), Vec::new());
    for test in &problem.tests {
        let (mut fits, fault) = match shape.read_loosely(test.open()?) {
            Ok(read) => (fitting(problem, &read.value.0), read.value.1),
            Err(error) => (Vec::new(), Some(error)),
        };
        let mut warning = fault.map(|fault| format!("the test {} is invalid: {fault}", test.name));
        if fits.is_empty() && !problem.subtasks.is_empty() && !test.is_example {
            fits.push(problem.subtasks.len() - 1);
            let fault = warning.unwrap_or(format!("the test {} fits no subtask", test.name));
            warning = Some(format!("{fault}; it counts in the last subtask"));
        }
        warnings.extend(warning);
        all_fits.push(fits);
    }
    if warnings.len() > MAX_NOTES {
        let more = warnings.split_off(MAX_NOTES).len();
        warnings.push(format!("so are {more} more tests"));
    }
    problem.notes.append(&mut warnings);
    Ok(all_fits)
}

pub fn fitting(problem: &Problem, input: &Input) -> Vec<usize> {
    let fits = |&index: &usize| {
        (problem.shape.as_ref())
            .is_some_and(|shape| shape.is_in(&problem.subtasks[index].shape, input))
    };
    (0..problem.subtasks.len()).filter(fits).collect()
}

/// Gives out the points. A test counts in every subtask that it `fits`, and an example in none.
pub fn score(problem: &mut Problem, fits: &[Vec<usize>]) -> Result {
    let all = 0..problem.tests.len();
    let mut counted = Vec::from_iter(all.clone().filter(|&test| !problem.tests[test].is_example));
    if counted.is_empty() {
        counted = all.collect();
    }
    if !problem.subtasks.is_empty() {
        problem.tests.iter_mut().for_each(|test| test.points = None);
        problem.groups.clear();
    }
    for (index, subtask) in problem.subtasks.iter().enumerate() {
        let mut tests = counted.clone();
        tests.retain(|&test| fits[test].contains(&index));
        if tests.is_empty() {
            let (number, constraints) = (index + 1, &subtask.constraints);
            let problem = format!("no test fits subtask {number}: `{constraints}`");
            return Err(Error::new(problem)
                .with_help("add one, as `castout gen` does, or remove the subtask"));
        }
        let scoring = Scoring::Weakest(subtask.points);
        problem.groups.push(Group::new(tests, scoring));
    }
    let equal_share = Some(FULL_SCORE / problem.tests.len() as f64);
    let has_no_points = problem.tests.iter().all(|test| test.points == equal_share);
    let is_declared = problem.shape.is_some() || problem.file.is_some();
    if is_declared && problem.groups.is_empty() && has_no_points {
        share_points(problem, &counted);
    }
    Ok(())
}

pub fn share_points(problem: &mut Problem, counted: &[usize]) {
    for (index, test) in problem.tests.iter_mut().enumerate() {
        let is_counted = counted.binary_search(&index).is_ok();
        test.points = is_counted.then(|| FULL_SCORE / counted.len() as f64);
    }
}
