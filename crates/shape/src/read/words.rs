//! Files of words, such as steps, read line by line.

use std::io::Read;
use std::ops::Range;

use super::scanner::Scanner;
use super::title;
use crate::text::{Error, Note, excerpt, printable};

/// The most bytes of comments in a row.
const MAX_COMMENT: usize = 1 << 16;

/// Enough for the titles and as many comments.
const MAX_NOTES: usize = 20;

/// The words of a text, line by line, for a caller that gives them their meaning.
///
/// Blank lines are passed, and so is the rest of a line from a word that starts with `#`.
///
/// ```
/// # use castout_shape::internal::Words;
/// let mut words = Words::new("3 x+1, 2x  # a stage\n\n5 x+y\n".as_bytes(), 100)?;
/// let mut lines = Vec::new();
/// while words.next_line()? {
///     let mut line = Vec::new();
///     while let Some(word) = words.next_word()? {
///         line.push(word.to_owned());
///     }
///     lines.push(line);
/// }
/// assert_eq!(lines, [vec!["3", "x+1", "2x"], vec!["5", "x+y"]]);
/// assert_eq!(words.error(2..3, "expected a digit").to_string(), "line 3, column 5: expected a digit");
/// # Ok::<(), castout_shape::Error>(())
/// ```
pub struct Words<'a> {
    scanner: Scanner<'a>,
    notes: Vec<Note>,
    /// The line that words are being given from.
    line: u64,
    /// How many words there have been, and may be.
    count: usize,
    limit: usize,
}

impl<'a> Words<'a> {
    /// Starts on a text that may have up to `limit` words, above its first line.
    pub fn new(text: impl Read + 'a, limit: usize) -> Result<Self, Error> {
        let mut scanner = Scanner::for_words(text);
        let notes = scanner.skip_titles(title::is_title_of_steps)?;
        Ok(Self {
            scanner,
            notes,
            line: 0,
            count: 0,
            limit,
        })
    }

    /// A note for each title that was skipped, and for the first comments that are a spreadsheet's
    /// errors, such as `#N/A`.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Moves to the next line that has a word, and tells whether there is one.
    pub fn next_line(&mut self) -> Result<bool, Error> {
        while self.next_word()?.is_some() {}
        let found = self.find_word()?;
        self.line = self.scanner.at.line;
        Ok(found)
    }

    /// The next word of the line, or `None` at its end.
    pub fn next_word(&mut self) -> Result<Option<&str>, Error> {
        if !self.find_word()? || self.scanner.at.line != self.line {
            return Ok(None);
        }
        self.count_one()?;
        self.scanner.take_word()?;
        if str::from_utf8(self.scanner.word_bytes()).is_err() {
            let problem = format!("`{}` is not UTF-8", excerpt(self.scanner.word_bytes()));
            return Err(self.error(0..usize::MAX, &problem));
        }
        Ok(str::from_utf8(self.scanner.word_bytes()).ok())
    }

    /// An error at the bytes `span` of the last word given. The span is clamped to the word, so
    /// `0..usize::MAX` is all of it, and `usize::MAX..usize::MAX` is just after it.
    pub fn error(&mut self, span: Range<usize>, problem: &str) -> Error {
        Error::new(self.scanner.place_in_word(span), printable(problem))
    }

    fn find_word(&mut self) -> Result<bool, Error> {
        let start = self.scanner.at.offset;
        while self.scanner.find_word()? {
            if self.scanner.window.byte(self.scanner.at.offset)? != Some(b'#') {
                return Ok(true);
            }
            let room = MAX_COMMENT.saturating_sub(self.scanner.at.offset - start);
            let line = self.scanner.at.line;
            let Some(comment) = self.scanner.rest_of_line(room)? else {
                let problem = "more than 64 KiB of comments in a row";
                return Err(self.scanner.error_at(self.scanner.at, 1, problem));
            };
            let (bytes, comment) = (comment.len(), String::from_utf8_lossy(comment));
            let cell = comment
                .split(title::is_separator)
                .next()
                .unwrap_or_default();
            if title::is_failed_formula(cell) && self.notes.len() < MAX_NOTES {
                let message =
                    format!("read the spreadsheet error `{cell}` as the start of a comment");
                self.notes.push(Note::new(line, message));
            }
            self.scanner.skip(bytes);
        }
        Ok(false)
    }

    fn count_one(&mut self) -> Result<(), Error> {
        if self.count == self.limit {
            let problem = format!("the text is past the limit of {} words", self.limit);
            return Err(self
                .scanner
                .error_at(self.scanner.at, 0, problem)
                .past_limit());
        }
        self.count += 1;
        Ok(())
    }
}
