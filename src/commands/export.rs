//! `castout export`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use castout_core::Options;
use castout_tasks::Task;

use crate::args;
use crate::error::{Error, Result};
use crate::export::Format;
use crate::io::output;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  castout export cosulete --format kilonova -o cosulete.zip")]
pub struct Args {
    /// The task, by its full or short name
    #[arg(value_parser = args::TaskName)]
    task: &'static Task,
    /// The kind of archive that the judge imports
    #[arg(long)]
    format: Format,
    /// The zip file to write
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    seed: args::Seed,
}

impl Args {
    pub fn run(self, options: &Options) -> Result {
        let seed = self.seed.get()?;
        if output::is_standard(&self.out) && io::stdout().is_terminal() {
            return Err(Error::new("a zip file cannot be shown on a terminal")
                .with_help("give `--out` the name of a file"));
        }
        let zip = self.format.export(self.task, seed, options)?;
        output::save(&self.out, |out| out.write_all(&zip))
    }
}
