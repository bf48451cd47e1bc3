//! `castout explain`

use std::path::PathBuf;

use castout_core::Options;
use castout_tasks::Task;

use crate::args;
use crate::args::notation;
use crate::error::Result;
use crate::io::input::Source;
use crate::io::output;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  echo 3  10 20 5  3  8 14 67 | castout explain cealalta --query 2"
)]
pub struct Args {
    /// The task, by its full or short name
    #[arg(value_parser = args::TaskName)]
    task: &'static Task,
    /// The input; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Explain this query or round, counted from 1, in place of the first five
    #[arg(long, value_name = "I", allow_negative_numbers = true)]
    query: Option<String>,
    /// Write a page with pictures to this file, in place of the text; `-` prints it
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    #[command(flatten)]
    lang: args::Lang,
}

impl Args {
    pub fn run(self, options: &Options) -> Result {
        let query = (self.query.as_deref())
            .map(|text| notation::Argument::new("--query", text).at_least(1))
            .transpose()?;
        if let Some(page) = &self.html {
            output::refuse_to_replace(&self.file, page)?;
        }
        let input = Source::open(&self.file)?.parse(|text| self.task.shape.read(text))?;
        let explanation = (self.task).explain(&input, query, self.lang.locale, options)?;
        let Some(page) = &self.html else {
            return output::print(|out| write!(out, "{explanation}"));
        };
        // A page gets passed on, so it names the file without its folders.
        let name = self
            .file
            .file_name()
            .map_or(&*self.file, |name| name.as_ref());
        let html = explanation.to_html(&Source::name_of(name));
        output::save(page, |out| out.write_all(html.as_bytes()))
    }
}
