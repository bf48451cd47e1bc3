//! Errors for a file whose lines do not hold what the statement puts on them.

use super::number::sign_and_digits;
use super::scanner::Scanner;
use super::{Error, Place};
use crate::{FieldId, Form, Shape};

/// One value of an input: a field, and an index within it.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub field: FieldId,
    pub index: u64,
}

/// The first line that ends too soon or too late. It is an error only if the file turns out to
/// have as many lines as the statement lays out; otherwise numbers flow across lines.
pub(super) struct Misfit {
    place: Place,
    /// The last value that the line rightly holds.
    last: Slot,
    words: u64,
    /// Whether the line goes on with something that is no number.
    stray: bool,
}

impl Misfit {
    /// The line of the last word taken ends too soon.
    pub fn short(scanner: &mut Scanner, last: Slot) -> Self {
        Self {
            place: scanner.place_after_word(),
            last,
            words: scanner.words_on_line,
            stray: false,
        }
    }

    /// The last word taken is one too many for its line.
    pub fn long(scanner: &mut Scanner, last: Slot) -> Self {
        let stray = sign_and_digits(scanner.word_bytes()).is_none();
        Self {
            place: scanner.place_of_word(),
            last,
            words: scanner.words_on_line,
            stray,
        }
    }

    /// Keeps count of the line's words, as more are taken.
    pub fn update(&mut self, scanner: &Scanner) {
        if scanner.word.line == self.place.line {
            self.words = scanner.words_on_line;
        }
    }

    /// `numbers` has the value of each field read so far that is not a list.
    pub fn into_error(self, shape: &Shape, numbers: &[u64]) -> Error {
        let Self {
            place,
            last,
            words,
            stray,
        } = self;
        let (line, field) = (place.line, &shape.fields[last.field]);
        let values = format!("{words} value{}", if words == 1 { "" } else { "s" });
        let problem = match field.form {
            _ if stray => format!(
                "line {line} should end after {}, but `{}` follows",
                field.label(last.index),
                place.focus
            ),
            Form::Row(length) => format!(
                "{} is {}, but line {line} has {values}",
                shape.fields[length].name, numbers[length]
            ),
            _ => {
                let on_line = shape
                    .lines()
                    .find(|fields| fields.contains(field))
                    .unwrap_or_default();
                let names: Vec<_> = on_line
                    .iter()
                    .map(|field| field.label(last.index))
                    .collect();
                format!(
                    "line {line} should hold {}, but has {values}",
                    listed(&names)
                )
            }
        };
        Error::new(place, problem)
    }
}

/// How many lines the statement lays out, if the `numbers` read so far settle that.
pub(super) fn line_count(shape: &Shape, numbers: &[u64]) -> Option<u64> {
    let lines = shape.lines().map(|fields| match fields[0].form {
        Form::Column(length) => numbers.get(length).copied(),
        _ => Some(1),
    });
    lines.sum()
}

fn listed(names: &[String]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => format!("only {}", names.concat()),
    }
}
