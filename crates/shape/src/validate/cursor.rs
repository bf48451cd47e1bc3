//! Takes a declared input's values from a file that must be exactly as the statement lays it out.

use std::ops::Range;

use super::violation::{Rule, Violation};
use crate::input::Slot;
use crate::model::{Form, Interval, VariableId};
use crate::read::clean::{Run, numbers};
use crate::read::number;
use crate::read::source::{Progress, WordSource};
use crate::text::{Place, excerpt};

pub(super) struct Cursor<'a> {
    text: &'a [u8],
    at: usize,
    /// The bytes of the last word taken.
    word: Range<usize>,
}

impl WordSource for Cursor<'_> {
    type Stop = Violation;

    fn number(&mut self, at: &Progress, variable: VariableId) -> Result<i128, Violation> {
        let word = self.word(at)?;
        let bounds = at.input.shape.variables[variable].bounds;
        let (sign, digits) = match word {
            [b'-', digits @ ..] if bounds.low < 0 => (-1, digits),
            _ => (1, word),
        };
        let fault = match digits {
            [b'+' | b'-', b'0'..=b'9', ..] if bounds.low >= 0 => "a number must have no sign",
            [b'+', b'0'..=b'9', ..] => "a number must have no plus sign",
            _ if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) => {
                "a number must be digits alone"
            }
            [b'0', _, ..] => "a number must have no leading zero",
            [b'0'] if sign < 0 => "zero must have no sign",
            _ => {
                return number::value(word)
                    .filter(|&value| bounds.contains(value))
                    .ok_or_else(|| {
                        let Interval { low, high } = bounds;
                        self.wrong_word(at, Rule::Bounds, &format!("must be from {low} to {high}"))
                    });
            }
        };
        Err(self.wrong_word(at, Rule::Number, fault))
    }

    fn string(&mut self, at: &Progress, may_be_empty: bool) -> Result<&[u8], Violation> {
        if may_be_empty && self.text.get(self.at) == Some(&b'\n') {
            self.word = self.at..self.at;
            return Ok(&[]);
        }
        self.word(at)
    }

    fn kind(&mut self, at: &Progress) -> Result<usize, Violation> {
        let (word, shape) = (self.word(at)?, &at.input.shape);
        let kinds = &shape.levels[at.next.level].kinds;
        let mut tags = kinds.iter().flat_map(|kind| &kind.tag);
        tags.position(|tag| tag.as_bytes() == word).ok_or_else(|| {
            let fault = format!("must be {}", shape.tags(at.next.level));
            self.wrong_word(at, Rule::Bounds, &fault)
        })
    }

    fn end_line(&mut self, at: &Progress) -> Result<(), Violation> {
        if self.text.get(self.at) == Some(&b'\n') {
            self.at += 1;
            return Ok(());
        }
        let rest = self.rest_of_line();
        let is_blank = self.text[rest.clone()].trim_ascii().is_empty();
        let last = at.last.filter(|_| !at.starts_line);
        Err(match (self.text.get(self.at), last) {
            (None, Some(_)) => {
                self.broken(Rule::LineEnding, rest, "the last line must end with LF")
            }
            (Some(b' '), _) if is_blank => {
                self.broken(Rule::Spacing, rest, "a line must not end with a space")
            }
            (_, Some(last)) => self.forbidden_blank().unwrap_or_else(|| {
                let (reason, last) = (reason_in_line(at, &last), at.input.name(&last));
                let problem = format!("{reason}the line must end after {last}");
                self.broken(Rule::Count, rest.start + 1..rest.end, problem)
            }),
            (_, None) => self.forbidden_blank().unwrap_or_else(|| {
                let problem = "an empty line must stand here, for a list without values";
                self.broken(Rule::Count, rest, problem)
            }),
        })
    }

    fn end_file(&mut self, at: &Progress) -> Result<(), Violation> {
        let (rest, line) = (&self.text[self.at..], self.rest_of_line());
        let (rule, problem) = match at.last {
            _ if rest.is_empty() => return Ok(()),
            _ if rest.trim_ascii().is_empty() => {
                let problem = "the file must not end with a blank line";
                (Rule::Spacing, problem.to_owned())
            }
            Some(last) => {
                let reason = (at.input)
                    .count_reason_prefix(at.input.shape.outermost(last.level), &last.path);
                let last = at.input.name(&last);
                let problem = format!("{reason}the file must end after the line of {last}");
                (Rule::Count, problem)
            }
            None => (Rule::Count, "the file must end here".to_owned()),
        };
        Err(self.broken(rule, line, problem))
    }

    fn run(&mut self, at: &Progress, variable: VariableId, run: Run, values: &mut [u64]) -> usize {
        let gap = if run == Run::Row { b' ' } else { b'\n' };
        let range = at.input.shape.variables[variable].bounds.unsigned();
        let Some(range) = range.filter(|_| self.text.get(self.word.end) == Some(&gap)) else {
            return 0;
        };
        let (taken, end) = numbers::<1, true>(self.text, self.word.end, &range, values);
        if let Some(last) = values[..taken].last() {
            // In a column the cursor is already past the line end, so it moves by the run's length
            // and not to the run's end.
            self.at += end - self.word.end;
            self.word = end - last.max(&1).ilog10() as usize - 1..end;
        }
        taken
    }

    fn offset(&self) -> usize {
        self.at
    }

    fn place(&mut self, span: Range<usize>) -> Place {
        let [start, end] =
            [span.start, span.end].map(|at| self.word.start + at.min(self.word.len()));
        Place::in_text(self.text, start..end)
    }

    fn refuse(&mut self, problem: String) -> Violation {
        self.broken(Rule::Count, self.word.clone(), problem)
    }
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let (at, word) = (0, 0..0);
        Self { text, at, word }
    }

    pub fn check_encoding(&self) -> Result<(), Violation> {
        let (mark, problem) = match self.text {
            [0xef, 0xbb, 0xbf, ..] => (3, "the file starts with a byte-order mark"),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => (2, "the file is UTF-16"),
            _ => return Ok(()),
        };
        Err(self.broken(
            Rule::Encoding,
            0..mark,
            format!("{problem}; save it as ASCII"),
        ))
    }

    /// Takes the next word, and the space before it.
    fn word(&mut self, at: &Progress) -> Result<&'a [u8], Violation> {
        if !at.starts_line {
            if self.text.get(self.at) != Some(&b' ') {
                return Err(self.forbidden_blank().unwrap_or_else(|| self.missing(at)));
            }
            self.at += 1;
        }
        let span = self.up_to(|byte| matches!(byte, b' ' | b'\t' | b'\r' | b'\n'));
        let word = &self.text[span.clone()];
        if word.is_empty() {
            return Err(self.no_word(at));
        } else if !word.iter().all(|byte| (1..0x80).contains(byte)) {
            let problem = "the file has a zero byte, as UTF-16 does; save it as ASCII";
            return Err(match word.iter().position(|byte| !byte.is_ascii()) {
                Some(offset) if !word.contains(&0) => self.not_ascii(span.start + offset),
                _ => self.broken(Rule::Encoding, span, problem),
            });
        }
        (self.at, self.word) = (span.end, span);
        Ok(word)
    }

    /// The violation for a last word that is not what the layout expects. The cursor moves back to
    /// before it.
    fn wrong_word(&mut self, at: &Progress, rule: Rule, fault: &str) -> Violation {
        let (name, word) = (at.input.name(&at.next), &self.text[self.word.clone()]);
        let problem = format!("{name} is `{}`, but {fault}", excerpt(word));
        self.at = self.word.start;
        self.broken(rule, self.word.clone(), problem)
    }

    /// A blank or the end of the file stands where a word should start.
    fn no_word(&self, at: &Progress) -> Violation {
        let problem = match self.text.get(self.at) {
            Some(b' ') if at.starts_line => "a line must not start with a space",
            Some(b' ') => "there must be just one space between values",
            Some(b'\n') if at.starts_line => "a line must not be empty",
            _ => return self.forbidden_blank().unwrap_or_else(|| self.missing(at)),
        };
        self.broken(Rule::Spacing, self.up_to(|byte| byte != b' '), problem)
    }

    /// The violation for a tab or a carriage return, if one comes next.
    fn forbidden_blank(&self) -> Option<Violation> {
        let (rule, problem) = match self.text[self.at..] {
            [b'\r', b'\n', ..] => (Rule::LineEnding, "a line must end with LF, not CRLF"),
            [b'\r', ..] => (Rule::LineEnding, "a line must end with LF, not CR"),
            [b'\t', ..] => (Rule::Spacing, "a test must have no tabs"),
            _ => return None,
        };
        Some(self.broken(rule, self.at..self.at + 1, problem))
    }

    fn not_ascii(&self, at: usize) -> Violation {
        let chunk = self.text[at..].utf8_chunks().next();
        let (length, found) = match chunk.and_then(|chunk| chunk.valid().chars().next()) {
            Some(character) => (character.len_utf8(), format!("U+{:04X}", character as u32)),
            None => (1, format!("the byte 0x{:02X}", self.text[at])),
        };
        let problem = format!("a test must be ASCII, but this is {found}");
        self.broken(Rule::Encoding, at..at + length, problem)
    }

    fn missing(&self, at: &Progress) -> Violation {
        let (next, name) = (&at.next, at.input.name(&at.next));
        let problem = if self.text.is_empty() {
            "the file is empty".to_owned()
        } else if self.at == self.text.len() {
            let reason = at.input.count_reason_prefix(next.level, &next.path);
            format!("{reason}the file must go on with {name}")
        } else {
            format!(
                "{}the line must go on with {name}",
                reason_in_line(at, next)
            )
        };
        self.broken(Rule::Count, self.at..self.at, problem)
    }

    fn rest_of_line(&self) -> Range<usize> {
        self.up_to(|byte| byte == b'\n' || byte == b'\r')
    }

    fn up_to(&self, stop: impl Fn(u8) -> bool) -> Range<usize> {
        let length = self.text[self.at..].iter().position(|&byte| stop(byte));
        self.at..length.map_or(self.text.len(), |length| self.at + length)
    }

    fn broken(&self, rule: Rule, span: Range<usize>, problem: impl Into<String>) -> Violation {
        Violation::new(rule, Place::in_text(self.text, span), problem)
    }
}

/// The start of a sentence about the length of the list that a word is in, if it is in one.
fn reason_in_line(at: &Progress, slot: &Slot) -> String {
    match at.input.shape.levels[slot.level].form {
        Form::List => at.input.count_reason_prefix(slot.level, &slot.path),
        _ => String::new(),
    }
}
