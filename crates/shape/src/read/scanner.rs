//! Splits a text into words, and knows where each is.

use std::io::Read;
use std::ops::Range;

use super::window::Window;
use crate::text::{Error, Place, characters, is_line_break};

/// The most bytes in one word, between two words, and in all. They stop endless input.
const MAX_WORD: usize = 16 << 20;
const MAX_GAP: usize = 1 << 20;
pub(super) const MAX_TEXT: usize = 1 << 30;

const CTRL_Z: u8 = 0x1a;

/// Where a byte of the text is.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub offset: usize,
    pub line: u64,
    pub column: u64,
}

/// The state of brackets around lines. A pair must open before a line's first word and close after
/// a line's last, so the index in `[1] 4 6` is never read as a number.
#[derive(Default)]
pub(super) struct Brackets {
    /// The closing bracket that is expected, and the error to give if it never comes.
    pub open: Option<(u8, Error)>,
    /// The line of the last closing bracket.
    pub closed_on: u64,
}

/// What the commas of a text have shown so far.
#[derive(Default)]
pub(super) struct Commas {
    /// The error for the first comma that could be a thousands mark.
    pub ambiguity: Option<Error>,
    /// Whether some comma cannot be a thousands mark, which shows that commas separate numbers.
    pub separate: bool,
}

/// Alternates between [`find_word`](Self::find_word) and [`take_word`](Self::take_word).
pub(super) struct Scanner<'a> {
    pub window: Window<'a>,
    /// The first byte that has not been passed.
    pub at: Position,
    /// The start of the last word taken.
    pub word: Position,
    word_end: usize,
    /// How many lines have had a word taken.
    pub lines: u64,
    /// How many words have been taken from the line of the last.
    pub words_on_line: u64,
    /// What the commas have looked like, in a text of numbers.
    pub commas: Option<Commas>,
    /// This is `Some` once the titles of a text of numbers are passed. From then on, brackets and
    /// quotes around numbers are skipped.
    pub brackets: Option<Brackets>,
    /// A bit mask of the ASCII characters that count as letters of the next word, even if they are
    /// usually separators.
    pub letters: u128,
    /// Whether to use the fast path. Only the tests that compare it with the plain path turn it
    /// off.
    pub fast: bool,
}

impl<'a> Scanner<'a> {
    pub fn for_words(source: impl Read + 'a) -> Self {
        let start = Position {
            offset: 0,
            line: 1,
            column: 1,
        };
        Self {
            window: Window::new(source),
            at: start,
            word: start,
            word_end: 0,
            lines: 0,
            words_on_line: 0,
            commas: None,
            brackets: None,
            letters: 0,
            fast: true,
        }
    }

    pub fn for_numbers(source: impl Read + 'a) -> Self {
        Self {
            commas: Some(Commas::default()),
            ..Self::for_words(source)
        }
    }

    /// Moves to the start of the next word, and tells whether there is one.
    pub fn find_word(&mut self) -> Result<bool, Error> {
        let start = self.at.offset;
        let mut ctrl_z = None;
        while let Some(byte) = self.window.byte(self.at.offset)? {
            if self.at.offset - start > MAX_GAP {
                return Err(self.error_at(self.at, 0, "more than 1 MiB of blanks in a row"));
            }
            if is_line_break(byte) {
                let pair = byte == b'\r' && self.window.byte(self.at.offset + 1)? == Some(b'\n');
                self.at = Position {
                    offset: self.at.offset + 1 + usize::from(pair),
                    line: self.at.line + 1,
                    column: 1,
                };
                continue;
            }
            let mut width = self.separator_width(self.at.offset, byte)?;
            match byte {
                _ if self.is_letter(byte) && self.follows_blank() => return self.found(ctrl_z),
                b',' => self.check_comma()?,
                CTRL_Z => ctrl_z = ctrl_z.or(Some(self.at)),
                _ if width > 0 => {}
                b'"' if self.is_empty_cell_in_quotes()? => {
                    (width, self.at.column) = (2, self.at.column + 1);
                }
                _ if self.check_bracket(byte)? => width = 1,
                _ => return self.found(ctrl_z),
            }
            self.at.offset += width;
            self.at.column += 1;
        }
        self.check_brackets_closed()?;
        Ok(false)
    }

    /// Whether the word that was found is the first on its line.
    pub fn starts_line(&self) -> bool {
        self.lines == 0 || self.at.line != self.word.line
    }

    /// Passes the word that was found. Quotes around a number are no part of its word.
    pub fn take_word(&mut self) -> Result<(), Error> {
        let start = self.at;
        let mut end = start.offset;
        let mut quote = None;
        while let Some(byte) = self.window.byte(end)? {
            match byte {
                b'0'..=b'9' => {}
                _ if self.is_letter(byte) => {}
                b'"' | b'\'' if end == start.offset && self.brackets.is_some() => {
                    quote = Some(byte)
                }
                _ if quote == Some(byte) => quote = None,
                _ if quote.is_some() && !is_line_break(byte) => {}
                _ if self.separator_width(end, byte)? > 0 => break,
                _ if self.closing_bracket() == Some(byte) => break,
                _ => {}
            }
            end += 1;
            if byte == 0 {
                let error = self.error_at(
                    start,
                    end - start.offset,
                    "this is not text: it has a zero byte",
                );
                return Err(error.with_help("save the file as plain text, in UTF-8"));
            }
            if end - start.offset > MAX_WORD {
                return Err(self.error_at(start, MAX_WORD, "more than 16 MiB without a blank"));
            }
        }
        if end > MAX_TEXT {
            return Err(self.error_at(
                start,
                end - start.offset,
                "the text is past the limit of 1 GiB",
            ));
        }
        if self.starts_line() {
            self.lines += 1;
            self.words_on_line = 0;
        }
        self.words_on_line += 1;
        self.pass_word(start, end);
        if let [quote @ b'"', _, .., b'"'] | [quote @ b'\'', _, .., b'\''] = *self.word_bytes()
            && self.brackets.is_some()
            && !self.is_letter(quote)
        {
            self.word.offset += 1;
            self.word.column += 1;
            self.word_end -= 1;
        }
        Ok(())
    }

    /// The rest of the line from the word that was found, if it has at most `limit` bytes.
    pub fn rest_of_line(&mut self, limit: usize) -> Result<Option<&[u8]>, Error> {
        for end in self.at.offset..=self.at.offset + limit {
            if self.window.byte(end)?.is_none_or(is_line_break) {
                return Ok(Some(self.window.bytes(self.at.offset..end)));
            }
        }
        Ok(None)
    }

    /// Passes bytes of [the rest of the line](Self::rest_of_line), which count as no word.
    pub fn skip(&mut self, bytes: usize) {
        let end = self.at.offset + bytes;
        self.at.column += characters(self.window.bytes(self.at.offset..end));
        self.at.offset = end;
    }

    /// The bytes of the last word taken.
    pub fn word_span(&self) -> Range<usize> {
        self.word.offset..self.word_end
    }

    pub fn word_bytes(&self) -> &[u8] {
        self.window.bytes(self.word_span())
    }

    /// The last word taken, without its sign.
    pub fn word_digits(&self) -> &[u8] {
        let ([b'+' | b'-', digits @ ..] | digits) = self.word_bytes();
        digits
    }

    /// The place of some bytes of the last word taken, which are clamped to it.
    pub fn place_in_word(&mut self, span: Range<usize>) -> Place {
        let word = self.word_bytes();
        let start = span.start.min(word.len());
        let end = span.end.clamp(start, word.len());
        // A letter is one byte, but what stands in its place may be more.
        let rest = word[end..].iter().take(3);
        let end = end
            + rest
                .take_while(|&&byte| end > start && byte & 0xc0 == 0x80)
                .count();
        let column = self.word.column + characters(&word[..start]);
        self.window.place(
            self.word.offset + start..self.word.offset + end,
            self.word.line,
            column,
        )
    }

    pub fn place_of_word(&mut self) -> Place {
        self.place_in_word(0..usize::MAX)
    }

    pub fn place_after_word(&mut self) -> Place {
        self.place_in_word(usize::MAX..usize::MAX)
    }

    pub fn error_at(&mut self, at: Position, bytes: usize, problem: impl Into<String>) -> Error {
        Error::new(
            self.window
                .place(at.offset..at.offset + bytes, at.line, at.column),
            problem,
        )
    }

    #[inline]
    fn found(&mut self, ctrl_z: Option<Position>) -> Result<bool, Error> {
        match ctrl_z {
            Some(at) => Err(self.error_at(at, 1, "the text goes on after a Ctrl-Z")),
            None => Ok(true),
        }
    }

    fn is_letter(&self, byte: u8) -> bool {
        self.letters != 0 && byte.is_ascii() && self.letters >> byte & 1 == 1
    }

    /// Whether a blank comes before the next byte. Punctuation that touches the word before it, as
    /// in `3,` or `[1, 2]`, does not start a string.
    fn follows_blank(&self) -> bool {
        let before = self.at.offset.saturating_sub(1)..self.at.offset;
        !self.window.bytes(before).iter().any(u8::is_ascii_graphic)
    }

    /// Whether `""` comes next, as a whole cell in a row of several.
    fn is_empty_cell_in_quotes(&mut self) -> Result<bool, Error> {
        let at = self.at.offset;
        if self.brackets.is_none() || self.window.byte(at + 1)? != Some(b'"') {
            return Ok(false);
        }
        Ok(match self.window.byte(at + 2)? {
            Some(b',' | b';') => true,
            None | Some(b'\r' | b'\n') => {
                matches!(self.window.bytes(at.saturating_sub(1)..at), b"," | b";")
            }
            _ => false,
        })
    }

    pub fn pass_word(&mut self, start: Position, end: usize) {
        (self.word, self.word_end, self.at) = (start, end, start);
        self.skip(end - start.offset);
        self.window.release_before(start.offset);
    }

    /// The bytes of the separator that starts with `byte` at `offset`, or 0 if it starts none.
    fn separator_width(&mut self, offset: usize, byte: u8) -> Result<usize, Error> {
        let width = match byte {
            b' ' | b'\t'..=b'\r' | b',' | b';' | CTRL_Z => return Ok(1),
            // A no-break space as Windows' code pages save it, where it continues no character.
            0xa0 if offset == self.at.offset
                || self.window.bytes(offset - 1..offset).is_ascii() =>
            {
                return Ok(1);
            }
            // Every other blank of Unicode starts with one of these.
            0xc2 => 2,
            0xe1..=0xe3 => 3,
            _ => return Ok(0),
        };
        let whole = self.window.byte(offset + width - 1)?.is_some();
        let blank = whole
            && str::from_utf8(self.window.bytes(offset..offset + width))
                .is_ok_and(|text| text.trim().is_empty());
        Ok(if blank { width } else { 0 })
    }
}
