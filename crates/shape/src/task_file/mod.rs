//! A `.task` file.

pub mod settings;

use std::io::Read;
use std::ops::Range;

use encoding_rs_io::DecodeReaderBytes;

use crate::{Error, Place};
use settings::Settings;

/// A task file is a few lines long, so a longer file is some other kind.
const MAX_BYTES: u64 = 64 << 10;

/// What a task file says.
#[derive(Debug)]
pub struct TaskFile {
    /// Its paths are as written, relative to the file.
    pub settings: Settings,
}

impl TaskFile {
    /// Reads a file as people save it.
    pub fn read(file: impl Read) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        DecodeReaderBytes::new(file)
            .take(MAX_BYTES + 1)
            .read_to_end(&mut bytes)?;
        let text = String::from_utf8_lossy(&bytes);
        let source = Source(text.trim_end_matches('\x1a'));
        if bytes.len() as u64 > MAX_BYTES {
            return Err(source.error(&source.0[..0], "a task file may have 64 KiB"));
        }
        let mut settings = Settings::default();
        for line in source.lines() {
            match line.split_once(':') {
                Some((key, value)) => settings.set(source, key.trim(), value.trim())?,
                None => return Err(source.error(line, "expected a setting, as in `time: 1s`")),
            }
        }
        Ok(Self { settings })
    }
}

/// The whole text of a file. Any slice of it knows its own place.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a>(pub &'a str);

impl<'a> Source<'a> {
    /// The lines that say something, without their comments.
    fn lines(self) -> impl Iterator<Item = &'a str> {
        let lines = self.0.split(['\n', '\r']);
        let lines = lines.map(|line| without_comment(line).trim_end());
        lines.filter(|line| !line.is_empty())
    }

    pub fn span(self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.0.as_ptr().addr();
        start..start + part.len()
    }

    pub fn error(self, part: &str, problem: impl Into<String>) -> Error {
        Error::new(Place::in_text(self.0.as_bytes(), self.span(part)), problem)
    }
}

/// A comment starts with `#` at the start of a line or after a blank, outside brackets and quotes.
fn without_comment(line: &str) -> &str {
    let (mut closer, mut follows_blank) = (None, true);
    for (at, character) in line.char_indices() {
        match (closer, character) {
            (Some(end), _) if end == character => closer = None,
            (None, '#') if follows_blank => return &line[..at],
            (None, '[') if line[at..].contains(']') => closer = Some(']'),
            (None, '"') if line[at + 1..].contains('"') => closer = Some('"'),
            _ => {}
        }
        follows_blank = character.is_whitespace();
    }
    line
}

/// The word of `known` that `typed` is most likely a slip for.
pub(crate) fn likely<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let distance =
        |word: &&str| strsim::damerau_levenshtein(&typed.to_lowercase(), &word.to_lowercase());
    let nearest = known.into_iter().min_by_key(distance)?;
    (distance(&nearest) <= typed.chars().count() / 3).then_some(nearest)
}
