//! The one reader, for files as people save and paste them.
//!
//! | to read | use |
//! | --- | --- |
//! | a task's input | [`Shape::read`](crate::Shape::read) |
//! | a list of integers | [`unsigned`], [`signed`] |
//! | integers of any length | [`decimals`] |
//! | words, line by line | [`Words`] |
//!
//! All take UTF-8 or marked UTF-16, any line ending, and any blanks, commas or semicolons between
//! items. Numbers may be in quotes, and lines of them in brackets. A title is skipped with a
//! [`Note`], and a doubtful separator in a list gets one. Anything that would need a guess is an
//! [`Error`] with its [`Place`]. The text is read once, through a small window, so endless input
//! is refused as soon as it passes a limit.

use std::io::Read;

#[doc(inline)]
pub use castout_shape::internal::{Words, decimals, signed, unsigned};
pub use castout_shape::{Error, Note, Noted, Place};

use crate::{Input, Shape};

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
    pub fn read(&'static self, mut text: impl Read) -> Result<Noted<Input>, Error> {
        let mut fields = vec![Vec::new(); self.fields.len()];
        let notes = self.general().stream(&mut text, &mut |id, values| {
            fields[id].extend_from_slice(values)
        })?;
        Ok(Noted::new(Input::from_fields(self, fields), notes))
    }
}
