//! A package's small text files.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use castout_shape::Place;
use castout_shape::internal::excerpt;
use serde::de::DeserializeOwned;

use crate::content;
use crate::error::{Error, Result, cannot_judge};

const MAX_MIB: u64 = 4;

#[derive(Default)]
pub struct Text {
    pub path: PathBuf,
    pub text: String,
}

impl Text {
    pub fn read(path: &Path) -> Result<Self> {
        // Opening a pipe would wait for ever.
        if path.exists() && !path.is_file() {
            return Err(Error::in_file(path, "it is not a regular file"));
        }
        let bytes = content::read_text(path, (MAX_MIB << 20) + 1)
            .map_err(|error| Error::io("read", path, &error))?;
        if bytes.len() as u64 > MAX_MIB << 20 {
            let problem = format!("such a file may have {MAX_MIB} MiB");
            return Err(Error::in_file(path, problem));
        }
        Ok(Self {
            path: path.to_owned(),
            text: String::from_utf8_lossy(&bytes).into_owned(),
        })
    }

    /// The lines that are neither blank nor comments, trimmed.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        let lines = self.text.split(['\n', '\r']).map(str::trim);
        lines.filter(|line| !line.is_empty() && !line.starts_with(['#', ';']))
    }

    /// What the last line `key=value` gives, unless that is nothing.
    pub fn value(&self, key: &str) -> Option<&str> {
        let pairs = self.lines().filter_map(|line| line.split_once('='));
        let pairs = pairs.filter(|(other, _)| other.trim().eq_ignore_ascii_case(key));
        let value = pairs.last()?.1.trim().trim_matches(['"', '\'']);
        (!value.is_empty()).then_some(value)
    }

    /// An empty file gives the default.
    pub fn yaml<T: DeserializeOwned + Default>(&self) -> Result<T> {
        let value: Result<Option<T>, _> = serde_saphyr::from_str(&self.text);
        value.map(Option::unwrap_or_default).map_err(|error| {
            let message = error.without_snippet().to_string();
            let Some(location) = error.location() else {
                return Error::in_file(&self.path, message);
            };
            let cause = message.split(" at line ").next().unwrap_or_default();
            self.error_at_line(location.line(), location.column(), cause)
        })
    }

    /// The number in `part`, which is not negative and may have a decimal comma.
    pub fn number(&self, part: &str) -> Result<f64> {
        number(part).ok_or_else(|| self.unexpected(part, "a number"))
    }

    /// The time limit in `part`, which is in seconds.
    pub fn seconds(&self, part: &str) -> Result<Duration> {
        (number(part).and_then(time_limit))
            .ok_or_else(|| self.unexpected(part, "a time limit in seconds"))
    }

    pub fn unexpected(&self, part: &str, expected: &str) -> Error {
        let problem = match part {
            "" => format!("expected {expected}"),
            _ => format!("expected {expected}, not `{}`", excerpt(part.as_bytes())),
        };
        self.error(part, problem)
    }

    /// `part` is a slice of the text.
    pub fn error(&self, part: &str, problem: impl Into<String>) -> Error {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.error_at(start..start + part.len(), problem)
    }

    /// A problem with the line that sets `key` in YAML, or with the file if none does.
    pub fn error_at_key(&self, key: &str, problem: impl Into<String>) -> Error {
        let sets_key = |line: &&str| line.split(':').next().map(str::trim) == Some(key);
        match self.lines().find(sets_key) {
            Some(line) => self.error(line, problem),
            None => Error::in_file(&self.path, problem),
        }
    }

    /// Refuses the kind of task that `key` asks for in YAML.
    pub fn refusal(&self, key: &str, what: &str) -> Error {
        self.error_at_key(key, cannot_judge(what))
    }

    /// Both count from 1, the column in characters.
    pub fn error_at_line(&self, line: u64, column: u64, problem: impl Into<String>) -> Error {
        let line = self.text.lines().nth(line.saturating_sub(1) as usize);
        let line = line.unwrap_or(&self.text[self.text.len()..]);
        let start = line.char_indices().nth(column.saturating_sub(1) as usize);
        self.error(&line[start.map_or(line.len(), |(at, _)| at)..], problem)
    }

    pub fn error_at(&self, span: Range<usize>, problem: impl Into<String>) -> Error {
        let place = Place::in_text(self.text.as_bytes(), span);
        let error = castout_shape::Error::new(place, problem);
        Error::in_text(self.path.display(), error)
    }
}

pub fn number(text: &str) -> Option<f64> {
    let number = text.trim().replace(',', ".").parse().ok();
    number.filter(|number| (0.0..f64::INFINITY).contains(number))
}

pub fn time_limit(seconds: f64) -> Option<Duration> {
    (Duration::try_from_secs_f64(seconds).ok()).filter(|time| !time.is_zero())
}

pub fn memory_limit(mebibytes: f64) -> Option<u64> {
    Some((mebibytes * f64::from(1 << 20)) as u64).filter(|&bytes| bytes > 0)
}
