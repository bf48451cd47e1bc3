//! The flags with which `grade` and `export` change a task's tests, programs and rules.

use std::path::PathBuf;

use castout_judge::problem::Settings;

use crate::args::helper_programs::HelperPrograms;
use crate::args::judging::Judging;
use crate::args::seed::Seed;
use crate::error::Result;

#[derive(clap::Args)]
pub struct TaskOverrides {
    /// Take the tests from this folder or zip
    #[arg(long, value_name = "DIR")]
    pub tests: Option<PathBuf>,
    #[command(flatten)]
    helpers: HelperPrograms,
    #[command(flatten)]
    pub seed: Seed,
    #[command(flatten)]
    pub judging: Judging,
}

impl TaskOverrides {
    pub fn settings(&self) -> Result<Settings> {
        Ok(Settings {
            tests: self.tests.clone(),
            ..self.helpers.added_to(self.judging.settings()?)
        })
    }
}
