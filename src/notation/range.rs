//! Reading one word as a range. `A..B` includes both ends, and a number alone is a range of one.

use std::ops::{Bound, RangeInclusive};

use castout_core::Integer;

use crate::word::{self, Fault, fault, read_suffix};

/// Reads a range of any integers.
pub fn signed(word: &str) -> Result<RangeInclusive<Integer>, Fault> {
    with_ends(word, word::parse)
}

/// Reads a range from 0 up.
pub fn unsigned(word: &str) -> Result<RangeInclusive<Integer>, Fault> {
    with_ends(word, |end| word::at_least(end, 0))
}

/// Reads a range from 0 to `most`.
pub fn up_to(word: &str, most: u64) -> Result<RangeInclusive<u64>, Fault> {
    with_ends(word, |end| Ok(word::bounded(end, 0..=most.into())? as u64))
}

/// Reads a range from 0 up, which has no end if it is written `A..`.
pub fn open_ended(word: &str) -> Result<(Bound<Integer>, Bound<Integer>), Fault> {
    if let Some((first, "")) = word.split_once("..") {
        return Ok((Bound::Included(word::at_least(first, 0)?), Bound::Unbounded));
    }
    let (first, last) = unsigned(word)?.into_inner();
    Ok((Bound::Included(first), Bound::Included(last)))
}

/// Reads the lengths of a sequence: a range from 0 to 2^64 − 1, or `any`.
pub fn lengths(word: &str) -> Result<(Bound<u64>, Bound<u64>), Fault> {
    if word == "any" {
        return Ok((Bound::Unbounded, Bound::Unbounded));
    }
    if word.starts_with(char::is_alphabetic) {
        return Err(fault(word, "expected a number, a range A..B or `any`"));
    }
    let (least, most) = up_to(word, u64::MAX)?.into_inner();
    Ok((Bound::Included(least), Bound::Included(most)))
}

/// Reads a range whose ends `read_end` reads.
pub fn with_ends<T: Ord>(
    word: &str,
    read_end: impl Fn(&str) -> Result<T, Fault>,
) -> Result<RangeInclusive<T>, Fault> {
    let (first, last) = word.split_once("..").unwrap_or((word, word));
    let (first, last) = (read_end(first)?, read_suffix(word, last, &read_end)?);
    if first > last {
        return Err(fault(word, castout_core::Error::EmptyRange));
    }
    Ok(first..=last)
}
