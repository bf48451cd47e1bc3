//! Brackets around whole lines of numbers, as a program prints a list.

use super::scanner::{Brackets, Scanner};
use crate::text::Error;

/// Parentheses are left out, because in accounting `(5)` means −5.
const PAIRS: [[u8; 2]; 2] = [*b"[]", *b"{}"];

/// Whether a line only opens a list.
pub(super) fn only_opens(line: &str) -> bool {
    (PAIRS.iter()).any(|pair| line.trim_end().as_bytes() == &pair[..1])
}

impl Scanner<'_> {
    /// The bracket that closes the pair which the scanner is in.
    pub(super) fn closing_bracket(&self) -> Option<u8> {
        Some(self.brackets.as_ref()?.open.as_ref()?.0)
    }

    /// Tells whether the next byte, which is no separator, is a bracket to be passed.
    pub(super) fn check_bracket(&mut self, byte: u8) -> Result<bool, Error> {
        let Some(Brackets { open, closed_on }) = &self.brackets else {
            return Ok(false);
        };
        if *closed_on == self.at.line {
            return Err(self.error_at(self.at, 0, "the line goes on after a closing bracket"));
        }
        let (open, closed_on) = match open {
            Some((due, _)) if *due == byte => (None, self.at.line),
            None if self.starts_line() => {
                let Some(&[_, due]) = PAIRS.iter().find(|pair| pair[0] == byte) else {
                    return Ok(false);
                };
                let error = self.error_at(self.at, 1, "this bracket is never closed");
                (Some((due, error)), 0)
            }
            _ => return Ok(false),
        };
        self.brackets = Some(Brackets { open, closed_on });
        Ok(true)
    }

    /// Fails, at the end of the text, if a pair is open.
    pub(super) fn check_brackets_closed(&self) -> Result<(), Error> {
        let open = self
            .brackets
            .as_ref()
            .and_then(|brackets| brackets.open.as_ref());
        open.map_or(Ok(()), |(_, error)| Err(error.clone()))
    }
}
