//! Every program that a task declares, through `castout grade`.

use std::fs;

use castout_tasks::{Program, TASKS, Task, Verdict};
use serde_json::Value;
use tempfile::TempDir;

use crate::run::{Run, castout, objects};

fn identifier(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "accepted",
        Verdict::WrongAnswer => "wrong_answer",
        Verdict::WrongLayout => "wrong_layout",
        Verdict::WrongChannel => "wrong_channel",
        Verdict::TimeLimit => "time_limit",
        Verdict::MemoryLimit => "memory_limit",
        Verdict::RuntimeError => "runtime_error",
        _ => panic!("{verdict:?} has no identifier here"),
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

fn assert_as_declared(task: &Task, program: &Program, grade: &Value) {
    let declared: Vec<_> = program.verdicts.iter().copied().map(identifier).collect();
    let earned: Vec<_> = match task.subtasks {
        [] => vec![&grade["verdict"]],
        _ => items(&grade["subtasks"])
            .map(|subtask| &subtask["verdict"])
            .collect(),
    };
    assert_eq!(earned, declared, "{grade:#}");
    assert_eq!(
        grade["score"] == 100,
        program.mistake.is_none(),
        "{grade:#}"
    );

    for test in items(&grade["tests"]) {
        let name = test["name"].as_str().unwrap();
        if name.split_once('-').unwrap().1 == program.name {
            let verdict = test["verdict"].as_str().unwrap();
            let caught = verdict != "accepted" && declared.contains(&verdict);
            assert!(
                caught,
                "{name} gives {verdict} to the mistake that it is named after"
            );
        }
    }
}

fn grade_programs(task: &Task) {
    let folder = TempDir::new().unwrap();
    let mut grade = castout(&format!("grade {} --json --all-tests", task.name));
    grade
        .current_dir(&folder)
        .env("CASTOUT_CACHE", folder.path().join("cache"));
    for program in task.programs {
        fs::write(folder.path().join(program.file_name()), program.source()).unwrap();
        grade.arg(program.file_name());
    }
    let outcome = grade.run();
    assert_eq!((outcome.status, outcome.stderr.as_str()), (Some(1), ""));
    let grades = objects(&outcome.stdout);
    assert_eq!(grades.len(), task.programs.len());
    for (program, grade) in task.programs.iter().zip(&grades) {
        assert_eq!(grade["program"], program.file_name());
        assert_as_declared(task, program, grade);
    }
}

/// One task at a time: programs that crowd a core would use up their limits of wall-clock time.
#[test]
fn every_program_earns_its_declared_verdicts() {
    for task in TASKS {
        grade_programs(task);
    }
}
