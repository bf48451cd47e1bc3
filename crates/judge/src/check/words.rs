//! The words of a text of any length, one at a time.

use std::io::{self, BufRead};

pub struct Words<R> {
    text: R,
    /// The current word, which is empty at the end of the text.
    pub word: Vec<u8>,
    /// The blanks before it.
    pub gap: Vec<u8>,
    /// Its line, and its place among that line's words. Both count from 1.
    pub line: u64,
    pub place: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Position {
    StartsLine,
    Indented,
    Follows,
}

impl<R: BufRead> Words<R> {
    /// Starts before the first word: call [`Self::advance`] to read it.
    pub fn new(text: R) -> Self {
        Self {
            text,
            word: Vec::new(),
            gap: Vec::new(),
            line: 1,
            place: 0,
        }
    }

    pub fn advance(&mut self) -> io::Result<()> {
        take_run(&mut self.text, true, &mut self.gap)?;
        take_run(&mut self.text, false, &mut self.word)?;
        let breaks = self.gap.iter().filter(|&&byte| byte == b'\n').count() as u64;
        self.line += breaks;
        self.place = if breaks == 0 { self.place + 1 } else { 1 };
        Ok(())
    }

    pub fn position(&self) -> Position {
        match (self.place, self.gap.last()) {
            (1, None | Some(b'\n')) => Position::StartsLine,
            (1, _) => Position::Indented,
            _ => Position::Follows,
        }
    }
}

/// Reads the leading run of blanks, or of other bytes, from `text` into `run`.
fn take_run(text: &mut impl BufRead, of_blanks: bool, run: &mut Vec<u8>) -> io::Result<()> {
    let is_blank = |byte: &u8| byte.is_ascii_whitespace() || *byte == b'\x0b';
    run.clear();
    loop {
        let block = text.fill_buf()?;
        let end = block.iter().position(|byte| is_blank(byte) != of_blanks);
        let length = end.unwrap_or(block.len());
        run.extend_from_slice(&block[..length]);
        text.consume(length);
        if end.is_some() || length == 0 {
            return Ok(());
        }
    }
}
