//! `castout validate`

use std::path::{Path, PathBuf};

use castout_core::Options;
use castout_judge::Validator;
use castout_judge::problem::{Problem, Settings, Subtask};
use castout_shape::{Input, Noted, Shape, Violation};
use castout_tasks::printable;
use serde_json::{Value, json};

use crate::args::{TaskArg, judge_options};
use crate::error::{Error, Result};
use crate::io::cleanup::with_cleanup;
use crate::io::input::{self, Source};
use crate::io::{output, terminal};

/// The most that is read for a validator program, where no layout limits a file.
const MAX_UNDECLARED: u64 = 256 << 20;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  castout validate suprema tests/*.in --subtask 3")]
pub struct Args {
    #[command(flatten)]
    task: TaskArg,
    /// The tests' inputs; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Require each file to belong to this subtask, counted from 1
    #[arg(long, value_name = "S")]
    subtask: Option<usize>,
    /// A program that reads an input, and exits with 0 if it is valid
    #[arg(long, value_name = "PROGRAM")]
    validator: Option<PathBuf>,
    /// Print one JSON object a file
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, options: &Options) -> Result {
        input::refuse_stdin_twice(self.files.iter().map(PathBuf::as_path))?;
        let flags = Settings {
            validator: self.validator.clone(),
            ..Settings::default()
        };
        // `with_cleanup` delays Ctrl-C, which must be able to end a wait for standard input.
        let checked = self.check_all(&self.task.task.declaration(&flags, 0, options)?, options);
        with_cleanup(|| checked)
    }

    fn check_all(&self, problem: &Problem, options: &Options) -> Result {
        let shape = problem.shape.as_ref();
        if shape.is_none() && problem.validator.is_none() {
            return Err(problem.no_shape().into());
        }
        let subtask = self.subtask.map(|number| subtask(problem, number));
        let subtask = subtask.transpose()?;
        let judging = judge_options(options);
        let validator = Validator::prepare(problem, &judging)?;
        let (mut any_invalid, mut any_unreadable) = (false, false);
        for path in &self.files {
            let name = Source::name_of(path);
            match read(path, shape) {
                Ok(text) => {
                    let checked = shape.map(|shape| match subtask {
                        Some(subtask) => shape.validate_in(subtask, &text),
                        None => shape.validate(&text),
                    });
                    let rejection = match (&validator, &checked) {
                        (None, _) | (_, Some(Err(_))) => None,
                        (Some(validator), _) => validator.rejection(&text.into())?,
                    };
                    any_invalid |= matches!(checked, Some(Err(_))) || rejection.is_some();
                    match (checked.transpose(), rejection) {
                        (Err(violation), _) => self.print_invalid(&name, violation)?,
                        (_, Some(rejection)) => self.print_rejected(&name, &rejection)?,
                        (Ok(test), None) => self.print_valid(&name, test.as_ref(), problem)?,
                    }
                }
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

    /// There is no `test` if the task has no layout.
    fn print_valid(&self, name: &str, test: Option<&Noted<Input>>, problem: &Problem) -> Result {
        let fits = |subtask: &Subtask| {
            (problem.shape.as_ref().zip(test))
                .is_some_and(|(shape, test)| shape.is_in(&subtask.shape, &test.value))
        };
        let subtasks: Vec<usize> = (1..)
            .zip(&problem.subtasks)
            .filter_map(|(number, subtask)| fits(subtask).then_some(number))
            .collect();
        let mut warnings = Vec::new();
        for note in test.iter().flat_map(|test| &test.notes) {
            warnings.push(json!({"line": note.line, "message": note.message}));
            if !self.json {
                terminal::warning(format!("{name}:{}: {}", note.line, note.message));
            }
        }
        let numbers: Vec<_> = subtasks.iter().map(usize::to_string).collect();
        let verdict = match &numbers[..] {
            [] if problem.subtasks.is_empty() => "valid".to_owned(),
            [] => "valid, but in no subtask".to_owned(),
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

    /// For a file that the validator program rejected, which gives no line or column.
    fn print_rejected(&self, name: &str, problem: &str) -> Result {
        if !self.json {
            Error::new(format!("{name}: {problem}")).report();
        }
        let object = json!({"file": name, "valid": false, "line": null, "column": null, "rule": "validator", "problem": problem});
        self.print(name, "invalid", object)
    }

    fn print(&self, name: &str, verdict: &str, object: Value) -> Result {
        if self.json {
            return output::print_json([object]);
        }
        output::print(|out| writeln!(out, "{}: {verdict}", printable(name)))
    }
}

fn subtask(problem: &Problem, number: usize) -> Result<&Subtask> {
    let (name, subtasks) = (&problem.name, &problem.subtasks);
    let found = number.checked_sub(1).and_then(|index| subtasks.get(index));
    found.ok_or_else(|| match subtasks.len() {
        0 => Error::new(format!("{name} has no subtasks")).with_help("leave out --subtask"),
        last => Error::new(format!("{name} has subtasks 1 to {last}, not {number}")),
    })
}

/// Reads no more than the longest valid file and one byte, so that a huge or endless file is found
/// invalid at once.
fn read(path: &Path, shape: Option<&Shape>) -> Result<Vec<u8>> {
    let longest = shape.map_or(MAX_UNDECLARED, Shape::longest_file);
    let text = Source::open(path)?.read_up_to(longest)?;
    if shape.is_none() && text.len() as u64 > longest {
        let (name, most) = (Source::name_of(path), longest >> 20);
        return Err(Error::new(format!("{name} has more than {most} MiB")));
    }
    Ok(text)
}
