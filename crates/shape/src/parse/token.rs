//! The words of a line of layout or constraints, as people type or paste them.

use super::alphabet::alphabet;
use super::number::{check_not_flattened, number, too_large};
use crate::text::{Error, Source, prefix, printable};

/// Each symbol with its spellings. A spelling must come before any other that is a prefix of it.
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

impl Token {
    pub fn is_word(&self, word: &str) -> bool {
        matches!(self, Self::Name(name) if name == word)
    }
}

/// A token, and the slice of the source that spells it.
pub type Lexeme<'a> = (Token, &'a str);

/// The tokens of `line`, with [`Token::End`] last.
pub fn tokens<'a>(source: Source<'a>, line: &'a str) -> Result<Vec<Lexeme<'a>>, Error> {
    let (mut tokens, mut rest) = (Vec::<Lexeme>::new(), line);
    let mut is_in_set = false;
    loop {
        // Dollar signs come from pasted LaTeX, and zero-width spaces from a formula copied in a
        // browser.
        rest =
            rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '$' | '\u{200b}'));
        let Some(first) = rest.chars().next().filter(|_| rest != ".") else {
            tokens.push((Token::End, &rest[..0]));
            return Ok(tokens);
        };
        let follows_in = tokens.last().is_some_and(|(token, _)| token.is_word("in"));
        let (token, length) = match first {
            '0'..='9' => {
                let (value, length) = number(source, rest, is_in_set)?;
                if matches!(tokens.last(), Some((Token::Symbol("<=" | "*"), sign)) if !sign.is_ascii())
                {
                    check_not_flattened(source, &rest[..length])?;
                }
                (Token::Number(value), length)
            }
            '[' if follows_in => {
                let (letters, length) = alphabet(source, rest)?;
                (Token::Alphabet(letters), length)
            }
            '"' | '“' | '„' | '\'' => quoted(source, rest, first)?,
            '∈' => (Token::Name("in".to_owned()), first.len_utf8()),
            '∑' | 'Σ' => (Token::Name("sum".to_owned()), first.len_utf8()),
            _ if SUPERSCRIPTS.contains(first) => {
                let raised = prefix(rest, |c| SUPERSCRIPTS.contains(c));
                let digit = |c| SUPERSCRIPTS.chars().position(|it| it == c);
                let append = |sum: u64, c| sum.checked_mul(10)?.checked_add(digit(c)? as u64);
                let exponent = raised.chars().try_fold(0, append);
                let exponent = exponent.ok_or_else(|| too_large(source, raised))?;
                tokens.push((Token::Symbol("^"), &rest[..0]));
                (Token::Number(exponent.into()), raised.len())
            }
            _ if first.is_alphabetic() => name(rest),
            _ => symbol(source, rest, first)?,
        };
        if let Token::Symbol(bracket @ ("{" | "}")) = token {
            is_in_set = follows_in && bracket == "{";
        }
        tokens.push((token, &rest[..length]));
        rest = &rest[length..];
    }
}

fn name(text: &str) -> (Token, usize) {
    let is_part = |c: char| (c.is_alphanumeric() || c == '_') && !SUPERSCRIPTS.contains(c);
    // The `_` of `a_{i+1}` is a symbol.
    let snippet = prefix(text, is_part).trim_end_matches('_');
    let lowered =
        |name: String, (small, plain): &(char, &str)| name.replace(*small, &format!("_{plain}"));
    let name = SUBSCRIPTS
        .iter()
        .fold(snippet.chars().map(upright).collect(), lowered);
    (Token::Name(name), snippet.len())
}

/// A formula that is copied from a page may have Unicode's italic letters.
fn upright(letter: char) -> char {
    match letter {
        '𝐴'..='𝑍' => (b'A' + (letter as u32 - '𝐴' as u32) as u8).into(),
        '𝑎'..='𝑧' => (b'a' + (letter as u32 - '𝑎' as u32) as u8).into(),
        'ℎ' => 'h',
        _ => letter,
    }
}

fn symbol(source: Source, text: &str, first: char) -> Result<(Token, usize), Error> {
    let meaningless = |snippet: &str| {
        let problem = format!("`{}` has no meaning here", printable(snippet));
        source.error(snippet, problem)
    };
    for (typo, help) in [
        ("//", "a comment starts with `#`, and `/` rounds down"),
        ("=<", "write `<=`"),
        (
            "=>",
            "write `>=`; a constraint that holds only sometimes needs a `validator`",
        ),
        ("<<", "write a power of two as `2^k`"),
    ] {
        if text.starts_with(typo) {
            return Err(meaningless(&text[..typo.len()]).with_help(help));
        }
    }
    for (symbol, spellings) in SYMBOLS {
        if let Some(spelling) = spellings.iter().find(|it| text.starts_with(**it)) {
            return Ok((Token::Symbol(symbol), spelling.len()));
        }
    }
    let error = meaningless(&text[..first.len_utf8()]);
    Err(match first {
        '\u{fffd}' => error.with_help("save the file as UTF-8, or keep to ASCII outside comments"),
        '?' => error
            .with_help("if this was a sign such as ≤, write `<=`; a tag goes in quotes: `\"?\" x`"),
        '\\' => error.with_help("write it without LaTeX, as in `sum n <= 200000` or `s in [a-z]`"),
        '&' => error.with_help("put `;` between constraints"),
        '#' => error.with_help("put a space before a comment"),
        _ => error,
    })
}

fn quoted(source: Source, text: &str, opener: char) -> Result<(Token, usize), Error> {
    let inner = &text[opener.len_utf8()..];
    let closers = if opener == '\'' { "'" } else { "\"”“" };
    let word = prefix(inner, |c| !closers.contains(c));
    let help = "write a tag as `\"add\"`";
    let error = |snippet, problem| source.error(snippet, problem).with_help(help);
    let Some(closer) = inner[word.len()..].chars().next() else {
        return Err(error(text, "this quote is never closed"));
    };
    let length = opener.len_utf8() + word.len() + closer.len_utf8();
    match !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_graphic()) {
        true => Ok((Token::Quoted(word.to_owned()), length)),
        false => Err(error(&text[..length], "a tag is one word, in ASCII")),
    }
}
