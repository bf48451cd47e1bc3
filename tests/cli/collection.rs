//! Every program that a task declares, through `castout grade`.

use castout_tasks::{Group, Program, TASKS, Task, Verdict};
use serde_json::Value;

use crate::desk::{AMPLE_TIME, Desk};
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

fn is_slow(program: &Program) -> bool {
    program.verdicts.contains(&Verdict::TimeLimit)
}

fn assert_as_declared(task: &Task, program: &Program, grade: &Value) {
    let declared: Vec<_> = program.verdicts.iter().copied().map(identifier).collect();
    let earned: Vec<_> = match task.subtasks {
        [] => vec![&grade["verdict"]],
        _ => items(&grade["subtasks"])
            .map(|subtask| &subtask["verdict"])
            .collect(),
    };
    assert_eq!(earned.len(), declared.len());
    for (earned, declared) in earned.into_iter().zip(&declared) {
        // A busy machine may cost a slow program more subtasks. `assert_only_slow` checks those.
        let is_slower = is_slow(program) && earned == "time_limit";
        assert!(earned == declared || is_slower, "{grade:#}");
    }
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

/// Given the time, a slow program passes every test of the subtasks that it declares.
fn assert_only_slow(desk: &Desk, task: &'static Task, program: &Program) {
    let replay = format!(
        "stress {} {} --replay - {AMPLE_TIME}",
        task.name,
        program.file_name()
    );
    for test in task.tests(0) {
        if matches!(test.group, Group::Subtask(index) if program.verdicts[index] == Verdict::Accepted)
        {
            let outcome = desk.enter(castout(&replay)).feed(test.input().to_bytes());
            assert_eq!(outcome.status, Some(0), "{}: {outcome:?}", test.name);
        }
    }
}

fn grade_programs(desk: &Desk, task: &Task, programs: &[&Program], flags: &str) {
    let command = format!("grade {} --json --all-tests {flags}", task.name);
    let mut grade = desk.enter(castout(&command));
    for program in programs {
        desk.write(&program.file_name(), program.source());
        grade.arg(program.file_name());
    }
    let outcome = grade.run();
    assert_eq!((outcome.status, outcome.stderr.as_str()), (Some(1), ""));
    let grades = objects(&outcome.stdout);
    assert_eq!(grades.len(), programs.len());
    for (program, grade) in programs.iter().zip(&grades) {
        assert_eq!(grade["program"], program.file_name());
        assert_as_declared(task, program, grade);
    }
}

/// Only the programs that must time out get the task's own limit, so no load can change a result.
#[test]
fn every_program_earns_its_declared_verdicts() {
    for task in TASKS {
        let desk = Desk::new();
        let (slow, others): (Vec<_>, Vec<_>) = task.programs.iter().partition(|it| is_slow(it));
        grade_programs(&desk, task, &others, AMPLE_TIME);
        for program in slow {
            grade_programs(&desk, task, &[program], "");
            assert_only_slow(&desk, task, program);
        }
    }
}
