//! Reads an input by its shape.

use std::io::{self, Read};

use super::build::{Builder, Sink};
use super::scanner::Scanner;
use super::values::{Allowed, Reader};
use crate::input::Input;
use crate::model::Shape;
use crate::text::{Error, Note, Noted};

impl Shape {
    /// Reads an input as people save or paste it, in about linear time. It must be within the
    /// bounds and meet the constraints. The notes tell of titles that were skipped.
    ///
    /// ```
    /// let shape: castout_shape::Shape = "n\na[1..n]\nwhere\n1 <= a <= n <= 100".parse()?;
    /// let input = shape.read("3\r\n[1, 3, 2]".as_bytes())?.value;
    /// assert_eq!(input.to_string(), "3\n1 3 2\n");
    ///
    /// let error = shape.read("3\n1 4 2".as_bytes()).unwrap_err();
    /// assert_eq!(error.to_string(), "line 2, column 3: `a <= n` must hold, but a_2 is 4 and n is 3");
    /// # Ok::<(), castout_shape::Error>(())
    /// ```
    pub fn read(&self, mut text: impl Read) -> Result<Noted<Input>, Error> {
        let Noted { value, notes } = self.read_and_check(&mut text, Allowed::Bounds)?;
        match value {
            (input, None) => Ok(Noted::new(input, notes)),
            (_, Some(error)) => Err(error),
        }
    }

    /// Like [`read`](Self::read), but the first broken bound or constraint comes with the input.
    #[doc(hidden)]
    pub fn read_loosely(
        &self,
        mut text: impl Read,
    ) -> Result<Noted<(Input, Option<Error>)>, Error> {
        self.read_and_check(&mut text, Allowed::Any)
    }

    /// Reads the input of a flat shape within its solver's limits, and holds none of its lists.
    /// `sink` gets the values of each variable in turn, and an error may follow any of them.
    #[doc(hidden)]
    pub fn stream(&self, text: &mut dyn Read, sink: Sink) -> Result<Vec<Note>, Error> {
        let scanner = Scanner::for_numbers(text);
        Ok(input(self, scanner, Allowed::Limits, Some(sink))?.notes)
    }

    fn read_and_check(
        &self,
        source: &mut dyn Read,
        allowed: Allowed,
    ) -> Result<Noted<(Input, Option<Error>)>, Error> {
        let mut text = Vec::new();
        let scanner = Scanner::for_numbers(Recorder(source, &mut text));
        let Noted { value, notes } = input(self, scanner, allowed, None)?;
        let Err(breach) = value.check() else {
            return Ok(Noted::new((value, None), notes));
        };
        let reader = Reader::new(self, Scanner::for_numbers(&text[..]), allowed)?;
        let place = Builder::new(self, reader).place_of(breach.culprit(self));
        let problem = value.in_case(breach.row.0, &breach.row.1, breach.problem);
        Ok(Noted::new((value, Some(Error::new(place, problem))), notes))
    }
}

/// The values of a text, whose constraints are not checked.
pub(super) fn input(
    shape: &Shape,
    scanner: Scanner,
    allowed: Allowed,
    sink: Option<Sink>,
) -> Result<Noted<Input>, Error> {
    let mut builder = Builder::new(shape, Reader::new(shape, scanner, allowed)?);
    builder.sink = sink.map(|sink| sink as Sink);
    let outcome = builder.build();
    let notes = builder.source.finish(&builder.progress, outcome)?;
    Ok(Noted::new(builder.progress.input, notes))
}

/// Keeps what is read, so that a value can be found again when a constraint blames it.
struct Recorder<'a>(&'a mut dyn Read, &'a mut Vec<u8>);

impl Read for Recorder<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.try_reserve(count)?;
        self.1.extend_from_slice(&buffer[..count]);
        Ok(count)
    }
}
