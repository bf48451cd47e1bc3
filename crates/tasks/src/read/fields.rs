//! Reads a task's input by its declaration.
//!
//! Numbers are read as if they flowed across lines. Reading by lines agrees with that up to the
//! first [`Misfit`], and fails there, so one pass serves both rules.

use std::io::Read;
use std::ops::RangeInclusive;

use super::layout::{Misfit, Slot, line_count};
use super::number::sign_and_digits;
use super::scanner::Scanner;
use super::{BATCH, Error, Note, Noted, title};
use crate::{FieldId, Form, Input, Shape};

/// The most words to pass after an error, to learn how many lines there are.
const MAX_WORDS_AFTER_ERROR: usize = 1 << 22;

/// Takes the next values of a field.
type Sink<'a> = &'a mut dyn FnMut(FieldId, &[u64]);

impl Shape {
    /// Reads an input of this shape, within the solver's limits, in linear time. A value past the
    /// statement's bounds gets a note.
    ///
    /// ```
    /// let shape = &castout_tasks::SUPREMA.shape;
    /// let input = shape.read("3 5 2 1 2 3 2 0 2".as_bytes())?.value;
    /// assert_eq!(input.to_string(), "3 5 2\n1 2 3\n2\n0 2\n");
    ///
    /// let error = shape.read("3 5 2\n1 2 3 3\n2\n0 2".as_bytes()).unwrap_err();
    /// assert_eq!(error.problem, "N is 3, but line 2 has 4 values");
    /// # Ok::<(), castout_tasks::read::Error>(())
    /// ```
    pub fn read(&'static self, text: impl Read) -> Result<Noted<Input>, Error> {
        input(self, Scanner::for_numbers(text))
    }
}

pub(super) fn input(shape: &'static Shape, scanner: Scanner) -> Result<Noted<Input>, Error> {
    let mut fields = vec![Vec::new(); shape.fields.len()];
    let notes = read(shape, scanner, &mut |id, values| {
        fields[id].extend_from_slice(values)
    })?;
    Ok(Noted::new(Input::from_fields(shape, fields), notes))
}

/// Gives `sink` the values of each field in turn. An error may follow any of them.
pub(crate) fn fields(shape: &Shape, text: &mut dyn Read, sink: Sink) -> Result<Vec<Note>, Error> {
    read(shape, Scanner::for_numbers(text), sink)
}

fn read(shape: &Shape, mut scanner: Scanner, sink: Sink) -> Result<Vec<Note>, Error> {
    let notes = scanner.start_numbers(title::is_above_numbers)?;
    let mut reader = Reader {
        shape,
        scanner,
        notes,
        numbers: Vec::new(),
        last: None,
        misfit: None,
    };
    let flow = (0..shape.fields.len())
        .try_for_each(|id| reader.field(id, sink))
        .and_then(|()| reader.end());
    let (error, doubt) = match flow {
        Err(Stop::Text(error)) => return Err(error),
        Err(Stop::Word(error)) => return Err(reader.error_by_lines().unwrap_or(error)),
        Err(Stop::Count(error)) => (
            reader.error_by_lines().unwrap_or(error),
            reader.scanner.comma_doubt(),
        ),
        Ok(()) => match reader.error_by_lines() {
            Some(error) => (error, reader.scanner.comma_doubt()),
            None => return Ok(reader.notes),
        },
    };
    Err(doubt.unwrap_or(error))
}

/// Why the numbers stopped flowing.
enum Stop {
    /// The text cannot be split into words.
    Text(Error),
    /// A word is no number.
    Word(Error),
    /// The numbers do not fit the declaration, which a misread comma might explain.
    Count(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Text(error)
    }
}

struct Reader<'a> {
    shape: &'a Shape,
    scanner: Scanner<'a>,
    notes: Vec<Note>,
    /// The last value of each field that has been read, which for a length is the length.
    numbers: Vec<u64>,
    last: Option<Slot>,
    misfit: Option<Misfit>,
}

impl Reader<'_> {
    fn field(&mut self, id: FieldId, sink: Sink) -> Result<(), Stop> {
        let field = &self.shape.fields[id];
        let count = field.length().map_or(1, |length| self.numbers[length]);
        let separator = if matches!(field.form, Form::Column(_)) {
            b'\n'
        } else {
            b' '
        };
        // Only the first value of a field that is past the bounds gets a note.
        let mut unremarkable = &field.bounds;
        let mut batch = [0; BATCH];
        let (mut index, mut value) = (0, 0);
        while index < count {
            let slot = Slot { field: id, index };
            value = self.value(slot)?;
            if !unremarkable.contains(&value) {
                self.note_past_bounds(slot, value);
                unremarkable = &field.limits;
            }
            sink(id, &[value]);
            index += 1;
            loop {
                let room = &mut batch[..(count - index).min(BATCH as u64) as usize];
                let taken = self
                    .scanner
                    .take_clean::<false>(separator, unremarkable, room);
                if taken == 0 {
                    break;
                }
                sink(id, &room[..taken]);
                index += taken as u64;
                self.update_misfit();
            }
            self.last = Some(Slot {
                index: index - 1,
                ..slot
            });
        }
        self.numbers.push(value);
        Ok(())
    }

    fn value(&mut self, slot: Slot) -> Result<u64, Stop> {
        let field = &self.shape.fields[slot.field];
        let name = || format!("{} ({})", field.label(slot.index), field.meaning.en);
        if !self.next_word(field.starts_line(slot.index))? {
            let problem = match self.last {
                Some(_) => format!("the input ends before {}{}", name(), self.length_of(slot)),
                None => format!("the input has no numbers; expected {}", name()),
            };
            return Err(Stop::Count(Error::new(
                self.scanner.place_after_word(),
                problem,
            )));
        }
        match self.scanner.number(widened(&field.limits), name) {
            Ok(value) => Ok(value as u64),
            Err(error) if sign_and_digits(self.scanner.word_bytes()).is_some() => {
                Err(Stop::Count(error))
            }
            Err(error) => Err(Stop::Word(error)),
        }
    }

    fn end(&mut self) -> Result<(), Stop> {
        let (true, Some(last)) = (self.next_word(true)?, self.last) else {
            return Ok(());
        };
        let place = self.scanner.place_of_word();
        let label = self.shape.fields[last.field].label(last.index);
        let problem = format!(
            "the input should end after {label}{}, but `{}` follows",
            self.length_of(last),
            place.focus
        );
        Err(Stop::Count(Error::new(place, problem)))
    }

    /// Takes the next word, if there is one, and watches for the first misfit.
    fn next_word(&mut self, should_start_line: bool) -> Result<bool, Error> {
        let found = self.scanner.find_word()?;
        let line_ended = !found || self.scanner.starts_line();
        let watching = self.last.filter(|_| self.misfit.is_none());
        if let Some(last) = watching.filter(|_| line_ended && !should_start_line) {
            self.misfit = Some(Misfit::short(&mut self.scanner, last));
        }
        if found {
            self.scanner.take_word()?;
        }
        if let Some(last) = watching.filter(|_| should_start_line && !line_ended) {
            self.misfit = Some(Misfit::long(&mut self.scanner, last));
        }
        self.update_misfit();
        Ok(found)
    }

    fn update_misfit(&mut self) {
        if let Some(misfit) = &mut self.misfit {
            misfit.update(&self.scanner);
        }
    }

    /// The error of the misfit, if the file has as many lines as the statement lays out.
    fn error_by_lines(&mut self) -> Option<Error> {
        let mut misfit = self.misfit.take()?;
        let expected = line_count(self.shape, &self.numbers)?;
        for _ in 0..MAX_WORDS_AFTER_ERROR {
            if self.scanner.lines > expected || !self.scanner.find_word().ok()? {
                return (self.scanner.lines == expected)
                    .then(|| misfit.into_error(self.shape, &self.numbers));
            }
            self.scanner.take_word().ok()?;
            misfit.update(&self.scanner);
        }
        None
    }

    /// The words that give the length of the slot's list, if it is in one.
    fn length_of(&self, slot: Slot) -> String {
        let length = self.shape.fields[slot.field].length();
        length.map_or_else(String::new, |id| {
            format!(
                ", as {} is {}",
                self.shape.fields[id].name, self.numbers[id]
            )
        })
    }

    fn note_past_bounds(&mut self, slot: Slot, value: u64) {
        let field = &self.shape.fields[slot.field];
        let (label, least, most) = (
            field.label(slot.index),
            field.bounds.start(),
            field.bounds.end(),
        );
        let message = format!("{label} is {value}, outside the statement's {least} to {most}");
        self.notes.push(Note::new(self.scanner.word.line, message));
    }
}

fn widened(range: &RangeInclusive<u64>) -> RangeInclusive<i128> {
    (*range.start()).into()..=(*range.end()).into()
}
