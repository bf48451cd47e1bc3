//! Numbers and steps as they are typed in arguments, with errors that point at the place.

mod word;

use std::ffi::OsString;
use std::ops::{Range, RangeInclusive};

use castout_core::Integer;
use castout_tasks::read::{self, Place};

pub use self::word::{Fault, bounded, parse};
use crate::error::{Error, Result};

/// The text of one argument, and the name that messages give it.
#[derive(Clone, Copy)]
pub struct Argument<'a> {
    name: &'a str,
    text: &'a str,
}

impl<'a> Argument<'a> {
    pub fn new(name: &'a str, text: &'a str) -> Self {
        let text = text.trim();
        Self { name, text }
    }

    /// What `read` makes of each of the one or more items between commas or blanks.
    pub fn list<T>(self, read: impl Fn(&str) -> Result<T, Fault>) -> Result<Vec<T>> {
        let items = self.items()?.into_iter();
        items.map(|span| self.read(span, &read)).collect()
    }

    /// What `read` makes of the only item.
    pub fn single<T>(self, read: impl Fn(&str) -> Result<T, Fault>) -> Result<T> {
        let items = self.items()?;
        let first = self.read(items[0].clone(), read)?;
        match items.get(1) {
            Some(second) => Err(self.separated(second.clone(), "expected one value, found more")),
            None => Ok(first),
        }
    }

    /// One number from `least` to 2^64 − 1.
    pub fn at_least(self, least: u64) -> Result<u64> {
        self.single(|word| bounded(word, least.into()..=u64::MAX.into()))
            .map(|number| number as u64)
    }

    /// Never empty.
    fn items(self) -> Result<Vec<Range<usize>>> {
        let mut items = Vec::new();
        let mut start = 0;
        for part in self.text.split(',') {
            if part.trim().is_empty() {
                return Err(self.error(start..start + part.len(), "a value is missing here"));
            }
            for word in part.split_whitespace() {
                let offset = word.as_ptr().addr() - self.text.as_ptr().addr();
                let span = offset..offset + word.len();
                if !items.is_empty() && matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..]) {
                    let problem = format!("`{word}` looks like part of the number before it");
                    return Err(self.separated(span, &problem));
                }
                items.push(span);
            }
            start += part.len() + 1;
        }
        Ok(items)
    }

    fn read<T>(self, span: Range<usize>, read: impl Fn(&str) -> Result<T, Fault>) -> Result<T> {
        read(&self.text[span.clone()]).map_err(|(at, problem)| {
            self.error(span.start + at.start..span.start + at.end, &problem)
        })
    }

    fn separated(self, span: Range<usize>, problem: &str) -> Error {
        self.error(span, problem)
            .with_help("a comma or a space always separates; write a thousand as 1000 or 1_000")
    }

    fn error(self, span: Range<usize>, problem: &str) -> Error {
        let place = Place::in_text(self.text.as_bytes(), span);
        Error::in_text(self.name, read::Error::new(place, problem))
    }
}

/// The value of an optional flag, from `least` to 2^64 − 1.
pub fn optional(flag: &str, text: Option<&str>, least: u64) -> Result<Option<u64>> {
    text.map(|text| Argument::new(flag, text).at_least(least))
        .transpose()
}

/// Puts a space, which [`Argument`] trims, before each step that begins with a minus, so that it is
/// not taken for a flag. Letting steps be any word with a hyphen would swallow the flags after them.
/// A range for `digits` gets one too, so that its error points at the minus.
pub fn shield_steps(arguments: impl Iterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    let (mut takes_steps, mut takes_range) = (false, false);
    arguments.enumerate().map(move |(index, argument)| {
        takes_steps |= index > 0 && (argument == "reach" || argument == "count");
        takes_range |= index > 0 && argument == "digits";
        let is_value =
            |text: &str| takes_steps && text.contains('x') || takes_range && text.contains("..");
        match argument.to_str().map(|text| (text, text.as_bytes())) {
            Some((text, [b'-', b'x' | b'0'..=b'9', ..])) if is_value(text) => {
                format!(" {text}").into()
            }
            _ => argument,
        }
    })
}

/// Reads a word as `R`, which is a range of one, or as `A..B`.
pub fn range(word: &str) -> Result<RangeInclusive<Integer>, Fault> {
    let (first, last) = word.split_once("..").unwrap_or((word, word));
    let offset = word.len() - last.len();
    let first: Integer = parse(first)?;
    let last: Integer =
        parse(last).map_err(|(span, problem)| (span.start + offset..span.end + offset, problem))?;
    if first > last {
        return Err((0..word.len(), castout_core::Error::EmptyRange.to_string()));
    }
    Ok(first..=last)
}
