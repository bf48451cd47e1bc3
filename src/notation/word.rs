//! One word as a number or a step. The fuzz targets include this file, so it needs no other.

use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use castout_core::Integer;

/// What is wrong, and at which bytes of a word.
pub type Fault = (Range<usize>, String);

/// Reads a word as a number or a step.
pub fn parse<T: FromStr<Err = castout_core::Error>>(word: &str) -> Result<T, Fault> {
    word.parse().map_err(|error| match error {
        castout_core::Error::Syntax { span, problem, .. } => (span, problem),
        error => (0..word.len(), error.to_string()),
    })
}

/// Reads a word as a number in `range`.
pub fn bounded(word: &str, range: RangeInclusive<i128>) -> Result<i128, Fault> {
    let number: Integer = parse(word)?;
    let rule = match number.to_i128() {
        Some(number) if range.contains(&number) => return Ok(number),
        _ if number < Integer::from(*range.start()) => format!("at least {}", range.start()),
        _ => format!("at most {}", range.end()),
    };
    Err((0..word.len(), format!("this number must be {rule}")))
}
