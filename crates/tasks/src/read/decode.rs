//! Turns marked UTF-16 into UTF-8, and drops a byte-order mark.

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};

/// The bytes that were read to look for a mark, and then the rest.
type Rejoined<'a> = Chain<Cursor<Vec<u8>>, Box<dyn Read + 'a>>;

/// The text of `source` in UTF-8, without its mark.
pub(super) fn decoded<'a>(mut source: Box<dyn Read + 'a>) -> io::Result<Box<dyn Read + 'a>> {
    let mut head = Vec::new();
    source.by_ref().take(3).read_to_end(&mut head)?;
    if head.len() < 3 {
        // A terminal would wait for a second end of input.
        source = Box::new(io::empty());
    }
    let (mark, unit): (usize, Option<Unit>) = match head[..] {
        [0xef, 0xbb, 0xbf] => (3, None),
        [0xff, 0xfe, ..] => (2, Some(u16::from_le_bytes)),
        [0xfe, 0xff, ..] => (2, Some(u16::from_be_bytes)),
        _ => (0, None),
    };
    let rest = Cursor::new(head.split_off(mark)).chain(source);
    Ok(match unit {
        Some(unit) => Box::new(Utf16 {
            source: BufReader::new(rest),
            unit,
            raw: Vec::new(),
            ready: Cursor::default(),
        }),
        None => Box::new(rest),
    })
}

type Unit = fn([u8; 2]) -> u16;

struct Utf16<'a> {
    source: BufReader<Rejoined<'a>>,
    unit: Unit,
    /// The bytes of a character that is not yet whole.
    raw: Vec<u8>,
    ready: Cursor<String>,
}

impl Utf16<'_> {
    /// Decodes what the source has next, and tells whether there was anything.
    fn decode_more(&mut self) -> io::Result<bool> {
        let fresh = self.source.fill_buf()?;
        let count = fresh.len();
        self.raw.extend_from_slice(fresh);
        self.source.consume(count);
        if count == 0 {
            let cut_short = !self.raw.is_empty();
            self.ready = Cursor::new(if cut_short { "\u{fffd}" } else { "" }.to_owned());
            self.raw.clear();
            return Ok(cut_short);
        }
        let mut units: Vec<u16> = self
            .raw
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(self.unit)
            .collect();
        // The first half of a surrogate pair waits for the second.
        units.pop_if(|unit| (0xd800..0xdc00).contains(unit));
        self.raw.drain(..2 * units.len());
        self.ready = Cursor::new(String::from_utf16_lossy(&units));
        Ok(true)
    }
}

impl Read for Utf16<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.ready.fill_buf()?.is_empty() && self.decode_more()? {}
        self.ready.read(buffer)
    }
}
