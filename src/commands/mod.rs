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

use castout_core::Options;

use crate::error::Result;

// Only the command that is run has its arguments built, which keeps start-up short.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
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

impl Command {
    pub fn run(self, options: &Options) -> Result {
        match self {
            Self::Tasks(args) => args.run(),
            Self::Show(args) => args.run(),
            Self::Solve(args) => args.run(options),
            Self::Explain(args) => args.run(options),
            Self::New(args) => args.run(),
            Self::Validate(args) => args.run(options),
            Self::Gen(args) => args.run(options),
            Self::Grade(args) => args.run(options),
            Self::Gradebook(args) => args.run(options),
            Self::Stress(args) => args.run(options),
            Self::Export(args) => args.run(options),
            Self::Reach(args) => args.run(options),
            Self::Count(args) => args.run(options),
            Self::Digits(args) => args.run(options),
            Self::Split(args) => args.run(options),
            Self::Convolve(args) => args.run(options),
            Self::Backends(args) => args.run(options),
            Self::Completions(args) => args.run(),
        }
    }
}

/// Runs `work`, which starts programs. Ctrl-C ends this process only after they are gone.
fn with_cleanup(work: impl FnOnce() -> Result) -> Result {
    let _cleanup = castout_judge::cleanup();
    let result = work();
    crate::io::progress::erase();
    castout_judge::precompile_afterwards();
    result
}
