//! The commands, one a file.

mod backends;
mod completions;
mod convolve;
mod count;
mod digits;
mod explain;
mod export;
mod generate;
mod grade;
mod gradebook;
mod new;
mod reach;
mod show;
mod solve;
mod split;
mod stress;
mod tasks;
mod validate;

use clap::CommandFactory;

use crate::args::Resources;
use crate::error::Result;

const EXAMPLE: &str = "Example:\n  echo 3  10 20 5  3  8 14 67 | castout solve cealalta";

#[derive(clap::Parser)]
#[command(version, about, after_help = EXAMPLE)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    resources: Resources,
}

// Only the command that is run has its arguments built, which keeps start-up short.
#[derive(clap::Subcommand)]
#[command(defer = true)]
enum Command {
    /// List the tasks
    Tasks(tasks::Args),
    /// Print a task's statement, its editorial or a model solution
    Show(show::Args),
    /// Print the answer to a task's input
    Solve(solve::Args),
    /// Show the working for a task's input
    Explain(explain::Args),
    /// Write a task file to start your own task from
    New(new::Args),
    /// Check that tests have the statement's exact layout and bounds
    Validate(validate::Args),
    /// Write a task's tests, with their answers
    Gen(generate::Args),
    /// Score programs on a task's tests
    Grade(grade::Args),
    /// Score a whole class on several tasks, a row a student
    Gradebook(gradebook::Args),
    /// Find the smallest input on which a program fails
    Stress(stress::Args),
    /// Pack a task for a judge, with its statements, tests and solutions
    Export(export::Args),
    /// Find the cheapest sequence of steps between residues
    Reach(reach::Args),
    /// Count the sequences of steps that end at each value
    Count(count::Args),
    /// Count the numbers whose digits meet conditions, or find the K-th
    Digits(digits::Args),
    /// Split values into the groups that divisors tell apart
    Split(split::Args),
    /// Multiply two polynomials, exactly or modulo any number
    Convolve(convolve::Args),
    /// List the sets of vector instructions, and show which is in use
    Backends(backends::Args),
    /// Print a script with which a shell completes commands, tasks and flags
    Completions(completions::Args),
}

impl Cli {
    pub fn run(self) -> Result {
        let options = &self.resources.options()?;
        match self.command {
            Command::Tasks(args) => args.run(),
            Command::Show(args) => args.run(),
            Command::Solve(args) => args.run(options),
            Command::Explain(args) => args.run(options),
            Command::New(args) => args.run(),
            Command::Validate(args) => args.run(options),
            Command::Gen(args) => args.run(options),
            Command::Grade(args) => args.run(options),
            Command::Gradebook(args) => args.run(options),
            Command::Stress(args) => args.run(options),
            Command::Export(args) => args.run(options),
            Command::Reach(args) => args.run(options),
            Command::Count(args) => args.run(options),
            Command::Digits(args) => args.run(options),
            Command::Split(args) => args.run(options),
            Command::Convolve(args) => args.run(options),
            Command::Backends(args) => args.run(options),
            Command::Completions(args) => args.run(Self::command()),
        }
    }
}
