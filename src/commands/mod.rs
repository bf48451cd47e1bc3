//! The commands, one a file.

mod backends;
mod solve;
mod tasks;

use castout_core::Options;

use crate::error::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the tasks
    Tasks(tasks::Args),
    /// Print the answer to a task's input
    Solve(solve::Args),
    /// List the sets of vector instructions, and show which is in use
    Backends(backends::Args),
}

impl Command {
    pub fn run(self, options: &Options) -> Result {
        match self {
            Self::Tasks(args) => args.run(),
            Self::Solve(args) => args.run(options),
            Self::Backends(args) => args.run(options),
        }
    }
}
