//! The commands that run a program on its failing input again, and explain that input.

use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Args;
use crate::error::{Error, Result};
use crate::report::shell::quote;
use crate::stress::Case;

/// An input of more bytes than this is named by a file.
const LONGEST_INLINE: usize = 200;

pub struct Commands {
    pub replay: String,
    pub explain: String,
}

/// `saved` is where the input has been written, if anywhere.
pub fn commands(args: &Args, case: &Case, saved: Option<&Path>) -> Result<Commands> {
    let text = case.input.to_string();
    let is_lasting = |path: &&Path| path.is_file() && !path.starts_with("/dev");
    let (feed, file) = match saved.filter(is_lasting) {
        Some(path) => (String::new(), argument(path)),
        None if text.len() <= LONGEST_INLINE => {
            let feed = format!("printf '{}' | ", text.replace('\n', r"\n"));
            (feed, "-".to_owned())
        }
        None => {
            let kept = keep(&text).map_err(|error| Error::io("save", "the input", &error))?;
            (String::new(), argument(&kept))
        }
    };
    // The name that it was run by works even where it is not installed.
    let castout = quote(env::args_os().next().unwrap_or_else(|| "castout".into()));
    let (task, program) = (args.task.short_name, argument(&args.program));
    let limits = args.judging.to_flags();
    let query = wrong_query(case).map_or_else(String::new, |query| format!(" --query {query}"));
    Ok(Commands {
        replay: format!("{feed}{castout} stress {task} {program} --replay {file}{limits}"),
        explain: format!("{feed}{castout} explain {task} {file}{query}"),
    })
}

/// The first query that was not answered rightly, counted from 1, if there are several.
fn wrong_query(case: &Case) -> Option<usize> {
    let [expected, got] = [&case.expected, &case.output].map(|text| String::from_utf8_lossy(text));
    expected.split_whitespace().nth(1)?;
    let mut got = got.split_whitespace();
    let index = expected
        .split_whitespace()
        .position(|right| got.next() != Some(right))?;
    Some(index + 1)
}

fn argument(path: &Path) -> String {
    match path.as_os_str().as_encoded_bytes() {
        [b'-', ..] => quote(Path::new(".").join(path)),
        _ => quote(path),
    }
}

/// Writes a temporary file that outlives the command.
fn keep(text: &str) -> io::Result<PathBuf> {
    let mut file = (tempfile::Builder::new().prefix("failing-").suffix(".in")).tempfile()?;
    file.write_all(text.as_bytes())?;
    Ok(file.keep()?.1)
}
