//! `castout backends`

use castout_core::{Backend, Options};
use serde_json::json;

use crate::error::Result;
use crate::io::output;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  castout backends --backend portable")]
pub struct Args {
    /// Print one JSON object a back end
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, options: &Options) -> Result {
        let in_use = options.backend();
        if self.json {
            return output::print_json(Backend::ALL.iter().map(|&backend| {
                json!({"name": backend.name(), "available": backend.is_available(), "in_use": backend == in_use})
            }));
        }
        output::print(|out| {
            Backend::ALL.iter().try_for_each(|&backend| {
                let state = match backend.is_available() {
                    true if backend == in_use => "in use",
                    true => "available",
                    false => "not on this processor",
                };
                writeln!(out, "{backend:10}{state}")
            })
        })
    }
}
