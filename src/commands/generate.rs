//! `castout gen`

use std::path::PathBuf;

use castout_core::Options;
use castout_tasks::{Group, Task};

use crate::args;
use crate::error::Result;
use crate::io::{output, owned_files};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  castout gen suprema --out suprema-tests")]
pub struct Args {
    /// The task, by its full or short name
    #[arg(value_parser = args::TaskName)]
    task: &'static Task,
    /// The folder for NAME.in and NAME.ok; only files that `gen` wrote are ever replaced
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    seed: args::Seed,
}

impl Args {
    pub fn run(self, options: &Options) -> Result {
        let seed = self.seed.get()?;
        let tests = self.task.tests(seed);
        let mut files = Vec::new();
        for test in &tests {
            let input = test.input();
            files.push((format!("{}.in", test.name), input.to_bytes()));
            files.push((
                format!("{}.ok", test.name),
                self.task.solve(&input, options)?,
            ));
        }
        owned_files::write(&self.out, self.task.name, &files)?;
        output::print(|out| {
            tests.iter().try_for_each(|test| match test.group {
                Group::Examples => writeln!(out, "{}\texample", test.name),
                Group::Subtask(index) => writeln!(out, "{}\tsubtask {}", test.name, index + 1),
                Group::Alone { points } => writeln!(out, "{}\t{points} points", test.name),
            })
        })
    }
}
