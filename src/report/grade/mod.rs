//! Grades, in each format.

pub mod json;
pub mod sheets;
pub mod text;

use std::time::Duration;

use castout_judge::grade::{Grade, rounded};

/// Rounded up, so that memory over a limit is never shown as equal to it.
fn mebibytes(bytes: u64) -> f64 {
    (bytes as f64 / f64::from(1 << 20) * 10.0).ceil() / 10.0
}

fn seconds(time: Duration) -> f64 {
    time.as_millis() as f64 / 1000.0
}

/// The numbers of the subtasks, which all the grades share.
fn subtasks(grades: &[Grade]) -> impl Iterator<Item = usize> {
    1..=grades.first().map_or(0, |grade| grade.problem.groups.len())
}

/// The total and then each subtask's. A program that was not graded has none, rather than 0.
fn scores(grade: &Grade) -> impl Iterator<Item = Option<f64>> {
    let groups = grade.problem.groups.iter().map(|it| grade.group_score(it));
    let all = [grade.score()].into_iter().chain(groups);
    all.map(|score| grade.is_graded().then(|| rounded(score)))
}
