//! The words of a line of layout or constraints, as people type or paste them.

use super::Source;
use crate::Error;
use crate::model::{HUGE, Operator};
use crate::printable::printable;

/// Each spelling, with the symbol that it stands for. A longer one comes before its start.
const SYMBOLS: &[(&str, &[&str])] = &[
    ("...", &["...", "…", "⋯", "\\dots", "\\ldots", "\\cdots"]),
    ("..", &[".."]),
    ("!=", &["!=", "<>", "≠", "\\neq", "\\ne"]),
    (
        "<=",
        &["<=", "≤", "⩽", "≦", "\\leqslant", "\\leqq", "\\leq", "\\le"],
    ),
    (
        ">=",
        &[">=", "≥", "⩾", "≧", "\\geqslant", "\\geqq", "\\geq", "\\ge"],
    ),
    ("<", &["<", "\\lt"]),
    (">", &[">", "\\gt"]),
    ("=", &["==", "="]),
    ("^", &["**", "^"]),
    (
        "*",
        &["*", "·", "⋅", "∙", "•", "×", "∗", "\\cdot", "\\times"],
    ),
    ("-", &["-", "−", "–"]),
    ("+", &["+"]),
    ("/", &["/"]),
    ("%", &["%"]),
    ("(", &["("]),
    (")", &[")"]),
    ("[", &["["]),
    ("]", &["]"]),
    ("{", &["{", "\\{"]),
    ("}", &["}", "\\}"]),
    ("|", &["|", "∣"]),
    (",", &[","]),
    (";", &[";"]),
    ("_", &["_"]),
];
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const SUBSCRIPTS: [(char, &str); 4] = [('ᵢ', "i"), ('ⱼ', "j"), ('ₙ', "n"), ('₁', "1")];

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Number(i128),
    Name(String),
    Symbol(&'static str),
    /// A tag, without its quotes.
    Quoted(String),
    /// The letters of `[a-z]`, as written.
    Alphabet(Vec<i128>),
    End,
}

/// A token, and the slice of the source that spells it.
pub type Spelt<'a> = (Token, &'a str);

/// The tokens of `line`, with [`Token::End`] last.
pub fn tokens<'a>(source: Source<'a>, line: &'a str) -> Result<Vec<Spelt<'a>>, Error> {
    let (mut tokens, mut rest) = (Vec::<Spelt>::new(), line);
    loop {
        // Dollars are what is left of LaTeX, and a browser copies zero-width spaces with a formula.
        rest =
            rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '$' | '\u{200b}'));
        let Some(first) = rest.chars().next().filter(|_| rest != ".") else {
            tokens.push((Token::End, &rest[..0]));
            return Ok(tokens);
        };
        let follows_in = matches!(tokens.last(), Some((Token::Name(word), _)) if word == "in");
        let (token, length) = match first {
            '0'..='9' => number(
                source,
                rest,
                tokens.iter().any(|(token, _)| *token == Token::Symbol("{")),
            )?,
            '[' if follows_in => alphabet(source, rest)?,
            '"' | '“' | '„' | '\'' => quoted(source, rest, first)?,
            '∈' => (Token::Name("in".to_owned()), first.len_utf8()),
            '∑' | 'Σ' => (Token::Name("sum".to_owned()), first.len_utf8()),
            _ if SUPERSCRIPTS.contains(first) => {
                let raised = take(rest, |c| SUPERSCRIPTS.contains(c));
                let digits = raised
                    .chars()
                    .filter_map(|c| SUPERSCRIPTS.chars().position(|digit| digit == c));
                tokens.push((Token::Symbol("^"), &rest[..0]));
                (
                    Token::Number(
                        digits.fold(0, |value, digit| (value * 10 + digit as i128).min(1000)),
                    ),
                    raised.len(),
                )
            }
            _ if first.is_alphabetic() => name(rest),
            _ => symbol(source, rest, first)?,
        };
        tokens.push((token, &rest[..length]));
        rest = &rest[length..];
    }
}

fn take(text: &str, is_part: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|c| !is_part(c)).unwrap_or(text.len())]
}

fn name(text: &str) -> (Token, usize) {
    let is_part = |c: char| (c.is_alphanumeric() || c == '_') && !SUPERSCRIPTS.contains(c);
    // The `_` of `a_{i+1}` is a symbol.
    let spelt = take(text, is_part).trim_end_matches('_');
    let lowered =
        |name: String, (small, plain): &(char, &str)| name.replace(*small, &format!("_{plain}"));
    (
        Token::Name(SUBSCRIPTS.iter().fold(spelt.to_owned(), lowered)),
        spelt.len(),
    )
}

fn symbol(source: Source, text: &str, first: char) -> Result<(Token, usize), Error> {
    for (symbol, spellings) in SYMBOLS {
        if let Some(spelling) = spellings
            .iter()
            .find(|spelling| text.starts_with(**spelling))
        {
            return Ok((Token::Symbol(symbol), spelling.len()));
        }
    }
    let spelt = &text[..first.len_utf8()];
    let error = source.error(spelt, format!("`{}` has no meaning here", printable(spelt)));
    Err(match first {
        '\u{fffd}' | '?' => {
            error.with_help("if this was a sign such as ≤, save the file as UTF-8 or write `<=`")
        }
        '&' => error.with_help("put `;` between constraints"),
        '#' => error.with_help("put a space before a comment"),
        _ => error,
    })
}

/// `200000`, `200 000`, `200_000`, `2e5` or `2.5e5`.
fn number(source: Source, text: &str, is_in_set: bool) -> Result<(Token, usize), Error> {
    let digits = |at: usize| take(&text[at..], |c| c.is_ascii_digit()).len();
    // The end of the groups of three digits that follow, each after such a mark.
    let groups = |marks: &str| {
        let mut end = digits(0);
        while let Some(mark) = text[end..]
            .chars()
            .next()
            .filter(|mark| marks.contains(*mark))
            && digits(0) <= 3
            && digits(end + mark.len_utf8()) == 3
        {
            end += mark.len_utf8() + 3;
        }
        end
    };
    let plain = |end: usize| text[..end].replace(|c: char| !c.is_ascii_digit(), "");
    let mut end = groups(" \u{a0}\u{2009}\u{202f}_'");
    let fraction = if text[end..].starts_with('.') {
        digits(end + 1)
    } else {
        0
    };
    end += fraction + usize::from(fraction > 0);
    let mantissa = plain(end);
    let exponent = match text[end..].starts_with(['e', 'E']) && digits(end + 1) > 0 {
        true => Some(take(&text[end + 1..], |c| c.is_ascii_digit())),
        false => None,
    };
    end += exponent.map_or(0, |exponent| exponent.len() + 1);

    let marked = groups(if is_in_set && !text[digits(0)..].starts_with(",0") {
        "."
    } else {
        ".,"
    });
    if marked > digits(0) && exponent.is_none() {
        let (spelt, help) = (&text[..marked], format!("write `{}`", plain(marked)));
        return Err(source
            .error(spelt, format!("`{spelt}` has marks between its thousands"))
            .with_help(help));
    }
    let exponent =
        exponent.map_or(0, |exponent| exponent.parse().unwrap_or(HUGE)) - fraction as i128;
    let spelt = &text[..end];
    let power = Operator::Power.apply(10, exponent).ok_or_else(|| {
        let help = "inputs hold integers only; for 2.5·10^5, write `2.5e5`";
        source
            .error(spelt, format!("`{spelt}` is not a whole number"))
            .with_help(help)
    })?;
    match mantissa
        .parse()
        .ok()
        .and_then(|mantissa| Operator::Multiply.apply(mantissa, power))
    {
        Some(value @ ..HUGE) => Ok((Token::Number(value), end)),
        _ => Err(too_large(source, spelt)),
    }
}

pub fn too_large(source: Source, spelt: &str) -> Error {
    let help = "values reach 2^64 - 1; declare a longer number as a string, with `x in [0-9]` and `|x| <= 100`";
    source
        .error(spelt, "this number is too large")
        .with_help(help)
}

fn quoted(source: Source, text: &str, opener: char) -> Result<(Token, usize), Error> {
    let inner = &text[opener.len_utf8()..];
    let is_closer = |c: char| {
        if opener == '\'' {
            c == opener
        } else {
            matches!(c, '"' | '”' | '“')
        }
    };
    let word = take(inner, |c| !is_closer(c));
    let Some(closer) = inner[word.len()..].chars().next() else {
        return Err(source.error(text, "this quote is never closed"));
    };
    let length = opener.len_utf8() + word.len() + closer.len_utf8();
    match !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_graphic()) {
        true => Ok((Token::Quoted(word.to_owned()), length)),
        false => Err(source.error(&text[..length], "a tag is one word, in ASCII")),
    }
}

/// The length of the alphabet that `text` starts with. It ends at the last `]` before a blank or a
/// `;`, so that `[()[]]` holds brackets.
pub fn alphabet_length(text: &str) -> Option<usize> {
    let is_end = |&(at, _): &(usize, &str)| {
        at > 1
            && text[at + 1..]
                .chars()
                .next()
                .is_none_or(|next| next.is_whitespace() || next == ';')
    };
    let end = text.match_indices(']').find(is_end).map(|(at, _)| at);
    Some(end.or(text.rfind(']'))? + 1)
}

fn alphabet(source: Source, text: &str) -> Result<(Token, usize), Error> {
    let length =
        alphabet_length(text).ok_or_else(|| source.error(text, "this `[` is never closed"))?;
    let (spelt, inner) = (&text[..length], &text[1..length - 1]);
    let ends = inner.split_once(',').or(inner.split_once(".."));
    let is_bound = |end: &str| {
        end.trim()
            .trim_start_matches('-')
            .starts_with(char::is_alphanumeric)
    };
    let starts_with_digit = inner
        .trim_start_matches('-')
        .starts_with(|c: char| c.is_ascii_digit());
    if let Some((low, high)) =
        ends.filter(|&(low, high)| starts_with_digit && is_bound(low) && is_bound(high))
    {
        let help = printable(&format!(
            "for a range of numbers, write `{} <= x <= {}`",
            low.trim(),
            high.trim()
        ));
        return Err(source
            .error(spelt, "brackets hold the letters of a string")
            .with_help(help));
    }
    let is_letter = |byte: u8| byte.is_ascii_graphic();
    if inner.is_empty() || !inner.bytes().all(is_letter) || inner.contains("..") {
        let help =
            "write ASCII letters and ranges with nothing between them, as in `[a-z]` or `[.#]`";
        return Err(source.error(spelt, "this is no alphabet").with_help(help));
    }
    let (mut letters, mut rest) = (Vec::new(), inner.as_bytes());
    while !rest.is_empty() {
        let (range, after) = match *rest {
            [b'\\', letter @ (b'-' | b'[' | b']' | b'\\'), ref after @ ..] => {
                (letter..=letter, after)
            }
            // Only letters and digits make a range, so `[+-*]` is three signs.
            [low, b'-', high, ref after @ ..]
                if low.is_ascii_alphanumeric() && high.is_ascii_alphanumeric() =>
            {
                if low > high {
                    return Err(source.error(
                        spelt,
                        format!("the range {}-{} runs backwards", low as char, high as char),
                    ));
                }
                (low..=high, after)
            }
            _ => (rest[0]..=rest[0], &rest[1..]),
        };
        let fresh: Vec<_> = range
            .map(i128::from)
            .filter(|letter| !letters.contains(letter))
            .collect();
        letters.extend(fresh);
        rest = after;
    }
    Ok((Token::Alphabet(letters), length))
}
