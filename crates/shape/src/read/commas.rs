//! Whether `12,345` is one number or two.

use super::groups::is_padded;
use super::scanner::Scanner;
use crate::text::Error;

impl Scanner<'_> {
    /// The error for a comma that may be a thousands mark, if there was one. The caller ignores it
    /// when the declared counts fit.
    pub(super) fn ambiguous_comma(&mut self) -> Option<Error> {
        self.commas
            .take()
            .filter(|commas| !commas.separate)?
            .ambiguity
    }

    /// Whether some comma has shown that they all stand between numbers.
    pub(super) fn commas_separate(&self) -> bool {
        self.commas.as_ref().is_some_and(|commas| commas.separate)
    }

    /// Records whether the next comma could be a thousands mark, and fails if a leading zero makes
    /// that likely.
    pub(super) fn check_comma(&mut self) -> Result<(), Error> {
        let Some(commas) = &self.commas else {
            return Ok(());
        };
        let is_first_ambiguity = commas.ambiguity.is_none();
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
        let ambiguity = if could_be_mark && is_first_ambiguity {
            Some(self.groups(b",")?.into_error(self))
        } else {
            None
        };
        if let Some(commas) = &mut self.commas {
            commas.separate |= !could_be_mark;
            commas.ambiguity = commas.ambiguity.take().or(ambiguity);
        }
        Ok(())
    }
}
