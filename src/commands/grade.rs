//! `castout grade`

use std::path::{Path, PathBuf};

use castout_core::Options;
use castout_judge::grade::{Grade, Outcome, cause, class, grade};
use castout_judge::messages::grade as say;
use castout_judge::problem::Problem;
use castout_judge::{Judge, compiling_ahead, interrupt, testset};
use castout_tasks::Locale;

use crate::args::{Lang, Spreadsheets, TaskArg, TaskOverrides};
use crate::error::{Error, Result};
use crate::io::cleanup::with_cleanup;
use crate::io::{output, progress, terminal};
use crate::report::grade::{json, sheets, text};
use crate::report::printer;

/// The note about files that are no programs names at most this many.
const MAX_NAMED: usize = 10;

const AFTER_HELP: &str = "\
Limits guard against accidents. This is no security sandbox: a program or a checker runs with all your rights.

Examples:
  castout grade cealalta main.cpp
  castout grade oji-2024.zip main.cpp --files sum.in sum.out
  castout grade cosulete class/ --xlsx scores.xlsx";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    task: TaskArg,
    /// Sources in C, C++, Java, Pascal, Python or Rust, executables, or folders of them
    #[arg(required = true, value_name = "PROGRAM")]
    programs: Vec<PathBuf>,
    #[command(flatten)]
    spreadsheets: Spreadsheets,
    /// Print one JSON object a program, with the verdict of each subtask and test
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    lang: Lang,
    /// Run even the tests of a subtask that has already failed
    #[arg(long)]
    all_tests: bool,
    #[command(flatten)]
    overrides: TaskOverrides,
}

impl Args {
    pub fn run(self, options: &Options) -> Result {
        castout_judge::check_support()?;
        let seed = self.overrides.seed.get()?;
        let flags = self.overrides.settings()?;
        let judging = self.overrides.judging.options(options);
        with_cleanup(|| {
            let task = &self.task.task;
            let mut problem = task.load(&flags, seed, options)?;
            let class = class::find(&self.programs)?;
            let left_out = class.left_out.iter().map(|file| file.display());
            if let Some(names) = printer::some_of(left_out, MAX_NAMED) {
                terminal::localized_note(say::not_programs(names), self.lang.locale);
            }
            let given = class.programs.iter().chain(task.path()).chain(&flags.tests);
            self.spreadsheets.check(self.json, given, [&problem])?;
            let programs = class.programs.iter().map(PathBuf::as_path);
            let checker = problem.checker_path().map(Path::to_owned);
            compiling_ahead(programs, checker.as_deref(), &judging, || {
                self.grade(&mut problem, &class.programs, seed, &judging)
            })
        })
    }

    fn grade(
        &self,
        problem: &mut Problem,
        programs: &[PathBuf],
        seed: u64,
        judging: &castout_judge::Options,
    ) -> Result {
        let completed = testset::complete(problem, seed, judging, &progress::set);
        problem.notes.iter().for_each(terminal::note);
        completed?;
        if self.task.task.path().is_some() || self.overrides.tests.is_some() {
            terminal::localized_note(text::overview(problem), self.lang.locale);
        }
        let judge = Judge::new(problem, judging)?;
        let mut grades = grade(&judge, programs, self.all_tests, &progress::set)?;
        let is_alone = programs == self.programs && grades.len() == 1;
        if is_alone && !self.spreadsheets.replaces_report() {
            grades[0].cause = cause(&judge, &programs[0], &grades[0]);
        }
        self.report(&grades, is_alone)
    }

    /// `is_alone` says that the user named one program, which gets a report of every test.
    fn report(&self, grades: &[Grade], is_alone: bool) -> Result {
        let locale = self.lang.locale;
        let is_interrupted = interrupt::check().is_err();
        if !is_interrupted {
            explain_failures(grades, locale);
        }
        if (is_alone || is_interrupted) && !grades.iter().any(Grade::is_graded) {
            return Err(Error::Reported);
        }
        if is_interrupted && !is_alone {
            terminal::localized_note(say::interrupted(), locale);
        }
        let printed = match grades {
            _ if self.spreadsheets.replaces_report() => Ok(()),
            _ if self.json => output::print_json(grades.iter().map(json::describe)),
            [grade] if is_alone => printer::print(locale, |printer| text::report(printer, grade)),
            _ => printer::print(locale, |printer| text::table(printer, grades)),
        };
        let csv = || sheets::for_csv(grades);
        (self.spreadsheets).save(printed, csv, || sheets::all(grades), locale)?;
        if !grades.iter().all(Grade::is_graded) {
            Err(Error::Reported)
        } else if grades.iter().all(Grade::is_perfect) {
            Ok(())
        } else {
            Err(Error::Rejected)
        }
    }
}

/// Says on standard error why programs were not run.
fn explain_failures(grades: &[Grade], locale: Locale) {
    let mut reported = Vec::new();
    for grade in grades {
        match &grade.outcome {
            Outcome::CompileError(messages) => {
                if grades.len() > 1 {
                    terminal::localized_note(say::does_not_compile(&grade.program), locale);
                }
                terminal::quote(messages);
            }
            Outcome::NotGraded(error) if !reported.contains(&&error.problem) => {
                terminal::error(error);
                reported.push(&error.problem);
            }
            _ => {}
        }
    }
}
