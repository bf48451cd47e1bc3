//! `castout gradebook`

use std::path::{Path, PathBuf};

use castout_core::Options;
use castout_judge::grade::Outcome;
use castout_judge::gradebook::{Class, TaskNames, grade};
use castout_judge::messages::{Message, grade as say};
use castout_judge::problem::{Files, Problem, Settings};
use castout_judge::{Judge, compiling_ahead, interrupt, package, testset};
use castout_tasks::TASKS;

use crate::args::{Judging, Lang, NameOrPath, Seed, Spreadsheets};
use crate::error::{Error, Result};
use crate::io::cleanup::with_cleanup;
use crate::io::{output, progress, terminal};
use crate::report::grade::text::overview;
use crate::report::gradebook::{Gradebook, text};
use crate::report::printer;
use crate::task::AnyTask;

/// The part of the progress bar that is for making tests.
const PREPARING: f64 = 0.1;

const AFTER_HELP: &str = "\
A source belongs to the task that its name or its folder names, and a student's best version counts.
This is no security sandbox: a program or a checker runs with all your rights.

Examples:
  castout gradebook class/ cealalta suprema cosulete
  castout gradebook homework.zip sum.task maxim.zip --xlsx grades.xlsx --lang ro";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// A folder or a zip, with a folder or a zip for each student, or files such as Ana_sum.cpp
    class: PathBuf,
    /// cealalta, suprema, cosulete, or the path of a task file, a folder or a zip
    #[arg(required = true, value_name = "TASK", value_parser = NameOrPath, hide_possible_values = true, value_hint = clap::ValueHint::AnyPath)]
    tasks: Vec<AnyTask>,
    #[command(flatten)]
    spreadsheets: Spreadsheets,
    /// Print one JSON object a student
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    lang: Lang,
    /// Run even the tests of a subtask that has already failed
    #[arg(long)]
    all_tests: bool,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    judging: Judging,
}

impl Args {
    pub fn run(self, options: &Options) -> Result {
        castout_judge::check_support()?;
        let (seed, flags) = (self.seed.get()?, self.flags()?);
        let judging = self.judging.options(options);
        with_cleanup(|| {
            let load = |task: &AnyTask| task.load(&flags, seed, options);
            let mut problems = self.tasks.iter().map(load).collect::<Result<Vec<_>>>()?;
            let paths = || self.tasks.iter().filter_map(AnyTask::path);
            (self.spreadsheets).check(self.json, paths().chain([&self.class]), &problems)?;
            let tasks: Vec<_> = self.tasks.iter().zip(&problems).map(names).collect();
            let task_files = problems.iter().flat_map(|problem| {
                let programs = problem.helper_programs().map(|(_, path)| path);
                programs.chain(problem.stored_in.as_deref())
            });
            let not_work: Vec<&Path> = (paths().map(PathBuf::as_path).chain(task_files))
                .chain(self.spreadsheets.paths())
                .collect();
            let built_in: Vec<_> = TASKS.iter().map(|task| task.short_name).collect();
            let class = Class::read(&self.class, &tasks, &built_in, &not_work)?;

            let checkers = problems.iter().filter_map(Problem::checker_path);
            let checkers: Vec<_> = checkers.map(Path::to_owned).collect();
            compiling_ahead([], checkers.iter().map(PathBuf::as_path), &judging, || {
                self.complete(&mut problems, &tasks, seed, &judging)
            })?;
            let judges = problems.iter().map(|problem| Judge::new(problem, &judging));
            let judges = judges.collect::<castout_judge::Result<Vec<_>>>()?;
            let advance = |done: f64| progress::set(PREPARING + (1.0 - PREPARING) * done);
            let rows = grade(&class, &judges, &judging, self.all_tests, &advance)?;
            self.report(&Gradebook {
                tasks: tasks.iter().map(|task| task.title.as_str()).collect(),
                rows,
                left_out: &class.left_out,
            })
        })
    }

    fn flags(&self) -> Result<Settings> {
        let flags = self.judging.settings()?;
        let setting = match (&flags.checker, &flags.files) {
            _ if self.tasks.len() == 1 => return Ok(flags),
            (Some(_), _) => "checker",
            (_, Some(files)) if *files != Files::default() => "files",
            _ => return Ok(flags),
        };
        let help =
            format!("write `{setting}: ...` in a file NAME.task, in the folder of each task");
        Err(Error::new(format!("--{setting} cannot hold for several tasks")).with_help(help))
    }

    /// Makes the tests and answers that each problem lacks, and prints its notes and its overview.
    fn complete(
        &self,
        problems: &mut [Problem],
        tasks: &[TaskNames],
        seed: u64,
        judging: &castout_judge::Options,
    ) -> Result {
        let part = PREPARING / tasks.len() as f64;
        let completed = (0..).zip(&mut *problems).try_for_each(|(index, problem)| {
            let advance = |done: f64| progress::set((f64::from(index) + done) * part);
            testset::complete(problem, seed, judging, &advance)
        });
        for ((problem, task), given) in problems.iter().zip(tasks).zip(&self.tasks) {
            for note in &problem.notes {
                terminal::note(format!("{}: {note}", task.title));
            }
            if completed.is_ok() && given.path().is_some() {
                let remark = Message::from(&task.title) + ": " + overview(problem);
                terminal::localized_note(remark, self.lang.locale);
            }
        }
        Ok(completed?)
    }

    fn report(&self, book: &Gradebook) -> Result {
        let locale = self.lang.locale;
        let mut errors = Vec::new();
        for version in book.versions() {
            if let Outcome::NotGraded(error) = &version.grade.outcome {
                errors.push(error);
            }
        }
        errors.sort_by_key(|error| &error.problem);
        errors.dedup_by_key(|error| &error.problem);
        if interrupt::check().is_ok() {
            errors.iter().for_each(|error| terminal::error(error));
        } else if book.rows.iter().any(|row| row.total().is_some()) {
            terminal::localized_note(say::interrupted(), locale);
        } else {
            return Err(Error::Reported);
        }
        let printed = if self.json || self.spreadsheets.replaces_report() {
            for line in text::left_out(book) {
                terminal::localized_note(text::as_note(line), locale);
            }
            output::print_json(book.json().filter(|_| self.json))
        } else {
            printer::print(locale, |printer| text::report(printer, book))
        };
        (self.spreadsheets).save(printed, || book.by_student(), || book.sheets(), locale)?;
        match errors.is_empty() {
            true => Ok(()),
            false => Err(Error::Reported),
        }
    }
}

/// The names that a student's file may have for a task. A package's title may be unlike them, so
/// the names of its path and of its input file count too.
fn names((task, problem): (&AnyTask, &Problem)) -> TaskNames {
    let files = problem.files.as_ref();
    let stem = files.and_then(|files| files.input.as_ref()?.strip_suffix(".in"));
    let (title, other) = match task {
        AnyTask::BuiltIn(task) => (task.short_name.to_owned(), problem.name.clone()),
        AnyTask::Path(path) => (problem.name.clone(), package::name_of(path)),
    };
    let others = stem.map(str::to_owned).into_iter().chain([other]).collect();
    TaskNames { title, others }
}
