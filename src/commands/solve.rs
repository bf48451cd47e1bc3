//! `castout solve`

use std::path::PathBuf;

use castout_core::Options;
use castout_tasks::Task;

use crate::args;
use crate::error::{Error, Result};
use crate::io::input::Source;
use crate::io::output;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 3  10 20 5  3  8 14 67 | castout solve cealalta")]
pub struct Args {
    /// The task, by its full or short name
    #[arg(value_parser = args::TaskName)]
    task: &'static Task,
    /// The input; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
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
        let (from, to) = match (self.files, self.task.files) {
            (false, _) => (self.file, self.output),
            (true, Some(files)) => (files.input.into(), files.output.into()),
            (true, None) => {
                let problem = format!("the statement of {} names no files", self.task.name);
                return Err(
                    Error::new(problem).with_help("give FILE and `-o OUT` in place of `--files`")
                );
            }
        };
        output::refuse_to_replace(&from, &to)?;
        let mut source = Source::open(&from)?;
        let answer = match self.task.solve_text(&mut source, options) {
            Ok(answer) => source.accept(answer),
            Err(castout_tasks::Error::Read(error)) => return Err(source.reject(error)),
            Err(error) => return Err(error.into()),
        };
        output::save(&to, |out| answer.write_to(out))
    }
}
