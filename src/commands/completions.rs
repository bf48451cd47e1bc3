//! `castout completions`

use clap::CommandFactory;
use clap_complete::Shell;

use crate::error::Result;
use crate::{Cli, output};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  eval \"$(castout completions bash)\"")]
pub struct Args {
    /// The shell that will run the script
    shell: Shell,
}

impl Args {
    pub fn run(self) -> Result {
        // The generator panics on a failed write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "castout", &mut script);
        output::print(|out| out.write_all(&script))
    }
}
