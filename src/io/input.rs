//! Opening what a command reads.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use castout_tasks::read::{self, Noted};

use crate::error::{Error, Result};
use crate::io::terminal;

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
        let name = Self::name_of(path);
        if path == "-" {
            return Ok(Self::new(name, io::stdin()));
        }
        let file = File::open(path).map_err(|error| Error::io("open", &name, &error))?;
        Ok(Self::new(name, file))
    }

    /// What messages call the source at `path`.
    pub fn name_of(path: &Path) -> String {
        if path == "-" {
            return "<stdin>".to_owned();
        }
        path.display().to_string()
    }

    fn new(name: String, bytes: impl Read + IsTerminal + 'static) -> Self {
        if bytes.is_terminal() {
            terminal::note(format!(
                "waiting for input; type or paste it, then press {END_OF_INPUT} on a new line"
            ));
        }
        Self {
            name,
            bytes: Box::new(bytes),
        }
    }

    /// Parses the whole source with `read`, and prints the reader's notes.
    pub fn parse<T>(
        mut self,
        read: impl FnOnce(&mut Self) -> Result<Noted<T>, read::Error>,
    ) -> Result<T> {
        let result = read(&mut self);
        report_read(&self.name, result)
    }

    /// Reads up to `most` bytes and one more, which tells the caller that the source is longer.
    pub fn read_up_to(self, most: u64) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        let read = (self.bytes.take(most.saturating_add(1))).read_to_end(&mut text);
        read.map_err(|error| Error::io("read", &self.name, &error))?;
        Ok(text)
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer)
    }
}

/// Prints the notes of a reader and gives its value, or gives its error. Both mention `name`.
pub fn report_read<T>(name: &str, result: Result<Noted<T>, read::Error>) -> Result<T> {
    let read = result.map_err(|error| Error::in_text(name, error))?;
    for note in &read.notes {
        terminal::note(format!("{name}:{}: {}", note.line, note.message));
    }
    Ok(read.value)
}

/// Fails if more than one of `paths` is standard input, before anything waits for it.
pub fn refuse_stdin_twice<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Result {
    let is_stdin = |path: &&Path| *path == "-" || *path == "/dev/stdin";
    match paths.into_iter().filter(is_stdin).count() {
        0 | 1 => Ok(()),
        _ => Err(Error::new(
            "standard input is given twice, and can be read only once",
        )),
    }
}
