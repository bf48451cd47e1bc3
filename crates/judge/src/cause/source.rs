//! What can be read in the text of a C or C++ source.

use std::path::Path;

use castout_shape::internal::Language;

use super::finding::{Basis, Finding, Line};
use crate::language::Toolchain;
use crate::messages::Message;
use crate::program::source;
use crate::wording;

const WIDTH: usize = 100;
/// A longer line is probably a table of constants, and is not searched for an array's name.
const LONGEST_SEARCHED: usize = 1000;

pub struct Source {
    pub language: Language,
    text: Vec<u8>,
    /// Its lines, in which comments and non-ASCII bytes are spaces, so that columns stay as they
    /// are.
    code: Vec<String>,
}

impl Source {
    /// `None` unless it is in C or C++.
    pub fn read(path: &Path) -> Option<Self> {
        let language = language(path)?;
        Some(Self::new(language, source::read(path, language).ok()?))
    }

    pub fn new(language: Language, text: Vec<u8>) -> Self {
        let code = without_comments(&text);
        Self {
            language,
            code: code.lines().map(str::to_owned).collect(),
            text,
        }
    }

    /// A finding that quotes `line`, which counts from 1.
    pub fn finding(&self, basis: Basis, line: Option<usize>, what: Message) -> Finding {
        let shown = |number: usize| {
            let mut lines = self.text.split(|&byte| byte == b'\n');
            let line = String::from_utf8_lossy(lines.nth(number.checked_sub(1)?)?);
            let text = wording::excerpt(line.trim().replace('\t', " ").as_bytes(), WIDTH);
            Some(Line { number, text })
        };
        let line = line.and_then(shown);
        Finding { basis, line, what }
    }

    pub fn code(&self, line: usize) -> &str {
        let code = self.code.get(line.wrapping_sub(1));
        code.map_or("", String::as_str)
    }

    /// Its lines without their comments.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.code.iter().map(String::as_str)
    }

    pub fn has_directive(&self, start: &str) -> bool {
        self.lines().any(|line| directive(line).starts_with(start))
    }

    /// The source line for a line number from the compiler. `None` if a `#line` may have changed
    /// the numbers.
    pub fn compiled_line(&self, line: usize) -> Option<usize> {
        (!self.has_directive("line")).then_some(line)
    }

    /// The name of the array that is indexed on `line`, at `column` if that is known. `None` if
    /// there is any doubt.
    pub fn indexed(&self, line: usize, column: Option<usize>) -> Option<&str> {
        let code = Some(self.code(line)).filter(|code| code.len() <= LONGEST_SEARCHED)?;
        let is_in_name = |byte: u8| byte.is_ascii_alphanumeric() || b"_.".contains(&byte);
        // `start` is where the current expression begins. `open` keeps it for each unclosed
        // bracket.
        let (mut start, mut open, mut names) = (0, Vec::new(), Vec::new());
        for (at, byte) in code.bytes().enumerate() {
            if byte == b'[' {
                open.push((start, at));
                start = at + 1;
            } else if byte == b']' {
                let bracket;
                (start, bracket) = open.pop()?;
                // Clang points at the start, and GCC at one bracket in C and the other in C++.
                if column
                    .is_none_or(|column| [start, bracket, at].contains(&column.wrapping_sub(1)))
                {
                    names.push(&code[start..bracket]);
                }
            } else if !is_in_name(byte) {
                start = at + 1;
            }
        }
        let name = *names.first()?;
        let is_name = name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_');
        (is_name && names.iter().all(|other| *other == name)).then_some(name)
    }
}

/// The language of a source, if that is C or C++.
pub fn language(path: &Path) -> Option<Language> {
    let language = Toolchain::of(path)?.language;
    matches!(language, Language::C | Language::Cpp).then_some(language)
}

/// Splits `FILE:LINE:COLUMN: REST` into the line, the column (or 0) and the rest, if FILE is the
/// student's source.
pub fn own_place(text: &str) -> Option<(usize, usize, &str)> {
    let (_, text) = text.split_once("castout_source.")?;
    let mut parts = text.splitn(4, [':', ' ']).skip(1);
    let line = parts.next()?.parse().ok().filter(|&line| line > 0)?;
    let column = parts.next().and_then(|column| column.parse().ok());
    let rest = parts.next().unwrap_or_default().trim();
    Some((line, column.unwrap_or(0), rest))
}

/// What follows the `#` that starts a line, or nothing.
pub fn directive(line: &str) -> &str {
    (line.trim_start().strip_prefix('#')).map_or("", str::trim_start)
}

fn without_comments(text: &[u8]) -> String {
    #[derive(Clone, Copy)]
    enum Within {
        Code,
        Quotes(u8),
        LineComment,
        BlockComment,
    }
    let (mut code, mut within, mut rest) = (String::new(), Within::Code, text);
    while let [first, ..] = *rest {
        let (next, length, is_kept) = match (within, rest) {
            (Within::BlockComment, [b'*', b'/', ..]) => (Within::Code, 2, false),
            (Within::BlockComment, _) => (within, 1, first == b'\n'),
            (_, [b'\n', ..]) => (Within::Code, 1, true),
            (Within::LineComment, _) => (within, 1, false),
            (Within::Code, [b'/', b'/', ..]) => (Within::LineComment, 2, false),
            (Within::Code, [b'/', b'*', ..]) => (Within::BlockComment, 2, false),
            (Within::Code, [b'"' | b'\'', ..]) => (Within::Quotes(first), 1, true),
            (Within::Quotes(_), [b'\\', b'\\' | b'"' | b'\'', ..]) => (within, 2, false),
            (Within::Quotes(quote), _) if first == quote => (Within::Code, 1, true),
            _ => (within, 1, true),
        };
        match is_kept && first.is_ascii() {
            true => code.push(first.into()),
            false => code.push_str(&"  "[..length]),
        }
        (within, rest) = (next, &rest[length..]);
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_array_is_named_only_beyond_doubt() {
        let text = "x = a[b[i]] + t.m[i][j]; // c[0]\nv[i] = v[i - 1]; /* w[i] */\nf(x)[3]";
        let source = Source::new(Language::Cpp, text.into());
        let at = |column| source.indexed(1, Some(column));
        assert_eq!([5, 6, 11].map(at), [Some("a"); 3]);
        assert_eq!([7, 8, 10].map(at), [Some("b"); 3]);
        assert_eq!(
            [20, 23, 15, 1].map(at),
            [Some("t.m"), Some("t.m[i]"), None, None]
        );
        let on = |line| source.indexed(line, None);
        assert_eq!([1, 2, 3, 4].map(on), [None, Some("v"), None, None]);
    }
}
