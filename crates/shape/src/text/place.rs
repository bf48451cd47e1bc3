//! A place in a text, with enough of its line to show.

use std::ops::Range;

use super::printable::printable;

/// The most characters shown of each part of a line.
const SHOWN: usize = 32;

/// The bytes on each side of a place that are enough to show it, and to know if the line goes on.
pub const CONTEXT: usize = 4 * (SHOWN + 2);

/// A place in a text. The three parts of its line are safe to print, and cut with
/// `...` where they are long.
///
/// ```
/// let place = castout_shape::Place::in_text(b"3\n10 2O 5\n", 5..7);
/// assert_eq!((place.line, place.column), (2, 4));
/// assert_eq!([place.before, place.focus, place.after], ["10 ", "2O", " 5"]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line, from 1.
    pub line: u64,
    /// The column in characters, from 1.
    pub column: u64,
    /// The line up to the place.
    pub before: String,
    /// What is at fault. Empty where something is missing.
    pub focus: String,
    /// The rest of the line.
    pub after: String,
}

impl Place {
    /// The place of the bytes `span` in a whole text. A span past the end stands for the end.
    /// Takes linear time.
    pub fn in_text(text: &[u8], span: Range<usize>) -> Self {
        let before = &text[..span.start.min(text.len())];
        let breaks = before.iter().filter(|&&byte| is_line_break(byte)).count();
        let pairs = before.windows(2).filter(|pair| pair == b"\r\n").count();
        let column = characters(last_line(before)) + 1;
        Self::within(text, span, (breaks - pairs) as u64 + 1, column)
    }

    /// The place of `span` in a part of a text, whose line and column are known.
    pub(crate) fn within(text: &[u8], span: Range<usize>, line: u64, column: u64) -> Self {
        let start = span.start.min(text.len());
        let end = span.end.clamp(start, text.len());
        let before = last_line(&text[start.saturating_sub(CONTEXT)..start]);
        let before: Vec<char> = String::from_utf8_lossy(before).chars().collect();
        let hidden = before.len().saturating_sub(SHOWN);
        let cut = if hidden > 0 { "..." } else { "" };
        let after = text[end..].split(|&byte| is_line_break(byte)).next();
        Self {
            line,
            column,
            before: format!("{cut}{}", show(before[hidden..].iter().copied())),
            focus: excerpt(&text[start..end]),
            after: excerpt(after.unwrap_or_default()),
        }
    }
}

/// Whether it ends a line.
#[inline]
pub fn is_line_break(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// The number of characters in UTF-8 text.
pub fn characters(text: &[u8]) -> u64 {
    text.iter().filter(|&&byte| byte & 0xc0 != 0x80).count() as u64
}

/// The start of `text`, shortened and escaped for quoting in a message.
pub fn excerpt(text: &[u8]) -> String {
    let text = String::from_utf8_lossy(&text[..text.len().min(CONTEXT)]);
    let mut characters = text.chars();
    let shown = show(characters.by_ref().take(SHOWN));
    if characters.next().is_some() {
        shown + "..."
    } else {
        shown
    }
}

/// What follows the last line break.
pub fn last_line(text: &[u8]) -> &[u8] {
    text.rsplit(|&byte| is_line_break(byte))
        .next()
        .unwrap_or_default()
}

/// Blanks become spaces, so that a caret below lines up.
fn show(characters: impl Iterator<Item = char>) -> String {
    let spaced = characters.map(|c| {
        if c.is_whitespace() && c != '\r' && c != '\n' {
            ' '
        } else {
            c
        }
    });
    printable(&spaced.collect::<String>())
}
