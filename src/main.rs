//! The `castout` command.

mod args;
mod builtin;
mod commands;
mod error;
mod io;
mod locale;
mod report;
mod shell;
mod task;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Cli;
use crate::error::Error;

fn main() -> ExitCode {
    if let Some(status) = castout_judge::serve_if_asked() {
        return status;
    }
    let cli = Cli::try_parse_from(args::command_line::words());
    let outcome = cli.map_err(Error::Usage).and_then(Cli::run);
    io::progress::erase();
    outcome.map_or_else(Error::report, |()| ExitCode::SUCCESS)
}
