//! Grades as JSON, one object a line.

use std::io::{self, Write};

use castout_tasks::{Group, printable};
use serde_json::{Value, json};

use super::score::{Grade, Outcome, TestResult, mebibytes, seconds};

pub fn write(out: &mut dyn Write, grades: &[Grade]) -> io::Result<()> {
    let mut lines = grades
        .iter()
        .map(|grade| escaped(&describe(grade).to_string()));
    lines.try_for_each(|line| writeln!(out, "{line}"))
}

fn describe(grade: &Grade) -> Value {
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

/// The same JSON, with escapes for the characters that a terminal would act on.
fn escaped(json: &str) -> String {
    let mut safe = String::with_capacity(json.len());
    for character in json.chars() {
        let mut buffer = [0; 4];
        let text = character.encode_utf8(&mut buffer);
        if printable(text) == *text {
            safe.push(character);
        } else {
            safe.extend(text.encode_utf16().map(|unit| format!("\\u{unit:04x}")));
        }
    }
    safe
}
