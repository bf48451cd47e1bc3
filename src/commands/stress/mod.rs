//! `castout stress`

mod replay;
mod report;

use std::path::{Path, PathBuf};
use std::time::Duration;

use castout_core::Options;
use castout_tasks::{Input, Task};

use crate::args;
use crate::args::Judging;
use crate::error::{Error, Result};
use crate::io::input::Source;
use crate::io::output;
use crate::stress::{Case, Effort, Reduced, Shrinking, Stress};
use castout_judge::Judge;
use castout_shape::internal::duration;
use report::Report;

const AFTER_HELP: &str = "\
The program runs with all your rights. The limits guard against accidents, and are no sandbox.

Example:
  castout stress cealalta solution.cpp --out failing.in";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// The task, by its full or short name
    #[arg(value_parser = args::TaskName)]
    task: &'static Task,
    /// A source in C, C++, Java, Pascal, Python or Rust, or an executable
    program: PathBuf,
    #[command(flatten)]
    seed: args::Seed,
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
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    judging: Judging,
}

impl Args {
    pub fn run(self, options: &Options) -> Result {
        let seed = self.seed.get()?;
        let given = self.from.as_deref().or(self.replay.as_deref());
        if let Some(out) = &self.out {
            output::refuse_to_replace(&self.program, out).map_err(|_| {
                let name = out.display();
                Error::new(format!(
                    "{name} is the program, so it will not be overwritten"
                ))
            })?;
            given.map_or(Ok(()), |given| output::refuse_to_replace(given, out))?;
        }
        let given = given.map(|path| self.read(path)).transpose()?;
        let mut problem = crate::builtin::problem(self.task, seed, options);
        problem.apply(&self.judging.settings()?);
        super::with_cleanup(|| {
            self.stress(&Judge::new(&problem, &self.judging.options())?, given, seed)
        })
    }

    fn stress(&self, judge: &Judge, given: Option<Input>, seed: u64) -> Result {
        let program = (judge.prepare(&self.program))
            .map_err(|unready| unready.into_error(&self.program.to_string_lossy()))?;
        let stress = Stress {
            task: self.task,
            program: &program,
            judge,
        };
        let (failure, effort) = match given {
            Some(input) if self.replay.is_some() => {
                let case = stress.judge(input)?;
                return match case.run.judgement.is_accepted() {
                    true => self.print_success(None),
                    false => self.print_failure(case, None, None),
                };
            }
            Some(input) => (stress.failure(input)?, None),
            None => {
                let (failure, effort) = stress.search(seed, self.search_time)?;
                (failure, Some(effort))
            }
        };
        let Some(failure) = failure else {
            return self.print_success(effort.as_ref());
        };
        let Reduced {
            case,
            from,
            shrinking,
        } = stress.reduce(failure, self.shrink_time)?;
        self.print_failure(case, effort, Some((from, shrinking)))
    }

    /// Saves and prints a failure, and gives the error that sets the status.
    fn print_failure(
        &self,
        case: Case,
        effort: Option<Effort>,
        shrunk: Option<(usize, Shrinking)>,
    ) -> Result {
        let text = case.input.to_bytes();
        let saved = (self.out.as_deref())
            .map(|out| output::save(out, |file| file.write_all(&text)).map(|()| out))
            .transpose();
        if self.out.as_deref().is_none_or(|out| out != "-") {
            // A failed write is told after the report, so that the search is not lost.
            let file = saved.as_ref().ok().copied().flatten();
            let commands = (shrunk.is_some())
                .then(|| replay::commands(self, &case, file))
                .transpose()?;
            let report = Report {
                case,
                effort,
                shrunk,
                commands,
            };
            match self.json {
                true => output::print_json([report.to_json()])?,
                false => output::print(|out| report.write(out))?,
            }
        }
        saved?;
        Err(Error::Rejected)
    }

    fn read(&self, path: &Path) -> Result<Input> {
        let input = Source::open(path)?.parse(|text| self.task.shape.read(text))?;
        match self.task.validate(&input.to_bytes(), None) {
            Ok(_) => Ok(input),
            Err(violation) => {
                let problem = format!("{}: {}", Source::name_of(path), violation.problem);
                let help = "a program has to be right only within the statement's bounds";
                Err(Error::new(problem).with_help(help))
            }
        }
    }

    fn print_success(&self, effort: Option<&Effort>) -> Result {
        if self.out.as_deref().is_some_and(|out| out == "-") {
            crate::io::terminal::note(&report::success(effort));
            return Ok(());
        }
        match self.json {
            true => output::print_json([report::success_json(effort)]),
            false => output::print(|out| writeln!(out, "{}", report::success(effort))),
        }
    }
}
