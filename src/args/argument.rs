//! The text of one argument, read as a value or a list, with errors that point into it.

use std::any::TypeId;
use std::ops::Range;

use castout_notation::word::{Fault, bounded};
use castout_tasks::read::{self, Place};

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

    /// Reads one or more items, which commas or blanks separate.
    pub fn list<T>(self, read: impl Fn(&str) -> Result<T, Fault>) -> Result<Vec<T>> {
        let items = self.items()?.into_iter();
        items.map(|span| self.read(span, &read)).collect()
    }

    /// Reads exactly one item.
    pub fn single<T>(self, read: impl Fn(&str) -> Result<T, Fault>) -> Result<T> {
        let items = self.items()?;
        let first = self.read(items[0].clone(), read)?;
        match items.get(1) {
            Some(second) => {
                Err(self.separator_error(second.clone(), "expected one value, found more"))
            }
            None => Ok(first),
        }
    }

    /// Reads one number from `least` to 2^64 − 1.
    pub fn at_least(self, least: u64) -> Result<u64> {
        self.single(|word| bounded(word, least.into()..=u64::MAX.into()))
            .map(|number| number as u64)
    }

    /// The span of each item. There is at least one.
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
                    return Err(self.separator_error(span, &problem));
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

    fn separator_error(self, span: Range<usize>, problem: &str) -> Error {
        self.error(span, problem)
            .with_help("a comma or a space always separates; write a thousand as 1000 or 1_000")
    }

    fn error(self, span: Range<usize>, problem: &str) -> Error {
        let place = Place::in_text(self.text.as_bytes(), span);
        Error::in_text(self.name, read::Error::new(place, problem))
    }
}

/// Lets the value of a flag start with a minus, if it is text for an [`Argument`] to read.
pub fn allow_minus(flag: clap::Arg) -> clap::Arg {
    let is_text = flag.get_value_parser().type_id() == TypeId::of::<String>();
    let allows = is_text && !flag.is_positional();
    flag.allow_hyphen_values(allows)
}

/// Reads the value of an optional flag, from `least` to 2^64 − 1.
pub fn optional_number(flag: &str, text: Option<&str>, least: u64) -> Result<Option<u64>> {
    text.map(|text| Argument::new(flag, text).at_least(least))
        .transpose()
}
