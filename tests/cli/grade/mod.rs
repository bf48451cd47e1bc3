//! `castout grade`, with real compilers and real processes.

#[cfg(target_os = "linux")]
mod accidents;
mod checkers;
mod class;
#[cfg(target_os = "linux")]
mod header;
mod own_tasks;
mod sources;
mod spreadsheets;
mod verdicts;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use castout_tasks::Task;
use serde_json::Value;

use crate::desk::Desk;
use crate::run::{Run, castout, objects};

impl Desk {
    fn grade(&self, arguments: &str) -> Command {
        self.enter(castout(&format!("grade {arguments}")))
    }

    #[track_caller]
    fn grades(&self, arguments: &str) -> Vec<Value> {
        self.grades_of(&mut self.grade(&format!("--json {arguments}")))
    }

    /// What a command with `--json` prints. It must leave nothing behind.
    #[track_caller]
    fn grades_of(&self, command: &mut Command) -> Vec<Value> {
        let outcome = command.run();
        assert!(matches!(outcome.status, Some(0 | 1)), "{outcome:?}");
        assert_eq!(self.leftovers(), [""; 0]);
        objects(&outcome.stdout)
    }

    /// Temporary files, and on Linux the processes that were started from this desk.
    fn leftovers(&self) -> Vec<String> {
        let entries = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten();
        let mark = format!("TMPDIR={}", self.path(".tmp").display());
        let processes = entries("/proc".into()).filter(|process| {
            let variables = fs::read(process.path().join("environ")).unwrap_or_default();
            String::from_utf8_lossy(&variables).contains(&mark)
        });
        let all = entries(self.path(".tmp")).chain(processes);
        all.map(|entry| entry.path().display().to_string())
            .collect()
    }
}

fn source(task: &Task, file_name: &str) -> String {
    let mut programs = task.programs.iter();
    programs
        .find(|program| program.file_name() == file_name)
        .unwrap()
        .source()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}

#[track_caller]
fn assert_verdict(grade: &Value, verdict: &str, detail: &str) {
    assert_eq!(grade["verdict"], verdict, "{grade}");
    assert_has(grade["detail"].as_str().unwrap_or_default(), detail);
}
