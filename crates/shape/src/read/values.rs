//! Reads a declared input's values from a text as people save it.
//!
//! Line breaks are treated as plain separators, and the first [`LineMismatch`] is remembered. It
//! becomes the error if the file turns out to have the statement's number of lines, so one pass is
//! enough.

use std::ops::Range;

use super::clean::Run;
use super::layout::{LineMismatch, line_count};
use super::number::{self, sign_and_digits};
use super::scanner::Scanner;
use super::source::{Progress, WordSource};
use super::title;
use crate::model::{FILE, Form, Interval, Level, LevelId, Path, Role, Shape, VALUES, VariableId};
use crate::text::{Error, Note, Place};

/// The most words to pass after an error, to learn how many lines there are.
const MAX_WORDS_AFTER_ERROR: usize = 1 << 22;

/// Which numbers are taken.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Allowed {
    Bounds,
    /// Those that the solver takes, with a note for a variable's first that is past its bounds.
    Limits,
    Any,
}

/// Why reading stopped.
pub(super) enum Stop {
    /// The text cannot be split into words.
    Text(Error),
    /// A word is not of the kind that the layout expects.
    Word(Error),
    /// The numbers do not fit the declaration, which a misread comma might explain.
    Count(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Text(error)
    }
}

pub(super) struct Reader<'a> {
    shape: &'a Shape,
    scanner: Scanner<'a>,
    notes: Vec<Note>,
    /// For each variable, the values that are taken, and those of them that need no note.
    ranges: Vec<[Interval; 2]>,
    /// The letters of all strings and tags, a bit each.
    letters: u128,
    /// The empty lines of the layout so far, and since the last word.
    empty_lines: u64,
    empty_lines_since_word: u64,
    mismatch: Option<Box<LineMismatch>>,
}

impl<'a> Reader<'a> {
    /// Skips any titles. An input that starts with a string or a tag can have none, since those may
    /// look like titles.
    pub fn new(
        shape: &'a Shape,
        mut scanner: Scanner<'a>,
        allowed: Allowed,
    ) -> Result<Self, Error> {
        let letters = letters(shape);
        let starts_with_number = shape.variables.first().is_some_and(|first| {
            let has_no_tag = |level: &Level| level.kinds[0].tag.is_none();
            first.role == Role::Number && shape.levels[..=first.level].iter().all(has_no_tag)
        });
        let notes = if starts_with_number {
            scanner.start_numbers(title::is_title_of_numbers)?
        } else {
            scanner.letters = letters;
            scanner.start_numbers(|_| false)?
        };
        let ranges = (shape.variables.iter()).map(|variable| match (allowed, &variable.remarks) {
            (Allowed::Any, _) => [VALUES; 2],
            (Allowed::Limits, Some(remarks)) => {
                let (least, most) = remarks.limits.clone().into_inner();
                [Interval::new(least.into(), most.into()), variable.bounds]
            }
            _ => [variable.bounds; 2],
        });
        Ok(Self {
            shape,
            scanner,
            notes,
            ranges: ranges.collect(),
            letters,
            empty_lines: 0,
            empty_lines_since_word: 0,
            mismatch: None,
        })
    }

    /// The notes, or the error that best explains why reading stopped.
    pub fn finish(mut self, at: &Progress, outcome: Result<(), Stop>) -> Result<Vec<Note>, Error> {
        let (error, may_be_comma) = match outcome {
            Err(Stop::Text(error)) => return Err(error),
            Err(Stop::Word(error)) => (self.explained(at, error), false),
            Err(Stop::Count(error)) => (self.explained(at, error), true),
            Ok(()) => match self.error_by_lines(at) {
                Some(error) => (error, true),
                None => return Ok(self.notes),
            },
        };
        let ambiguity = self.scanner.ambiguous_comma().filter(|_| may_be_comma);
        Err(ambiguity.unwrap_or(error))
    }

    fn explained(&mut self, at: &Progress, mut error: Error) -> Error {
        if let Some(error) = self.error_by_lines(at) {
            return error;
        }
        // With cases the number of lines may be unknown, so a mismatched line is only a possible
        // cause.
        let has_cases = (self.shape.levels.iter()).any(|level| level.form == Form::Cases);
        if let Some(mismatch) = self.mismatch.take().filter(|_| has_cases) {
            let suspect = mismatch.into_error(&at.input).problem;
            (error.help).get_or_insert(format!("the cause may be earlier: {suspect}"));
        }
        error.problem = (at.input).in_case(at.next.level, &at.next.path, error.problem);
        error
    }

    /// The error for the mismatched line, if the file has as many lines as the statement lays out.
    fn error_by_lines(&mut self, at: &Progress) -> Option<Error> {
        self.mismatch.as_ref()?;
        let expected = line_count(&at.input, FILE, &mut Path::default())?;
        let (expected, mut mismatch) = (expected - self.empty_lines, self.mismatch.take()?);
        self.scanner.letters = self.letters;
        for _ in 0..MAX_WORDS_AFTER_ERROR {
            if self.scanner.lines > expected || !self.scanner.find_word().ok()? {
                return (self.scanner.lines == expected).then(|| mismatch.into_error(&at.input));
            }
            self.scanner.take_word().ok()?;
            mismatch.update(&self.scanner);
        }
        None
    }

    /// Takes the next word, if there is one, and records the first line with the wrong number of
    /// values.
    fn next_word(&mut self, at: &Progress, letters: u128) -> Result<bool, Error> {
        (self.scanner.letters, self.empty_lines_since_word) = (letters, 0);
        let found = self.scanner.find_word()?;
        let line_ended = !found || self.scanner.starts_line();
        let is_mismatch = line_ended != at.starts_line && self.mismatch.is_none();
        let last = at.last.as_ref().filter(|_| is_mismatch);
        if let Some(&last) = last.filter(|_| line_ended) {
            self.mismatch = Some(Box::new(LineMismatch::short(&mut self.scanner, last)));
        }
        if found {
            self.scanner.take_word()?;
        }
        if let Some(&last) = last.filter(|_| !line_ended) {
            let mismatch = LineMismatch::long(&mut self.scanner, last, self.letters != 0);
            self.mismatch = Some(Box::new(mismatch));
        }
        self.update_mismatch();
        Ok(found)
    }

    fn update_mismatch(&mut self) {
        if let Some(mismatch) = &mut self.mismatch {
            mismatch.update(&self.scanner);
        }
    }

    #[cold]
    fn ended(&mut self, at: &Progress) -> Stop {
        let name = described(at);
        let problem = match at.last {
            Some(_) => {
                let reason = as_counted(at, at.next.level, &at.next.path);
                format!("the input ends before {name}{reason}")
            }
            None if self.letters == 0 => format!("the input has no numbers; expected {name}"),
            None => format!("the input is empty; expected {name}"),
        };
        Stop::Count(Error::new(self.scanner.place_after_word(), problem))
    }

    /// Classifies the error for a word that cannot be the expected value.
    fn wrong_word(&self, error: Error) -> Stop {
        match sign_and_digits(self.scanner.word_bytes()) {
            Some(_) => Stop::Count(error),
            None => Stop::Word(error),
        }
    }
}

impl WordSource for Reader<'_> {
    type Stop = Stop;

    fn number(&mut self, at: &Progress, variable: VariableId) -> Result<i128, Stop> {
        if !self.next_word(at, 0)? {
            return Err(self.ended(at));
        }
        let [taken, unremarkable] = &self.ranges[variable];
        let value = (self
            .scanner
            .number(taken.low..=taken.high, || described(at)))
        .map_err(|error| self.wrong_word(error))?;
        if !unremarkable.contains(value) {
            let (name, Interval { low, high }) = (at.input.name(&at.next), unremarkable);
            let message = format!("{name} is {value}, outside the statement's {low} to {high}");
            self.notes.push(Note::new(self.scanner.word.line, message));
            self.ranges[variable][1] = *taken;
        }
        Ok(value)
    }

    /// A string that may be empty is empty when its line is blank or missing.
    fn string(&mut self, at: &Progress, may_be_empty: bool) -> Result<&[u8], Stop> {
        if may_be_empty {
            let last_line = at.last.map_or(0, |_| self.scanner.word.line);
            let due = last_line + self.empty_lines_since_word + 1;
            self.scanner.letters = self.letters;
            if !self.scanner.find_word()? || self.scanner.at.line > due {
                return Ok(&[]);
            }
        }
        match self.next_word(at, self.letters)? {
            true => Ok(self.scanner.word_bytes()),
            false => Err(self.ended(at)),
        }
    }

    fn kind(&mut self, at: &Progress) -> Result<usize, Stop> {
        if !self.next_word(at, self.letters)? {
            return Err(self.ended(at));
        }
        let word = self.scanner.word_bytes();
        let kinds = self.shape.levels[at.next.level].kinds.iter();
        let tags = kinds.flat_map(|kind| &kind.tag).map(String::as_bytes);
        let value = number::value(word).filter(|&value| VALUES.contains(value));
        let kind = (tags.clone().position(|tag| tag == word))
            .or_else(|| (tags.map(number::value)).position(|tag| tag.is_some() && tag == value));
        kind.ok_or_else(|| {
            let place = self.scanner.place_of_word();
            let (name, tags) = (described(at), self.shape.tags(at.next.level));
            let problem = format!("{name} must be {tags}, not `{}`", place.focus);
            self.wrong_word(Error::new(place, problem))
        })
    }

    fn end_line(&mut self, at: &Progress) -> Result<(), Stop> {
        self.empty_lines += u64::from(at.starts_line);
        self.empty_lines_since_word += u64::from(at.starts_line);
        Ok(())
    }

    fn end_file(&mut self, at: &Progress) -> Result<(), Stop> {
        if !self.next_word(at, self.letters)? {
            return Ok(());
        }
        let expected = at.last.map_or("be empty".to_owned(), |last| {
            let reason = as_counted(at, self.shape.outermost(last.level), &last.path);
            format!("end after {}{reason}", at.input.name(&last))
        });
        let place = self.scanner.place_of_word();
        let problem = format!("the input should {expected}, but `{}` follows", place.focus);
        Err(Stop::Count(Error::new(place, problem)))
    }

    fn run(&mut self, _: &Progress, variable: VariableId, run: Run, values: &mut [u64]) -> usize {
        let Some(range) = self.ranges[variable][1].unsigned() else {
            return 0;
        };
        let taken = self.scanner.take_run(run, &range, values);
        self.update_mismatch();
        taken
    }

    fn offset(&self) -> usize {
        self.scanner.word_span().end
    }

    fn place(&mut self, span: Range<usize>) -> Place {
        self.scanner.place_in_word(span)
    }

    fn refuse(&mut self, problem: String) -> Stop {
        Stop::Count(Error::new(self.scanner.place_of_word(), problem))
    }
}

/// The name of the expected word, with its meaning if that is known.
fn described(at: &Progress) -> String {
    let (name, variables) = (at.input.name(&at.next), &at.input.shape.variables);
    match (at.next.variable).and_then(|id| variables[id].remarks.as_ref()) {
        Some(remarks) => format!("{name} ({})", remarks.meaning),
        None => name,
    }
}

/// `, as n is 3`, if a value gives the level its number of rows.
fn as_counted(at: &Progress, level: LevelId, path: &Path) -> String {
    (at.input.count_reason(level, path)).map_or_else(String::new, |reason| format!(", as {reason}"))
}

/// A bit mask of the letters in a shape's alphabets, and in those of its tags that are not numbers.
fn letters(shape: &Shape) -> u128 {
    let strings = (shape.variables.iter()).filter(|variable| variable.role == Role::Letter);
    let alphabets = strings.flat_map(|letter| letter.choices.iter().flatten().copied());
    let kinds = shape.levels.iter().flat_map(|level| &level.kinds);
    let tags = kinds.flat_map(|kind| &kind.tag).map(String::as_bytes);
    let words = tags.filter(|tag| sign_and_digits(tag).is_none());
    let letters = alphabets.chain(words.flatten().map(|&letter| letter.into()));
    letters.fold(0, |bits, letter| bits | 1 << letter)
}
