//! The ICPC problem package in its `legacy` version, the one whose groups problemtools scores.

use castout_tasks::{Channel, Group, Locale, Task, Verdict};
use sha2::{Digest, Sha256};

use super::{Archive, Solved, add_submission, validator};

const TEXT_WIDTH: usize = 80;

/// Groups add up, and a program that passes any of them keeps its points.
const SCORING: [(&str, &str); 3] = [
    (
        "data/testdata.yaml",
        "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample\n",
    ),
    (
        "data/sample/testdata.yaml",
        "on_reject: continue\nrange: 0 0\naccept_score: 0\ngrader_flags: first_error\n",
    ),
    (
        "data/secret/testdata.yaml",
        "on_reject: continue\nrange: 0 100\ngrader_flags: first_error accept_if_any_accepted\n",
    ),
];

pub fn archive(task: &'static Task, tests: Vec<Solved>) -> Archive {
    let mut archive = Archive::default();
    archive.add("problem.yaml", metadata(task));
    // This version of `problem.yaml` has no time limit. DOMjudge reads it here.
    archive.add(".timelimit", format!("{}\n", task.time_limit.as_secs_f64()));
    archive.add("input_validators/validate.cpp", validator::source(task));
    add_statements(&mut archive, task);
    add_tests(&mut archive, task, tests);
    for program in task.programs {
        // The format's checker compares tokens, so it cannot see a mistake of layout.
        if !program.verdicts.contains(&Verdict::WrongLayout)
            && let Some(source) = program.source_for_streams()
        {
            add_submission(&mut archive, task, program, source);
        }
    }
    archive
}

fn metadata(task: &Task) -> String {
    format!(
        "problem_format_version: legacy\n\
         name: {}\n\
         uuid: {}\n\
         type: scoring\n\
         grading:\n  show_test_data_groups: true\n\
         limits:\n  memory: {}\n",
        task.name,
        uuid(task),
        task.memory_limit >> 20,
    )
}

/// A name-based UUID (RFC 9562, version 8), by which a judge knows a new export of the same task.
fn uuid(task: &Task) -> String {
    let mut bytes = Sha256::digest(format!("castout {}", task.name));
    bytes[6] = bytes[6] & 0x0f | 0x80;
    bytes[8] = bytes[8] & 0x3f | 0x80;
    let hex = format!("{bytes:x}");
    [0..8, 8..12, 12..16, 16..20, 20..32]
        .map(|part| &hex[part])
        .join("-")
}

fn add_statements(archive: &mut Archive, task: &'static Task) {
    let mut texts = Vec::new();
    for &locale in Locale::ALL {
        let path = format!("problem_statement/problem.{}.tex", locale.code());
        let statement = task.statement(locale, Channel::Standard);
        archive.add(path, statement.latex());
        texts.push(statement.text(TEXT_WIDTH));
    }
    // DOMjudge shows one statement, and does not render LaTeX.
    archive.add("problem.txt", texts.join("\n\n"));
}

fn add_tests(archive: &mut Archive, task: &Task, tests: Vec<Solved>) {
    for (path, rules) in SCORING {
        archive.add(path, rules);
    }
    let subtask_folder = |index: usize| format!("data/secret/subtask{}", index + 1);
    for (index, subtask) in task.subtasks.iter().enumerate() {
        let flags = format!("input_validator_flags: --subtask {}\n", index + 1);
        archive.add(
            format!("{}/testdata.yaml", subtask_folder(index)),
            all_or_nothing(subtask.points) + &flags,
        );
    }
    for Solved {
        test,
        input,
        answer,
    } in tests
    {
        let folder = match test.group {
            Group::Examples => "data/sample".to_owned(),
            Group::Subtask(index) => subtask_folder(index),
            Group::Alone { points } => {
                let folder = format!("data/secret/{}", test.name);
                archive.add(format!("{folder}/testdata.yaml"), all_or_nothing(points));
                folder
            }
        };
        archive.add(format!("{folder}/{}.in", test.name), input);
        archive.add(format!("{folder}/{}.ans", test.name), answer);
    }
}

fn all_or_nothing(points: u32) -> String {
    format!("on_reject: break\naccept_score: {points}\nrange: 0 {points}\ngrader_flags: min\n")
}
