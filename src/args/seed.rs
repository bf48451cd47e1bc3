//! The `--seed` flag.

use crate::args::argument::Argument;
use crate::error::Result;

#[derive(clap::Args)]
pub struct Seed {
    /// Another seed gives other random numbers; every command makes the same tests from one seed
    #[arg(
        long,
        value_name = "N",
        default_value = "0",
        allow_negative_numbers = true
    )]
    seed: String,
}

impl Seed {
    pub fn get(&self) -> Result<u64> {
        Argument::new("--seed", &self.seed).at_least(0)
    }
}
