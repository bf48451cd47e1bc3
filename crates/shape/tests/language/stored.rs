//! The task files in `tests/stored/`, which guard the format.

use std::path::PathBuf;
use std::time::Duration;

use castout_shape::internal::{Checker, CheckerKind, Files, Layout, Settings, TaskFile};

use crate::compiled::Validators;

struct Example {
    task: usize,
    subtask: usize,
    input: String,
    is_valid: bool,
    /// Its file and its line.
    title: String,
}

/// Each file's path and text, in order.
pub fn files() -> Vec<(PathBuf, String)> {
    let entries = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored")).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let tasks = paths.filter(|path| path.extension().is_some_and(|it| it == "task"));
    let mut files: Vec<_> = tasks
        .map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()))
        .collect();
    files.sort();
    files
}

fn corpus() -> (Vec<TaskFile>, Vec<Example>) {
    let (mut tasks, mut examples) = (Vec::new(), Vec::new());
    for (path, text) in files() {
        for (start, is_valid) in [("# accept", true), ("# reject", false)] {
            assert!(text.contains(start), "{path:?}");
            for line in text.lines().filter(|line| line.starts_with(start)) {
                let (subtask, input) = line[start.len()..].split_once(": ").unwrap();
                examples.push(Example {
                    task: tasks.len(),
                    subtask: subtask.trim().parse().unwrap_or(0),
                    input: input.replace('¶', "\n") + "\n",
                    is_valid,
                    title: format!("{path:?}: {line}"),
                });
            }
        }
        tasks.push(
            text.parse()
                .unwrap_or_else(|error| panic!("{path:?}: {error}")),
        );
    }
    (tasks, examples)
}

#[test]
fn both_validators_judge_the_examples_as_they_are_marked() {
    let (tasks, examples) = corpus();
    let validators = Validators::new(&tasks);
    for example in examples {
        let (task, title) = (&tasks[example.task], &example.title);
        let shape = match example.subtask {
            0 => task.shape.as_ref().unwrap(),
            number => &task.subtasks[number - 1].shape,
        };
        let judged = shape.validate(example.input.as_bytes());
        let judged = judged.map(|valid| valid.value.to_string());
        assert_eq!(judged.is_ok(), example.is_valid, "{title}: {judged:?}");
        assert!(judged.into_iter().all(|written| written == example.input));
        let accepts = validators.accepts(example.task, example.subtask, example.input.as_bytes());
        assert_eq!(accepts, example.is_valid, "{title}, in C++");
    }
}

#[test]
fn every_setting_is_read_wherever_it_stands() {
    let task: TaskFile = include_str!("../stored/settings.task").parse().unwrap();
    let path = |text: &str| Some(PathBuf::from(text));
    let expected = Settings {
        name: Some("Sums #2".to_owned()),
        time: Some(Duration::from_millis(500)),
        memory: Some(64 << 20),
        files: Some(Files {
            input: Some("sums.in".to_owned()),
            output: None,
        }),
        reference: path("slow/brute.cpp"),
        tests: path("my tests"),
        compare: Some(Layout::Lines),
        tolerance: Some(1e-6),
        ignore_case: Some(true),
        checker: Some(Checker {
            kind: CheckerKind::Testlib,
            path: "check.cpp".into(),
        }),
        validator: path("valid.py"),
        generator: path("gen.py"),
    };
    assert_eq!(task.settings, expected);
    let subtasks = task
        .subtasks
        .iter()
        .map(|it| (it.points, it.constraints.as_str()));
    assert_eq!(
        subtasks.collect::<Vec<_>>(),
        [(12.5, "n <= 5; n % 2 = 1"), (87.5, "")]
    );
}

#[test]
fn a_file_may_have_settings_alone() {
    let task: TaskFile = "time: 2s\n".parse().unwrap();
    assert!(task.shape.is_none() && task.settings.time == Some(Duration::from_secs(2)));
}
