//! `castout explain`

use std::path::PathBuf;

use castout_core::Options;

use crate::args::{BuiltInInput, Lang, optional_number};
use crate::error::Result;
use crate::io::input::Source;
use crate::io::{output, output_file};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  echo 3  10 20 5  3  8 14 67 | castout explain cealalta --query 2"
)]
pub struct Args {
    #[command(flatten)]
    input: BuiltInInput,
    /// Explain this query or round, counted from 1, in place of the first five
    #[arg(long, value_name = "I", allow_negative_numbers = true)]
    query: Option<String>,
    /// Write a page with pictures to this file, in place of the text; `-` prints it
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    #[command(flatten)]
    lang: Lang,
}

impl Args {
    pub fn run(self, options: &Options) -> Result {
        let BuiltInInput { task, file } = &self.input;
        let query = optional_number("--query", self.query.as_deref(), 1)?;
        if let Some(page) = &self.html {
            output_file::refuse_to_replace(file, page)?;
        }
        let input = Source::open(file)?.parse(|text| task.shape.read(text))?;
        let explanation = task.explain(&input, query, self.lang.locale, options)?;
        let Some(page) = &self.html else {
            return output::print(|out| write!(out, "{explanation}"));
        };
        // A page may be shared, so it names the file without its folders.
        let name = file.file_name().map_or(&**file, |name| name.as_ref());
        let html = explanation.to_html(&Source::name_of(name));
        output_file::save(page, |out| out.write_all(html.as_bytes()))
    }
}
