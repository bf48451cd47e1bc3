//! The `castout` command.

mod args;
mod builtin;
mod commands;
mod error;
mod io;
mod report;

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;

use crate::args::notation;
use crate::args::resources::Resources;
use crate::commands::Command;
use crate::io::progress;

const EXAMPLE: &str = "Example:\n  echo 3  10 20 5  3  8 14 67 | castout solve cealalta";

/// Exact answers to questions about remainders, and a judge for three contest tasks
#[derive(Parser)]
#[command(version, after_help = EXAMPLE)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    resources: Resources,
}

fn main() -> ExitCode {
    if let Some(status) = castout_judge::supervise_if_asked() {
        return status;
    }
    let outcome = match Cli::try_parse_from(notation::shield_steps(arguments())) {
        Ok(cli) => cli
            .resources
            .options()
            .and_then(|options| cli.command.run(&options)),
        Err(usage) => Err(usage.into()),
    };
    progress::erase();
    outcome.map_or_else(error::Error::report, |()| ExitCode::SUCCESS)
}

/// The shells of Windows leave `*.cpp` to the program. Only a command that takes many files
/// expands it, since elsewhere a star multiplies.
fn arguments() -> Box<dyn Iterator<Item = OsString>> {
    let takes_files = |word: OsString| word == "grade" || word == "gradebook" || word == "validate";
    match cfg!(windows) && env::args_os().any(takes_files) {
        true => Box::new(wild::args_os()),
        false => Box::new(env::args_os()),
    }
}
