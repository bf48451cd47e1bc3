//! The `castout` command.

mod args;
mod builtin;
mod commands;
mod error;
mod io;
mod report;

use std::env;
use std::ffi::{OsStr, OsString};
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
    if let Some(status) = castout_judge::serve_if_asked() {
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
        true => Box::new(env::args_os().flat_map(|word| matches(&word).unwrap_or(vec![word]))),
        false => Box::new(env::args_os()),
    }
}

/// The files that a word with `*` or `?` names, if any. Brackets are part of a name, as in `a[1].c`.
fn matches(word: &OsStr) -> Option<Vec<OsString>> {
    let pattern = word.to_str().filter(|word| word.contains(['*', '?']))?;
    let any_case = glob::MatchOptions {
        case_sensitive: false,
        ..Default::default()
    };
    let paths = glob::glob_with(&pattern.replace('[', "[[]"), any_case).ok()?;
    let paths: Vec<_> = paths.flatten().map(OsString::from).collect();
    (!paths.is_empty()).then_some(paths)
}
