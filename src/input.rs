//! Opening what a command reads.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use castout_tasks::read::{self, Noted};

use crate::error::{Error, Result};
use crate::terminal;

const END_OF_INPUT: &str = if cfg!(windows) {
    "Ctrl-Z and Enter"
} else {
    "Ctrl-D"
};

/// A file or standard input, with the name that messages give it.
pub struct Source {
    name: String,
    bytes: Box<dyn Read>,
}

impl Source {
    /// Opens `path`, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        if path == "-" {
            if io::stdin().is_terminal() {
                terminal::note(&format!(
                    "waiting for input; type or paste it, then press {END_OF_INPUT} on a new line"
                ));
            }
            return Ok(Self {
                name: "<stdin>".to_owned(),
                bytes: Box::new(io::stdin()),
            });
        }
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| Error::io("open", &name, &error))?;
        Ok(Self {
            name,
            bytes: Box::new(file),
        })
    }

    /// Shows the reader's notes, and gives what it read.
    pub fn accept<T>(&self, read: Noted<T>) -> T {
        for note in &read.notes {
            terminal::note(&format!("{}:{}: {}", self.name, note.line, note.message));
        }
        read.value
    }

    /// The reader's error, with this source's name.
    pub fn reject(&self, error: read::Error) -> Error {
        Error::in_text(&self.name, error)
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer)
    }
}
