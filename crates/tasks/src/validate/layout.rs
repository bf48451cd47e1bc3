//! Reading a file that must be exactly as the statement lays it out.

use std::ops::Range;

use super::{Rule, Violation};
use crate::read::Place;
use crate::{Field, Input, Shape};

/// The values of `text`, each within its bounds.
pub(super) fn read(shape: &'static Shape, text: &[u8]) -> Result<Input, Violation> {
    let mut cursor = Cursor {
        shape,
        text,
        at: 0,
        fields: Vec::new(),
    };
    cursor.check_encoding()?;
    let mut last = None;
    for field in shape.fields {
        let mut values = Vec::new();
        for index in 0..cursor.count(field) {
            let next = Value { field, index };
            match last {
                Some(last) if field.starts_line(index) => cursor.line_end(last)?,
                Some(_) => cursor.space(next)?,
                None => {}
            }
            values.push(cursor.number(next)?);
            last = Some(next);
        }
        cursor.fields.push(values);
    }
    if let Some(last) = last {
        cursor.line_end(last)?;
        cursor.file_end(last)?;
    }
    Ok(Input::from_fields(shape, cursor.fields))
}

/// One value of the declaration.
#[derive(Clone, Copy)]
struct Value {
    field: &'static Field,
    index: u64,
}

impl Value {
    fn label(self) -> String {
        self.field.label(self.index)
    }
}

struct Cursor<'a> {
    shape: &'static Shape,
    text: &'a [u8],
    at: usize,
    /// The fields that have been read whole.
    fields: Vec<Vec<u64>>,
}

impl Cursor<'_> {
    fn count(&self, field: &Field) -> u64 {
        field.length().map_or(1, |id| self.fields[id][0])
    }

    fn check_encoding(&self) -> Result<(), Violation> {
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

    fn space(&mut self, next: Value) -> Result<(), Violation> {
        match self.text.get(self.at) {
            Some(b' ') => {
                self.at += 1;
                Ok(())
            }
            _ => Err(self.odd_blank().unwrap_or_else(|| self.missing(next))),
        }
    }

    fn line_end(&mut self, last: Value) -> Result<(), Violation> {
        let rest = self.rest_of_line();
        match self.text.get(self.at) {
            Some(b'\n') => {
                self.at += 1;
                Ok(())
            }
            None => Err(self.broken(Rule::LineEnding, rest, "the last line must end with LF")),
            Some(b' ') if self.text[rest.clone()].trim_ascii().is_empty() => {
                Err(self.broken(Rule::Spacing, rest, "a line must not end with a space"))
            }
            _ => Err(self.odd_blank().unwrap_or_else(|| {
                let (reason, last) = (self.reason(last), last.label());
                let problem = format!("{reason}the line must end after {last}");
                self.broken(Rule::Count, rest.start + 1..rest.end, problem)
            })),
        }
    }

    fn file_end(&self, last: Value) -> Result<(), Violation> {
        let (rest, line) = (&self.text[self.at..], self.rest_of_line());
        if rest.is_empty() {
            Ok(())
        } else if rest.trim_ascii().is_empty() {
            Err(self.broken(
                Rule::Spacing,
                line,
                "the file must not end with a blank line",
            ))
        } else {
            let (reason, last) = (self.reason(last), last.label());
            let problem = format!("{reason}the file must end after the line of {last}");
            Err(self.broken(Rule::Count, line, problem))
        }
    }

    fn number(&mut self, value: Value) -> Result<u64, Violation> {
        let span = self.up_to(|byte| matches!(byte, b' ' | b'\t' | b'\r' | b'\n'));
        let word = &self.text[span.clone()];
        let misspelt = |rule, fault: &str| {
            let word = Place::in_text(self.text, span.clone()).focus;
            let problem = format!("{} is `{word}`, {fault}", value.label());
            Err(self.broken(rule, span.clone(), problem))
        };
        match word {
            [] => return Err(self.no_word(value)),
            _ if word.contains(&0) => {
                let problem = "the file has a zero byte, as UTF-16 does; save it as ASCII";
                return Err(self.broken(Rule::Encoding, span, problem));
            }
            [b'+' | b'-', b'0'..=b'9', ..] => {
                return misspelt(Rule::Number, "but a number must have no sign");
            }
            _ if !word.iter().all(u8::is_ascii_digit) => {
                return match word.iter().position(|byte| !byte.is_ascii()) {
                    Some(offset) => Err(self.not_ascii(span.start + offset)),
                    None => misspelt(Rule::Number, "but a number must be digits alone"),
                };
            }
            [b'0', _, ..] => {
                return misspelt(Rule::Number, "but a number must have no leading zero");
            }
            _ => {}
        }
        let bounds = &value.field.bounds;
        let number = str::from_utf8(word).ok().and_then(|word| word.parse().ok());
        match number.filter(|number| bounds.contains(number)) {
            Some(number) => {
                self.at = span.end;
                Ok(number)
            }
            None => {
                let fault = format!("but must be from {} to {}", bounds.start(), bounds.end());
                misspelt(Rule::Bounds, &fault)
            }
        }
    }

    /// A blank or the end of the file stands where `value` should start.
    fn no_word(&self, value: Value) -> Violation {
        let starts_line = value.field.starts_line(value.index);
        let problem = match self.text.get(self.at) {
            Some(b' ') if starts_line => "a line must not start with a space",
            Some(b' ') => "there must be just one space between numbers",
            Some(b'\n') if starts_line => "a line must not be empty",
            _ => return self.odd_blank().unwrap_or_else(|| self.missing(value)),
        };
        self.broken(Rule::Spacing, self.up_to(|byte| byte != b' '), problem)
    }

    fn odd_blank(&self) -> Option<Violation> {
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

    fn missing(&self, value: Value) -> Violation {
        let problem = match self.at {
            _ if self.text.is_empty() => "the file is empty".to_owned(),
            at => format!(
                "{}the {} must go on with {}",
                self.reason(value),
                if at == self.text.len() {
                    "file"
                } else {
                    "line"
                },
                value.label()
            ),
        };
        self.broken(Rule::Count, self.at..self.at, problem)
    }

    /// The start of a sentence about the length of the list that `value` is in, if it is in one.
    fn reason(&self, value: Value) -> String {
        value.field.length().map_or_else(String::new, |id| {
            let name = self.shape.fields[id].name;
            format!("{name} is {}, so ", self.count(value.field))
        })
    }

    fn rest_of_line(&self) -> Range<usize> {
        self.up_to(|byte| byte == b'\n' || byte == b'\r')
    }

    fn up_to(&self, stop: impl Fn(u8) -> bool) -> Range<usize> {
        let length = self.text[self.at..].iter().position(|&byte| stop(byte));
        self.at..length.map_or(self.text.len(), |length| self.at + length)
    }

    fn broken(&self, rule: Rule, span: Range<usize>, problem: impl Into<String>) -> Violation {
        Violation::new(rule, self.text, span, problem)
    }
}
