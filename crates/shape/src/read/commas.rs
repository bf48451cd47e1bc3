//! Whether `12,345` is one number or two.

use super::groups::is_padded;
use super::scanner::Scanner;
use crate::text::Error;

impl Scanner<'_> {
    /// The error to give for a doubtful comma, unless declared counts settle it.
    pub(super) fn comma_doubt(&mut self) -> Option<Error> {
        self.commas.take().filter(|commas| !commas.separate)?.doubt
    }

    /// Whether some comma has shown that they all stand between numbers.
    pub(super) fn commas_separate(&self) -> bool {
        self.commas.as_ref().is_some_and(|commas| commas.separate)
    }

    /// Looks at the comma that comes next.
    pub(super) fn judge_comma(&mut self) -> Result<(), Error> {
        let Some(commas) = &self.commas else {
            return Ok(());
        };
        let is_first_doubt = commas.doubt.is_none();
        let comma = self.at.offset;
        let left = self.word_digits();
        let left_is_padded = is_padded(left);
        let left_fits = self.word_span().end == comma
            && (1..=3).contains(&left.len())
            && left.iter().all(u8::is_ascii_digit);
        let group_follows = left_fits && self.digits_at(comma + 1)?.len() == 3;
        if group_follows && (left_is_padded || self.window.byte(comma + 1)? == Some(b'0')) {
            return Err(self.groups(b",")?.into_error(self));
        }
        let could_be_mark = group_follows && self.closing_bracket().is_none();
        let doubt = if could_be_mark && is_first_doubt {
            Some(self.groups(b",")?.into_error(self))
        } else {
            None
        };
        if let Some(commas) = &mut self.commas {
            commas.separate |= !could_be_mark;
            commas.doubt = commas.doubt.take().or(doubt);
        }
        Ok(())
    }
}
