//! Grades as JSON, one object a line.

use castout_tasks::Group;
use serde_json::{Value, json};

use super::score::{Grade, Outcome, TestResult, mebibytes, seconds};

pub fn describe(grade: &Grade) -> Value {
    let subtasks = grade.subtasks().map(|subtask| {
        json!({
            "subtask": subtask.number,
            "points": subtask.points,
            "score": subtask.score,
            "verdict": identifier(subtask.verdict),
        })
    });
    let messages = match &grade.outcome {
        Outcome::CompileError(messages) => Some(messages),
        _ => None,
    };
    json!({
        "program": grade.program,
        "score": grade.score(),
        "verdict": identifier(grade.verdict()),
        "detail": grade.detail(),
        "compiler_messages": messages,
        "subtasks": subtasks.collect::<Vec<_>>(),
        "tests": grade.tests().iter().map(describe_test).collect::<Vec<_>>(),
    })
}

fn describe_test(test: &TestResult) -> Value {
    let run = test.run.as_ref();
    let subtask = match test.group {
        Group::Subtask(index) => Some(index + 1),
        _ => None,
    };
    json!({
        "name": test.name,
        "subtask": subtask,
        "points": test.points(),
        "verdict": identifier(test.verdict()),
        "detail": run.and_then(|run| run.verdict.detail()),
        "time_seconds": run.map(|run| seconds(run.time)),
        "memory_mib": run.map(|run| mebibytes(run.memory)),
    })
}

fn identifier(verdict: &str) -> String {
    verdict.replace(' ', "_")
}
