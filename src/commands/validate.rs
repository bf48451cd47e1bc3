//! `castout validate`

use std::io::Read;
use std::path::{Path, PathBuf};

use castout_tasks::read::Noted;
use castout_tasks::{Input, Subtask, Task, Violation, printable};
use serde_json::{Value, json};

use crate::args;
use crate::error::{Error, Result};
use crate::io::input::{self, Source};
use crate::io::{output, terminal};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  castout validate suprema tests/*.in --subtask 3")]
pub struct Args {
    /// The task, by its full or short name
    #[arg(value_parser = args::TaskName)]
    task: &'static Task,
    /// The tests' inputs; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Require each file to belong to this subtask, counted from 1
    #[arg(long, value_name = "S")]
    subtask: Option<usize>,
    /// Print one JSON object a file
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result {
        let subtask = self.subtask.map(|n| self.subtask(n)).transpose()?;
        input::refuse_stdin_twice(self.files.iter().map(PathBuf::as_path))?;
        let (mut any_invalid, mut any_unreadable) = (false, false);
        for path in &self.files {
            let name = Source::name_of(path);
            match self.read(path) {
                Ok(text) => match self.task.validate(&text, subtask) {
                    Ok(test) => self.print_valid(&name, &test)?,
                    Err(violation) => {
                        any_invalid = true;
                        self.print_invalid(&name, violation)?;
                    }
                },
                Err(Error::Failed(diagnostic)) => {
                    any_unreadable = true;
                    terminal::error(&diagnostic);
                    let problem = diagnostic.problem;
                    let object = json!({"file": name, "valid": null, "problem": problem});
                    self.print(&name, "unreadable", object)?;
                }
                Err(error) => return Err(error),
            }
        }
        match (any_unreadable, any_invalid) {
            (true, _) => Err(Error::Reported),
            (false, true) => Err(Error::Rejected),
            (false, false) => Ok(()),
        }
    }

    fn subtask(&self, number: usize) -> Result<&'static Subtask> {
        let (name, subtasks) = (self.task.short_name, self.task.subtasks);
        let found = number.checked_sub(1).and_then(|index| subtasks.get(index));
        found.ok_or_else(|| match subtasks.len() {
            0 => Error::new(format!("{name} has no subtasks")).with_help("leave out --subtask"),
            last => Error::new(format!("{name} has subtasks 1 to {last}, not {number}")),
        })
    }

    /// As much of the file as can matter, so that a huge or endless one is judged at once.
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        Source::open(path)?
            .take(self.task.shape.longest_file() + 1)
            .read_to_end(&mut text)
            .map_err(|error| Error::io("read", &Source::name_of(path), &error))?;
        Ok(text)
    }

    fn print_valid(&self, name: &str, test: &Noted<Input>) -> Result {
        let subtasks: Vec<usize> = (1..)
            .zip(self.task.subtasks)
            .filter_map(|(number, subtask)| subtask.admits(&test.value).then_some(number))
            .collect();
        let mut warnings = Vec::new();
        for note in &test.notes {
            warnings.push(json!({"line": note.line, "message": note.message}));
            if !self.json {
                terminal::warning(&format!("{name}:{}: {}", note.line, note.message));
            }
        }
        let numbers: Vec<_> = subtasks.iter().map(usize::to_string).collect();
        let verdict = match &numbers[..] {
            [] => "valid".to_owned(),
            [only] => format!("valid, in subtask {only}"),
            all => format!("valid, in subtasks {}", all.join(", ")),
        };
        let object =
            json!({"file": name, "valid": true, "subtasks": subtasks, "warnings": warnings});
        self.print(name, &verdict, object)
    }

    fn print_invalid(&self, name: &str, violation: Violation) -> Result {
        let object = json!({
            "file": name,
            "valid": false,
            "line": violation.place.line,
            "column": violation.place.column,
            "rule": violation.rule.name(),
            "problem": violation.problem,
        });
        if !self.json {
            Error::in_text(name, violation.into()).report();
        }
        self.print(name, "invalid", object)
    }

    fn print(&self, name: &str, verdict: &str, object: Value) -> Result {
        if self.json {
            return output::print_json([object]);
        }
        output::print(|out| writeln!(out, "{}: {verdict}", printable(name)))
    }
}
