//! `castout gen`

use std::path::PathBuf;

use castout_core::Options;
use castout_judge::grade::rounded;
use castout_judge::problem::Settings;
use castout_judge::{Judge, testset};

use crate::args::{Compiler, HelperPrograms, Seed, TaskArg};
use crate::error::Result;
use crate::io::cleanup::with_cleanup;
use crate::io::{output, owned_files, progress, terminal};

const EXAMPLES: &str = "Examples:
  castout gen suprema --out suprema-tests
  castout gen sum.task --out tests --reference model.cpp";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    task: TaskArg,
    /// The folder for NAME.in and NAME.ok; only files that `gen` wrote are ever replaced
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    helpers: HelperPrograms,
    #[command(flatten)]
    compiler: Compiler,
}

impl Args {
    pub fn run(self, options: &Options) -> Result {
        let seed = self.seed.get()?;
        let flags = self.helpers.added_to(Settings::default());
        let judging = self.compiler.options(options);
        with_cleanup(|| {
            let mut problem = self.task.task.declaration(&flags, seed, options)?;
            // No output is judged here, so the checker need not be compiled.
            problem.checker = None;
            // The examples of an earlier run would otherwise come back as new ones.
            problem.tests.retain(|test| !test.is_in(&self.out));
            let subtasks = testset::regenerate(&mut problem, seed, &judging, &progress::set)?;
            problem.notes.iter().for_each(terminal::warning);
            if problem.reference.is_none() {
                terminal::note(
                    "there is no reference, so only inputs are written; --reference names a right program",
                );
            }

            let (judge, mut files) = (Judge::new(&problem, &judging)?, Vec::new());
            for index in 0..problem.tests.len() {
                let case = judge.case(index)?;
                files.push((format!("{}.in", case.name), &case.input));
                if let Some(answer) = &case.answer {
                    files.push((format!("{}.ok", case.name), answer));
                }
            }
            owned_files::write(&self.out, &problem.name, &files)?;
            output::print(|out| {
                for (test, subtask) in problem.tests.iter().zip(subtasks) {
                    let worth = match (subtask, test.points) {
                        (Some(index), _) => format!("subtask {}", index + 1),
                        (None, Some(points)) => format!("{} points", rounded(points)),
                        (None, None) => "example".to_owned(),
                    };
                    writeln!(out, "{}\t{worth}", test.name)?;
                }
                Ok(())
            })
        })
    }
}
