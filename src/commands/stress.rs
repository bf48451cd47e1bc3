//! `castout stress`

use std::path::{Path, PathBuf};
use std::time::Duration;

use castout_core::Options;
use castout_judge::messages::stress as say;
use castout_judge::problem::Problem;
use castout_judge::stress::{Effort, Shrunk, Stress, Trial};
use castout_shape::Shape;
use castout_shape::internal::duration;

use crate::args::{HelperPrograms, Judging, Lang, Seed, TaskArg};
use crate::error::{Error, Result};
use crate::io::cleanup::with_cleanup;
use crate::io::input::{self, Source};
use crate::io::{output, output_file, progress, terminal};
use crate::report::printer;
use crate::report::replay::Replay;
use crate::report::stress::{self, Report};
use crate::task::files_of;

/// The most bytes that are read for `--from` or `--replay`.
const MAX_INPUT: u64 = 256 << 20;

const AFTER_HELP: &str = "\
The programs run with all your rights. The limits guard against accidents, and are no sandbox.

Examples:
  castout stress sum.task main.cpp --reference brute.cpp
  castout stress cealalta solution.cpp --out failing.in";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    task: TaskArg,
    /// A source in C, C++, Java, Pascal, Python or Rust, or an executable
    program: PathBuf,
    #[command(flatten)]
    helpers: HelperPrograms,
    /// Try only inputs that meet these further constraints, such as 'n <= 8; a >= 0'
    #[arg(long = "where", value_name = "CONSTRAINTS", allow_hyphen_values = true)]
    constraints: Vec<String>,
    #[command(flatten)]
    seed: Seed,
    /// Write the smallest failing input to this file; `-` prints it in place of the report
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Shrink this input, in place of searching for one
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "search_time"])]
    from: Option<PathBuf>,
    /// Only run the program on this input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "search_time", "shrink_time", "from"])]
    replay: Option<PathBuf>,
    /// The most time to look for a failure
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = duration)]
    search_time: Duration,
    /// The most time to shrink one [default: 30s, or 10s for a timeout]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    shrink_time: Option<Duration>,
    /// In C or C++, also fail on a bad index, an overflow or the like, even if the answer is right
    #[arg(long)]
    sanitize: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    lang: Lang,
    #[command(flatten)]
    judging: Judging,
}

impl Args {
    pub fn run(self, options: &Options) -> Result {
        let seed = self.seed.get()?;
        let flags = self.helpers.added_to(self.judging.settings()?);
        // `with_cleanup` delays Ctrl-C, which must be able to end a wait for standard input.
        let given = self.from.as_deref().or(self.replay.as_deref());
        let text = given.map(read_whole).transpose()?;
        with_cleanup(|| {
            let problem = self.task.task.declaration(&flags, seed, options)?;
            problem.notes.iter().for_each(terminal::note);
            self.refuse_to_replace_inputs(&problem, given)?;
            let narrowed = self.narrowed(&problem)?;
            let shape = narrowed.as_ref().or(problem.shape.as_ref());
            let read = |(path, text)| normalized(path, text, shape);
            let input = given.zip(text).map(read).transpose()?;
            if input.is_none() && shape.is_none() && problem.generator.is_none() {
                return Err(problem.no_shape().into());
            } else if problem.reference.is_none() {
                let warning = match problem.tests.is_empty() {
                    true => say::no_reference(),
                    false => say::no_reference_beyond_tests(),
                };
                terminal::localized_note(warning, self.lang.locale);
            }
            let judging = self.judging.options(options);
            let mut stress =
                Stress::new(&problem, &judging, &self.program, narrowed, &progress::set)?;
            stress.shrink_time = self.shrink_time;
            if self.sanitize {
                stress.sanitize()?;
            }
            self.stress(&stress, input, seed)
        })
    }

    fn stress(&self, stress: &Stress, given: Option<Vec<u8>>, seed: u64) -> Result {
        let (failure, effort) = match given.map(|input| stress.replay(input)).transpose()? {
            Some(trial) if trial.run.judgement.is_accepted() => {
                return self.print_success(stress, None, trial.expected.is_some());
            }
            Some(trial) if self.replay.is_some() => {
                return self.print_failure(stress, &trial, None, None);
            }
            Some(trial) => (stress.failure(trial)?, None),
            None => {
                let (failure, effort) = stress.search(seed, self.search_time, terminal::note)?;
                (failure, Some(effort))
            }
        };
        let Some(failure) = failure else {
            return self.print_success(stress, effort.as_ref(), true);
        };
        let shrunk = stress.shrink(failure)?;
        self.print_failure(stress, &shrunk.trial, Some(&shrunk), effort.as_ref())
    }

    /// Saves and prints a failure, and gives the error that sets the status.
    fn print_failure(
        &self,
        stress: &Stress,
        trial: &Trial,
        shrunk: Option<&Shrunk>,
        effort: Option<&Effort>,
    ) -> Result {
        let save = |out| output_file::save(out, |file| file.write_all(&trial.input)).map(|()| out);
        let saved = self.out.as_deref().map(save).transpose();
        if self.out.as_deref().is_none_or(|out| out != "-") {
            let replay = Replay {
                task: &self.task.task,
                program: &self.program,
                flags: self.helpers.to_flags()
                    + &self.judging.to_flags()
                    + if self.sanitize { " --sanitize" } else { "" },
                lang: if self.json { "" } else { self.lang.to_flag() },
                // A failed write is reported after the report, so that the search is not lost.
                saved: saved.as_ref().ok().copied().flatten(),
            };
            let report = Report {
                trial,
                size: stress.size_of(&trial.input),
                commands: shrunk.map(|_| replay.commands(trial)).transpose()?,
                cause: stress.cause(Some(trial)),
                shrunk,
                effort,
            };
            match self.json {
                true => output::print_json([report.to_json()])?,
                false => printer::print(self.lang.locale, |printer| report.write(printer))?,
            }
        }
        saved?;
        Err(Error::Rejected)
    }

    fn print_success(&self, stress: &Stress, effort: Option<&Effort>, is_checked: bool) -> Result {
        let words = stress::success(effort, is_checked, stress.has_reference());
        match (self.out.as_deref(), self.json) {
            (Some(out), _) if out == "-" => terminal::localized_note(words, self.lang.locale),
            (_, true) => output::print_json([stress::success_json(effort, is_checked)])?,
            _ => printer::print(self.lang.locale, |printer| {
                printer.line(words)?;
                stress::write_cause(printer, &stress.cause(None))
            })?,
        }
        Ok(())
    }

    /// The task's shape with the constraints of `--where`, if there are any.
    fn narrowed(&self, problem: &Problem) -> Result<Option<Shape>> {
        let mut narrowed = None;
        for constraints in &self.constraints {
            let shape = narrowed.as_ref().or(problem.shape.as_ref());
            let read = (shape.ok_or_else(|| problem.no_shape())?).narrowed(constraints);
            narrowed = Some(read.map_err(|error| Error::in_text("--where", error))?);
        }
        Ok(narrowed)
    }

    fn refuse_to_replace_inputs(&self, problem: &Problem, given: Option<&Path>) -> Result {
        let Some(out) = &self.out else { return Ok(()) };
        let named = [
            Some(("the program", &*self.program)),
            self.task.task.path().map(|path| ("the task", &**path)),
            given.map(|given| ("the input", given)),
        ];
        for (role, path) in named.into_iter().flatten().chain(files_of(problem)) {
            output_file::refuse_to_replace_as(role, path, out)?;
        }
        Ok(())
    }
}

fn read_whole(path: &Path) -> Result<Vec<u8>> {
    let text = Source::open(path)?.read_up_to(MAX_INPUT)?;
    if text.len() as u64 > MAX_INPUT {
        let (name, most) = (Source::name_of(path), MAX_INPUT >> 20);
        let problem = format!("{name} is past the limit of {most} MiB");
        return Err(Error::new(problem));
    }
    Ok(text)
}

/// The user's input, laid out as a judge's test would be. It is an error if it does not fit `shape`.
fn normalized(path: &Path, text: Vec<u8>, shape: Option<&Shape>) -> Result<Vec<u8>> {
    let name = Source::name_of(path);
    let Some(shape) = shape else {
        return castout_judge::normalize_text(&text)
            .map_err(|error| Error::io("read", &name, &error));
    };
    Ok(input::report_read(&name, shape.read(&text[..]))?.to_bytes())
}
