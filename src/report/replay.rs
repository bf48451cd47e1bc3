//! The commands that run a program on its failing input again, and explain that input.

use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use castout_judge::stress::Trial;

use crate::error::{Error, Result};
use crate::shell::{self, argument};
use crate::task::AnyTask;

/// An input of more bytes than this is saved to a file, not written into the command.
const LONGEST_INLINE: usize = 200;

pub struct Replay<'a> {
    pub task: &'a AnyTask,
    pub program: &'a Path,
    /// The flags that the verdict depends on, each after a space.
    pub flags: String,
    /// The flag for the report's language, which both commands take.
    pub lang: &'a str,
    /// Where the input has been written, if anywhere.
    pub saved: Option<&'a Path>,
}

pub struct Commands {
    pub replay: String,
    /// Only a built-in task can show its working.
    pub explain: Option<String>,
}

impl Replay<'_> {
    pub fn commands(&self, trial: &Trial) -> Result<Commands> {
        let is_regular_file = |path: &&Path| path.is_file() && !path.starts_with("/dev");
        let is_plain = |byte: &u8| byte.is_ascii_graphic() || b" \n".contains(byte);
        let is_short = trial.input.len() <= LONGEST_INLINE && trial.input.iter().all(is_plain);
        let inline = is_short.then(|| shell::print_command(&String::from_utf8_lossy(&trial.input)));
        let (feed, file) = match (self.saved.filter(is_regular_file), inline.flatten()) {
            (Some(path), _) => (String::new(), argument(path)),
            (None, Some(feed)) => (feed + " | ", "-".to_owned()),
            (None, None) => {
                let kept =
                    keep(&trial.input).map_err(|error| Error::io("save", "the input", &error))?;
                (String::new(), argument(&kept))
            }
        };
        // The command repeats the name that castout was run by, as it may not be on the `PATH`.
        let castout = shell::command(&env::args_os().next().unwrap_or_else(|| "castout".into()));
        let lang = self.lang;
        let (task, explain) = match self.task {
            AnyTask::Path(path) => (argument(path), None),
            AnyTask::BuiltIn(task) => {
                let query = wrong_query(trial).map(|query| format!(" --query {query}"));
                let (name, query) = (task.short_name, query.unwrap_or_default());
                let explain = format!("{feed}{castout} explain {name} {file}{query}{lang}");
                (name.to_owned(), Some(explain))
            }
        };
        let (program, flags) = (argument(self.program), &self.flags);
        let replay =
            format!("{feed}{castout} stress {task} {program} --replay {file}{flags}{lang}");
        Ok(Commands { replay, explain })
    }
}

/// The first query that was not answered rightly, counted from 1, if there are several.
fn wrong_query(trial: &Trial) -> Option<usize> {
    let [expected, got] =
        [trial.expected.as_ref()?, &trial.output].map(|text| String::from_utf8_lossy(text));
    expected.split_whitespace().nth(1)?;
    let mut got = got.split_whitespace();
    let index = (expected.split_whitespace()).position(|right| got.next() != Some(right))?;
    Some(index + 1)
}

/// Writes a temporary file that outlives the command.
fn keep(text: &[u8]) -> io::Result<PathBuf> {
    let mut file = (tempfile::Builder::new().prefix("failing-").suffix(".in")).tempfile()?;
    file.write_all(text)?;
    Ok(file.keep()?.1)
}
