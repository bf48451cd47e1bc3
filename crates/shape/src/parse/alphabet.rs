//! The letters of a string: `[a-z]`.

use crate::text::{Error, Source, prefix, printable};

/// The length of the alphabet that `text` starts with. It ends at a `]` before a `;`, or else at
/// the last one before a blank, so that `[()[]]` holds brackets.
pub fn alphabet_length(text: &str) -> Option<usize> {
    let word = prefix(text, |c| !c.is_whitespace());
    let end = word.find("];").filter(|&at| at > 1).or(word.rfind(']'));
    Some(end.or_else(|| text.find(']'))? + 1)
}

/// The letters of the alphabet that `text` starts with, as written, and its length.
pub fn alphabet(source: Source, text: &str) -> Result<(Vec<i128>, usize), Error> {
    let Some(length) = alphabet_length(text) else {
        let error = source.error(text, "this `[` is never closed");
        return Err(error.with_help("write an alphabet as `[a-z]`"));
    };
    let (snippet, inner) = (&text[..length], &text[1..length - 1]);
    if let Some((low, high)) = range_of_numbers(inner) {
        let help = format!("for a range of numbers, write `{low} <= x <= {high}`");
        let error = source.error(snippet, "brackets hold the letters of a string");
        return Err(error.with_help(printable(&help)));
    }
    let no_alphabet = |help: &str| source.error(snippet, "this is no alphabet").with_help(help);
    let is_quoted = |three: &[u8]| matches!(three, [b'\'', _, b'\''] | [b'"', _, b'"']);
    if inner.is_empty()
        || !inner.bytes().all(|byte| byte.is_ascii_graphic())
        || inner.contains("..")
        || inner.as_bytes().windows(3).any(is_quoted)
    {
        return Err(no_alphabet(
            "write ASCII letters and ranges with nothing between them, as in `[a-z]` or `[.#]`",
        ));
    }
    let (mut letters, mut rest) = (Vec::new(), inner.as_bytes());
    while !rest.is_empty() {
        let (range, length) = match *rest {
            [b'\\', letter @ (b'-' | b'[' | b']' | b'\\'), ..] => (letter..=letter, 2),
            [b'\\', letter, ..] if letter.is_ascii_alphanumeric() => {
                return Err(no_alphabet(
                    "write the letters out, as in `[0-9]`, and a backslash as `\\\\`",
                ));
            }
            [b',', _, ..] if !letters.is_empty() => {
                return Err(no_alphabet(
                    "put nothing between the letters; if a comma is one of them, put it last",
                ));
            }
            [b'!', b'-', b'~', ..] => (b'!'..=b'~', 3),
            // Other signs make no range, so `[+-*]` is three of them.
            [low, b'-', high, ..]
                if low.is_ascii_alphanumeric() && high.is_ascii_alphanumeric() =>
            {
                if low > high || !(low..=high).all(|letter| letter.is_ascii_alphanumeric()) {
                    return Err(no_alphabet(
                        "a range rises within `a-z`, `A-Z` or `0-9`, as in `[a-zA-Z]`",
                    ));
                }
                (low..=high, 3)
            }
            _ => (rest[0]..=rest[0], 1),
        };
        for letter in range.map(i128::from) {
            if !letters.contains(&letter) {
                letters.push(letter);
            }
        }
        rest = &rest[length..];
    }
    Ok((letters, length))
}

/// The ends of `1, n`, `1..100` or `1-100`.
fn range_of_numbers(inner: &str) -> Option<(&str, &str)> {
    let is_number = |end: &str| end.bytes().all(|byte| byte.is_ascii_digit());
    let dashed = (inner.split_once('-'))
        .filter(|&(low, high)| is_number(low) && is_number(high) && high.len() > 1);
    let (low, high) = inner
        .split_once(',')
        .or(inner.split_once(".."))
        .or(dashed)?;
    let (low, high) = (low.trim(), high.trim());
    let starts_with =
        |end: &str, is_first: fn(char) -> bool| end.trim_start_matches('-').starts_with(is_first);
    (starts_with(low, char::is_numeric) && starts_with(high, char::is_alphanumeric))
        .then_some((low, high))
}
