//! Grades as JSON, one object a line.

use castout_judge::Run;
use castout_judge::grade::{Grade, Outcome, rounded};
use serde_json::{Value, json};

use super::{mebibytes, seconds};

pub fn describe(grade: &Grade) -> Value {
    let subtasks = (1..).zip(&grade.problem.groups).map(|(number, group)| {
        json!({
            "subtask": number,
            "points": points(grade.problem.points_of(group)),
            "score": points(grade.group_score(group)),
            "verdict": identifier(grade.group_verdict(group).en),
        })
    });
    let messages = match &grade.outcome {
        Outcome::CompileError(messages) => Some(messages),
        _ => None,
    };
    let runs = grade.runs().iter().enumerate();
    json!({
        "program": grade.program,
        "score": points(grade.score()),
        "full_score": points(grade.problem.score(|_| 1.0)),
        "verdict": identifier(grade.verdict().en),
        "detail": grade.detail().map(|detail| detail.en),
        "cause": grade.cause.in_english(),
        "compiler_messages": messages,
        "subtasks": subtasks.collect::<Vec<_>>(),
        "tests": runs.map(|(index, run)| test(grade, index, run.as_ref())).collect::<Vec<_>>(),
    })
}

fn test(grade: &Grade, index: usize, run: Option<&Run>) -> Value {
    let test = &grade.problem.tests[index];
    json!({
        "name": test.name,
        "subtask": grade.problem.first_group(index).map(|group| group + 1),
        "points": test.points.map(points),
        "verdict": run.map_or("skipped".to_owned(), |run| identifier(run.judgement.verdict)),
        "detail": run.and_then(|run| Some(&run.judgement.detail.as_ref()?.en)),
        "time_seconds": run.map(|run| seconds(run.time)),
        "memory_mib": run.map(|run| mebibytes(run.memory)),
    })
}

/// A whole number of points is written as `30`, not `30.0`.
pub fn points(points: f64) -> Value {
    match rounded(points) {
        whole if whole.fract() == 0.0 => json!(whole as i64),
        points => json!(points),
    }
}

pub fn identifier(verdict: impl ToString) -> String {
    verdict.to_string().replace(' ', "_")
}
