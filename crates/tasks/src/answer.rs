//! A task's output, ready to be written.

use std::fmt;
use std::io::{self, Write};

use crate::decimal::write_decimals;

/// How a task's answers are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// All on one line.
    Row,
    /// One a line.
    Column,
}

impl Output {
    /// Writes the output file for `answers`.
    pub(crate) fn write(
        self,
        out: &mut dyn Write,
        answers: impl Iterator<Item = u64>,
    ) -> io::Result<()> {
        write_decimals(out, answers, if self == Self::Row { b' ' } else { b'\n' })
    }
}

type Writer = dyn Fn(&mut dyn Write) -> io::Result<()> + Send + Sync;

/// The output file for one input. The work is done; only the digits are made as they are written.
///
/// ```
/// use castout_core::Options;
///
/// let answer = castout_tasks::CEALALTA.solve_text("1\n5\n2\n4 9\n".as_bytes(), &Options::new())?.value;
/// let mut file = Vec::new();
/// answer.write_to(&mut file)?;
/// assert_eq!(file, b"1 0\n");
/// assert_eq!(file, answer.to_bytes());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Answer(Box<Writer>);

impl Answer {
    pub(crate) fn new(
        write: impl Fn(&mut dyn Write) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self(Box::new(write))
    }

    /// Writes the file, a few kilobytes at a time, in linear time. Only `out` can fail.
    pub fn write_to(&self, mut out: impl Write) -> io::Result<()> {
        (self.0)(&mut out)
    }

    /// The whole file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write_to(&mut bytes)
            .expect("a vector takes every byte");
        bytes
    }
}

impl fmt::Debug for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Answer").finish_non_exhaustive()
    }
}
