//! The part of a text that is in memory.

use std::io::{self, ErrorKind, Read};
use std::ops::Range;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::text::{CONTEXT, Place, is_line_break};

/// Small enough to stay in the cache, and to cost few page faults.
const SIZE: usize = 64 << 10;

/// A window that slides over a text. Offsets count the bytes of the whole text, as UTF-8.
pub(super) struct Window<'a> {
    source: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    filled: usize,
    /// The offset of the buffer's first byte.
    base: usize,
    /// Everything from this offset on can still be shown.
    kept: usize,
    ended: bool,
}

impl<'a> Window<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        // `chain` never reads its first part again after its end. A terminal would wait for more
        // input if it did.
        let source = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(source.chain(io::empty()));
        Self {
            source: Box::new(source),
            buffer: vec![0; SIZE],
            filled: 0,
            base: 0,
            kept: 0,
            ended: false,
        }
    }

    /// Lets the window slide until `offset` is the first place that it can show.
    pub fn release_before(&mut self, offset: usize) {
        self.kept = offset;
    }

    /// The byte at `offset`, or `None` past the end of the text.
    #[inline]
    pub fn byte(&mut self, offset: usize) -> io::Result<Option<u8>> {
        while offset - self.base >= self.filled {
            if !self.read_more()? {
                return Ok(None);
            }
        }
        Ok(Some(self.buffer[offset - self.base]))
    }

    /// Bytes that have been looked at, and not released.
    pub fn bytes(&self, span: Range<usize>) -> &[u8] {
        &self.buffer[span.start - self.base..span.end - self.base]
    }

    /// All that is in memory, and the offset of its first byte.
    pub fn held(&self) -> (&[u8], usize) {
        (&self.buffer[..self.filled], self.base)
    }

    pub fn place(&mut self, span: Range<usize>, line: u64, column: u64) -> Place {
        // A failure to read on only shortens what is shown.
        for offset in span.end..span.end + CONTEXT {
            if !matches!(self.byte(offset), Ok(Some(byte)) if !is_line_break(byte)) {
                break;
            }
        }
        let (text, base) = self.held();
        Place::within(text, span.start - base..span.end - base, line, column)
    }

    #[cold]
    fn read_more(&mut self) -> io::Result<bool> {
        if self.buffer.len() - self.filled < SIZE / 2 {
            // Twice the context, because a place may start a little before the last word.
            let dropped = self
                .kept
                .saturating_sub(2 * CONTEXT)
                .saturating_sub(self.base);
            self.buffer.copy_within(dropped..self.filled, 0);
            self.filled -= dropped;
            self.base += dropped;
            if self.filled > self.buffer.len() / 2 {
                self.buffer.resize(2 * self.buffer.len(), 0);
            }
        }
        while !self.ended {
            match self.source.read(&mut self.buffer[self.filled..]) {
                Ok(0) => self.ended = true,
                Ok(count) => {
                    self.filled += count;
                    return Ok(true);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(false)
    }
}
