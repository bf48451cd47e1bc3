//! What the fuzz targets share: other ways to give the same text, and what any error must be like.

use std::io::{self, Read};
use std::path::{Component, Path};
use std::str::FromStr;

use castout_tasks::read::{Error, Noted};

/// Gives a text a few bytes at a time, as a pipe may.
pub struct Pieces<'a>(pub &'a [u8]);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // The size of a piece depends on the text, so the fuzzer varies the sizes too.
        let size = self.0.first().map_or(0, |&byte| usize::from(byte) % 5 + 1);
        let size = size.min(buffer.len());
        self.0.read(&mut buffer[..size])
    }
}

/// Cuts an input into `N` texts at the byte 0x1e, ASCII's record separator. Missing ones are empty.
pub fn parts<const N: usize>(data: &[u8]) -> [&[u8]; N] {
    let mut parts = data.splitn(N, |&byte| byte == 0x1e);
    [(); N].map(|()| parts.next().unwrap_or_default())
}

/// The text, if it is UTF-8 without a byte-order mark.
pub fn unmarked(text: &[u8]) -> Option<&str> {
    str::from_utf8(text)
        .ok()
        .filter(|text| !text.starts_with('\u{feff}'))
}

/// The text in UTF-16, with a byte-order mark.
pub fn utf16(text: &str) -> Vec<u8> {
    let units = "\u{feff}".encode_utf16().chain(text.encode_utf16());
    units.flat_map(u16::to_le_bytes).collect()
}

/// Whether the text starts with a byte-order mark of UTF-16.
pub fn is_utf16(text: &[u8]) -> bool {
    matches!(text, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}

/// Reads `text` whole, in pieces, as UTF-16 and with CRLF, and asserts that the results are equal.
pub fn read_every_way<T: PartialEq + std::fmt::Debug>(
    text: &[u8],
    read: impl Fn(&mut dyn Read) -> Result<Noted<T>, Error>,
) -> Result<Noted<T>, Error> {
    let whole = read(&mut &*text);
    assert_eq!(read(&mut Pieces(text)), whole, "in pieces");
    let unmarked = unmarked(text);
    if let Some(text) = unmarked {
        assert_eq!(read(&mut Pieces(&utf16(text))), whole, "in UTF-16");
        if !text.contains('\r') {
            let crlf = text.replace('\n', "\r\n");
            assert_eq!(read(&mut crlf.as_bytes()), whole, "with CRLF");
        }
    }
    match &whole {
        Ok(read) => read
            .notes
            .iter()
            .for_each(|note| assert_harmless(&note.message)),
        Err(error) => assert_fit_to_show(error, unmarked),
    }
    whole
}

/// Asserts that an error is safe to print and has a place, which lies in `text` if that is given.
pub fn assert_fit_to_show(error: &Error, text: Option<&str>) {
    let place = error.place.as_ref().expect("an error has a place");
    let parts = [&error.problem, &place.before, &place.focus, &place.after];
    parts
        .into_iter()
        .chain(&error.help)
        .for_each(|part| assert_harmless(part));
    if let Some(text) = text {
        let text = text.replace("\r\n", "\n");
        let line = text.split(['\n', '\r']).nth(place.line as usize - 1);
        let columns = 1..=line.expect("the line exists").chars().count() as u64 + 1;
        assert!(columns.contains(&place.column), "{error}");
    }
}

/// Asserts that a message cannot command a terminal or reorder its line.
pub fn assert_harmless(message: &str) {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    assert!(!message.contains(is_unsafe), "{message:?}");
}

/// Asserts that `name` cannot lead out of the folder that it is joined to.
pub fn assert_file_name(name: &str) {
    let components: Vec<_> = Path::new(name).components().collect();
    assert_eq!(components, [Component::Normal(name.as_ref())]);
}

/// The value of `word`, if it has one. Otherwise its error must point at whole characters of it.
pub fn parse<T: FromStr<Err = castout_core::Error>>(word: &str) -> Option<T> {
    match word.parse() {
        Ok(value) => Some(value),
        Err(castout_core::Error::Syntax { span, problem, .. }) => {
            assert!(word.get(span.clone()).is_some(), "{span:?}: {problem}");
            assert_harmless(&problem);
            None
        }
        Err(error) => panic!("an error without a span: {error}"),
    }
}
