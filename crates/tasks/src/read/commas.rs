//! Whether `12,345` is one number or two.

use super::Error;
use super::place::excerpt;
use super::scanner::{Position, Scanner};

/// The most thousands groups to quote on each side of a comma.
const GROUPS: usize = 6;

/// What the commas of a text have shown so far.
#[derive(Default)]
pub(super) struct Commas {
    /// The error for the first comma that could be a thousands mark.
    doubt: Option<Error>,
    /// Whether some comma could not be one.
    separate: bool,
}

impl Scanner<'_> {
    /// The error to give for a doubtful comma, unless declared counts settle it.
    pub(super) fn comma_doubt(&mut self) -> Option<Error> {
        self.commas.take().filter(|commas| !commas.separate)?.doubt
    }

    /// Looks at the comma that comes next.
    pub(super) fn judge_comma(&mut self) -> Result<(), Error> {
        let Some(commas) = &self.commas else {
            return Ok(());
        };
        let is_first_doubt = commas.doubt.is_none();
        let comma = self.at.offset;
        let left = match self.word_bytes() {
            [b'+' | b'-', digits @ ..] | digits => digits,
        };
        let left_is_padded = matches!(left, [b'0', _, ..]);
        let left_fits = self.word_span().end == comma
            && (1..=3).contains(&left.len())
            && left.iter().all(u8::is_ascii_digit);
        let could_be_mark = left_fits && self.group_follows(comma)?;
        if could_be_mark && (left_is_padded || self.window.byte(comma + 1)? == Some(b'0')) {
            return Err(self.thousands_error()?);
        }
        let doubt = if could_be_mark && is_first_doubt {
            Some(self.thousands_error()?)
        } else {
            None
        };
        if let Some(commas) = &mut self.commas {
            commas.separate |= !could_be_mark;
            commas.doubt = commas.doubt.take().or(doubt);
        }
        Ok(())
    }

    /// Whether a comma and exactly three digits stand at `offset`.
    fn group_follows(&mut self, offset: usize) -> Result<bool, Error> {
        if self.window.byte(offset)? != Some(b',') {
            return Ok(false);
        }
        let mut digits = 0;
        while digits < 4
            && self
                .window
                .byte(offset + 1 + digits)?
                .is_some_and(|byte| byte.is_ascii_digit())
        {
            digits += 1;
        }
        Ok(digits == 3)
    }

    fn thousands_error(&mut self) -> Result<Error, Error> {
        let mut end = self.at.offset;
        for _ in 0..GROUPS {
            end += if self.group_follows(end)? { 4 } else { 0 };
        }
        let word = self.word;
        let before = self
            .window
            .bytes(word.offset.saturating_sub(4 * GROUPS)..word.offset);
        let back = before
            .iter()
            .rev()
            .take_while(|byte| matches!(byte, b'0'..=b'9' | b','))
            .count();
        let start = Position {
            offset: word.offset - back,
            column: word.column - back as u64,
            ..word
        };
        let spelling = excerpt(self.window.bytes(start.offset..end));
        let problem = format!("`{spelling}` could be one number or several");
        let help = format!(
            "write `{}` for one number, or `{}` for several",
            spelling.replace(',', ""),
            spelling.replace(',', " ")
        );
        Ok(self
            .error_at(start, end - start.offset, problem)
            .with_help(help))
    }
}
