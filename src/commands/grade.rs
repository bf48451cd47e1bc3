//! `castout grade`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread;

use castout_core::Options;
use castout_tasks::Task;

use crate::error::{Error, Result};
use crate::grade::{Grade, Outcome, Session, class, csv, json, text};
use crate::judge::{self, LimitArgs};
use crate::{arguments, interrupt, output, terminal};

const AFTER_HELP: &str = "\
Limits guard against accidents. This is no security sandbox: a program runs with all your rights.

Example:
  castout grade cealalta main.cpp
  castout grade cosulete class/ --csv scores.csv";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// The task, by its full or short name
    #[arg(value_parser = arguments::TaskName)]
    task: &'static Task,
    /// Sources in C, C++, Rust or Python, executables, or folders of them
    #[arg(required = true, value_name = "PROGRAM")]
    programs: Vec<PathBuf>,
    /// Also write the scores to this spreadsheet; `-` prints it in place of the report
    #[arg(long, value_name = "OUT")]
    csv: Option<PathBuf>,
    /// Print one JSON object a program, with the verdict of each subtask and test
    #[arg(long)]
    json: bool,
    /// Run even the tests of a subtask that has already failed
    #[arg(long)]
    all_tests: bool,
    #[command(flatten)]
    seed: arguments::Seed,
    #[command(flatten)]
    limits: LimitArgs,
    #[arg(from_global)]
    threads: Option<NonZeroUsize>,
}

impl Args {
    pub fn run(self, options: &Options) -> Result {
        judge::check_support()?;
        let seed = self.seed.get()?;
        let paths = class::programs(&self.programs)?;
        if let Some(csv) = &self.csv {
            self.check_csv(csv, &paths)?;
        }
        let cores = || thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let session = Session {
            task: self.task,
            seed,
            limits: &self.limits,
            all_tests: self.all_tests,
            threads: self.threads.unwrap_or_else(cores),
            // The bar shows the tests, and not the work on each answer.
            options: &options
                .clone()
                .with_progress(|_| std::ops::ControlFlow::Continue(())),
        };
        let _cleanup = judge::cleanup();
        let grades = session.grade(&paths)?;
        match interrupt::check() {
            Ok(()) => explain_failures(&grades),
            Err(_) if !grades.iter().any(Grade::is_graded) => return Err(Error::Reported),
            Err(_) => terminal::note("interrupted, so the unfinished programs are not graded"),
        }

        let is_alone = paths.len() == 1 && paths == self.programs;
        if is_alone && !grades[0].is_graded() {
            return Err(Error::Reported);
        }
        // Neither result is lost to a failure of the other.
        let printed = self.print(&grades, is_alone);
        if let Some(path) = &self.csv {
            output::save(path, |out| csv::write(out, self.task, &grades))?;
        }
        printed?;
        if !grades.iter().all(Grade::is_graded) {
            Err(Error::Reported)
        } else if grades.iter().all(Grade::is_perfect) {
            Ok(())
        } else {
            Err(Error::Rejected)
        }
    }

    fn check_csv(&self, csv: &Path, programs: &[PathBuf]) -> Result {
        if csv == "-" && self.json {
            return Err(Error::new(
                "--json and `--csv -` cannot share standard output",
            ));
        }
        // In `--csv *.cpp`, the first program would be taken for the spreadsheet.
        if judge::is_source(csv) {
            let problem = format!(
                "{} is named like a source, so it will not be written",
                csv.display()
            );
            return Err(
                Error::new(problem).with_help("name the spreadsheet, as in `--csv scores.csv`")
            );
        }
        programs
            .iter()
            .try_for_each(|program| output::refuse_to_replace(program, csv))
    }

    fn print(&self, grades: &[Grade], is_alone: bool) -> Result {
        match grades {
            _ if self.csv.as_deref() == Some(Path::new("-")) => Ok(()),
            _ if self.json => output::print_json(grades.iter().map(json::describe)),
            [grade] if is_alone => print_coloured(|out| text::report(out, grade)),
            _ => print_coloured(|out| text::table(out, grades)),
        }
    }
}

/// Says on standard error why programs were not run.
fn explain_failures(grades: &[Grade]) {
    let mut told = Vec::new();
    for grade in grades {
        match &grade.outcome {
            Outcome::CompileError(messages) => {
                if grades.len() > 1 {
                    terminal::note(&format!("{} does not compile:", grade.program));
                }
                terminal::quote(messages);
            }
            Outcome::NotGraded(diagnostic) if !told.contains(&&diagnostic.problem) => {
                terminal::error(diagnostic);
                told.push(&diagnostic.problem);
            }
            _ => {}
        }
    }
}

fn print_coloured(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result {
    let choice = anstream::AutoStream::choice(&io::stdout());
    output::print(|out| {
        let mut text = anstream::AutoStream::new(Vec::new(), choice);
        write(&mut text)?;
        out.write_all(&text.into_inner())
    })
}
