//! One word as a number, or the reason that it is none.

use std::ops::RangeInclusive;

use super::scanner::Scanner;
use crate::text::{Error, excerpt};

/// Whether a word is negative, and its digits, if it is an integer.
pub(super) fn sign_and_digits(word: &[u8]) -> Option<(bool, &[u8])> {
    let (negative, digits) = match word {
        [b'-', digits @ ..] => (true, digits),
        [b'+', digits @ ..] | digits => (false, digits),
    };
    (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit)).then_some((negative, digits))
}

/// The value of a word. Any magnitude past 64 bits comes out as 2^64.
pub fn value(word: &[u8]) -> Option<i128> {
    let (negative, digits) = sign_and_digits(word)?;
    let push = |sum: u64, digit: &u8| sum.checked_mul(10)?.checked_add((digit - b'0').into());
    let magnitude = digits.iter().try_fold(0, push).map_or(1 << 64, i128::from);
    Some(if negative { -magnitude } else { magnitude })
}

impl Scanner<'_> {
    /// The last word taken, as a number in `range`. An error calls it by `name`.
    pub(super) fn number(
        &mut self,
        range: RangeInclusive<i128>,
        name: impl Fn() -> String,
    ) -> Result<i128, Error> {
        let rule = match value(self.word_bytes()) {
            None => return Err(self.not_a_number(&name())),
            Some(value) if value < *range.start() => format!("at least {}", range.start()),
            Some(value) if value > *range.end() => format!("at most {}", range.end()),
            Some(value) => return Ok(value),
        };
        let problem = format!(
            "{} must be {rule}, not {}",
            name(),
            excerpt(self.word_bytes())
        );
        Err(Error::new(self.place_of_word(), problem))
    }

    pub(super) fn not_a_number(&mut self, name: &str) -> Error {
        let word = excerpt(self.word_bytes());
        let mut error = Error::new(
            self.place_of_word(),
            format!("expected {name}, found `{word}`"),
        );
        error.help = advice(&word);
        error
    }
}

/// How to write a word that was meant as a number.
fn advice(word: &str) -> Option<String> {
    if !word
        .trim_start_matches(['+', '-', '.', '"', '\'', '[', '(', '{', '−'])
        .starts_with(|c: char| c.is_numeric())
    {
        return None;
    }
    let spellings: Vec<String> = [ungrouped(word), expanded(word), power(word)]
        .into_iter()
        .flatten()
        .map(|digits| format!("`{digits}`"))
        .collect();
    Some(if spellings.is_empty() {
        "write a whole number in plain digits".to_owned()
    } else {
        format!("write it in plain digits, as {}", spellings.join(" or "))
    })
}

/// `1.000`, `1_000` or `1'000` without its marks.
fn ungrouped(word: &str) -> Option<i128> {
    let mut groups = word.split(['.', ',', ' ', '_', '\'', '’']);
    let head = groups
        .next()
        .filter(|head| (1..=3).contains(&head.len()) && !head.starts_with('0'))?;
    groups
        .try_fold(head.to_owned(), |digits, group| {
            (group.len() == 3).then(|| digits + group)
        })?
        .parse()
        .ok()
}

/// `3.0`, `1e9` or `1.5E+03`, where it is whole.
fn expanded(word: &str) -> Option<i128> {
    let (mantissa, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let zeros = exponent
        .parse::<u32>()
        .ok()?
        .checked_sub(fraction.len() as u32)?;
    format!("{whole}{fraction}")
        .parse::<i128>()
        .ok()?
        .checked_mul(10i128.checked_pow(zeros)?)
}

/// `10^9` or `10**9`.
fn power(word: &str) -> Option<i128> {
    let (base, exponent) = word.split_once('^').or_else(|| word.split_once("**"))?;
    i128::from(base.parse::<u64>().ok()?).checked_pow(exponent.parse().ok()?)
}
