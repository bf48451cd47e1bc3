//! `castout new`

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{PathBuf, is_separator};

use crate::error::{Error, Result};
use crate::io::output;
use crate::shell::argument;

const STARTER: &str = include_str!("starter.task");

#[derive(clap::Args)]
#[command(after_help = "Example:\n  castout new sum")]
pub struct Args {
    /// The task's name; NAME.task is written, unless it exists
    name: PathBuf,
}

impl Args {
    pub fn run(self) -> Result {
        let is_whole = (self.name.extension()).is_some_and(|it| it.eq_ignore_ascii_case("task"));
        if self.name.file_name().is_none() || self.name.to_string_lossy().ends_with(is_separator) {
            let problem = format!("{} is a folder, not a task's name", self.name.display());
            return Err(Error::new(problem).with_help("give a name, as in `castout new sum`"));
        }
        let path = match is_whole {
            true => self.name,
            false => self.name.with_added_extension("task"),
        };
        let name = path.display();
        let written =
            File::create_new(&path).and_then(|mut file| file.write_all(STARTER.as_bytes()));
        written.map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => {
                Error::new(format!("{name} exists, so it will not be overwritten"))
            }
            _ => Error::io("write", &name, &error),
        })?;
        let path = argument(&path);
        let advice =
            format!("Wrote {path}. Put your task's input and constraints in it, and then run");
        let command = format!("castout stress {path} main.cpp --reference brute.cpp");
        output::print(|out| writeln!(out, "{advice}\n  {command}"))
    }
}
