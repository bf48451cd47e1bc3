//! The flags that name a task's reference, generator and validator.

use std::path::PathBuf;

use castout_judge::problem::Settings;

use crate::shell::argument;

#[derive(clap::Args)]
pub struct HelperPrograms {
    /// A program that gives the right answers; it may be slow
    #[arg(long, value_name = "PROGRAM")]
    reference: Option<PathBuf>,
    /// A program that prints an input for the seed in its first argument
    #[arg(long, value_name = "PROGRAM")]
    generator: Option<PathBuf>,
    /// A program that reads an input, and exits with 0 if it is valid
    #[arg(long, value_name = "PROGRAM")]
    validator: Option<PathBuf>,
}

impl HelperPrograms {
    pub fn added_to(&self, settings: Settings) -> Settings {
        Settings {
            reference: self.reference.clone(),
            generator: self.generator.clone(),
            validator: self.validator.clone(),
            ..settings
        }
    }

    /// The flag that a replay of a failure needs, after a space.
    pub fn to_flags(&self) -> String {
        let flag = |path: &PathBuf| format!(" --reference {}", argument(path));
        self.reference.as_ref().map(flag).unwrap_or_default()
    }
}
