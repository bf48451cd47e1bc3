//! The `castout` command.

mod arguments;
mod budget;
mod commands;
mod error;
mod export;
mod grade;
mod input;

mod judge;
mod notation;
mod output;
mod owned_files;
mod progress;
mod rows;
mod settings;
mod shell;
mod starts;
mod steps;
mod terminal;

use std::process::ExitCode;

use castout_judge::interrupt;
use clap::Parser;

use crate::commands::Command;
use crate::settings::Settings;

const EXAMPLE: &str = "Example:\n  echo 3  10 20 5  3  8 14 67 | castout solve cealalta";

/// Exact answers to questions about remainders, and a judge for three contest tasks
#[derive(Parser)]
#[command(version, after_help = EXAMPLE)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    settings: Settings,
}

fn main() -> ExitCode {
    if let Some(status) = judge::supervise_if_asked() {
        return status;
    }
    let outcome = match Cli::try_parse_from(notation::shield_steps(std::env::args_os())) {
        Ok(cli) => cli
            .settings
            .options()
            .and_then(|options| cli.command.run(&options)),
        Err(usage) => Err(usage.into()),
    };
    progress::erase();
    outcome.map_or_else(error::Error::report, |()| ExitCode::SUCCESS)
}
