//! Reading one word as a number or a step.

use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use castout_core::Integer;

/// The bytes of a word that are wrong, and what is wrong with them.
pub type Fault = (Range<usize>, String);

/// A fault in the whole of `word`.
pub fn fault(word: &str, problem: impl ToString) -> Fault {
    (0..word.len(), problem.to_string())
}

/// Reads a number or a step.
pub fn parse<T: FromStr<Err = castout_core::Error>>(word: &str) -> Result<T, Fault> {
    word.parse().map_err(|error| match error {
        castout_core::Error::Syntax { span, problem, .. } => (span, problem),
        error => fault(word, error),
    })
}

/// Reads a number of any length that is at least `least`.
pub fn at_least(word: &str, least: i128) -> Result<Integer, Fault> {
    let number: Integer = parse(word)?;
    if number < least.into() {
        return Err(fault(word, format!("this number must be at least {least}")));
    }
    Ok(number)
}

/// Reads a number in `range`.
pub fn bounded(word: &str, range: RangeInclusive<i128>) -> Result<i128, Fault> {
    let (least, most) = range.into_inner();
    let number = at_least(word, least)?.to_i128();
    number
        .filter(|&number| number <= most)
        .ok_or_else(|| fault(word, format!("this number must be at most {most}")))
}

/// Reads `M` or `M=R` as a modulus and a residue. R is 0 if it is left out, and is reduced modulo M.
pub fn congruence(word: &str) -> Result<(u64, u64), Fault> {
    let (modulus, residue) = word.split_once('=').unwrap_or((word, "0"));
    let modulus = bounded(modulus, 1..=u64::MAX.into())? as u64;
    let residue: Integer = read_suffix(word, residue, parse)?;
    Ok((modulus, residue.residue(modulus).unwrap_or_default()))
}

/// Reads `suffix`, with which `word` ends, and gives any fault its position in the whole word.
pub(crate) fn read_suffix<T>(
    word: &str,
    suffix: &str,
    read: impl Fn(&str) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let offset = word.len() - suffix.len();
    read(suffix).map_err(|(span, problem)| (span.start + offset..span.end + offset, problem))
}
