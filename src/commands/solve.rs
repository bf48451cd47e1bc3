//! `castout solve`

use std::path::PathBuf;

use castout_core::Options;

use crate::args::BuiltInInput;
use crate::error::{Error, Result};
use crate::io::input::{self, Source};
use crate::io::output_file;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 3  10 20 5  3  8 14 67 | castout solve cealalta")]
pub struct Args {
    #[command(flatten)]
    input: BuiltInInput,
    /// Write the answer to this file, which an error leaves untouched
    #[arg(
        short,
        long,
        value_name = "OUT",
        default_value = "-",
        hide_default_value = true
    )]
    output: PathBuf,
    /// Use the files that the statement names, such as cosulete.in and cosulete.out
    #[arg(long, conflicts_with_all = ["file", "output"])]
    files: bool,
}

impl Args {
    pub fn run(self, options: &Options) -> Result {
        let BuiltInInput { task, file } = self.input;
        let (from, to) = match (self.files, task.files) {
            (false, _) => (file, self.output),
            (true, Some(files)) => (files.input.into(), files.output.into()),
            (true, None) => {
                let problem = format!("the statement of {} names no files", task.name);
                let help = "give FILE and `-o OUT` in place of `--files`";
                return Err(Error::new(problem).with_help(help));
            }
        };
        output_file::refuse_to_replace(&from, &to)?;
        let solved = match task.solve_text(Source::open(&from)?, options) {
            Ok(answer) => Ok(answer),
            Err(castout_tasks::Error::Read(error)) => Err(error),
            Err(error) => return Err(error.into()),
        };
        let answer = input::report_read(&Source::name_of(&from), solved)?;
        output_file::save(&to, |out| answer.write_to(out))
    }
}
