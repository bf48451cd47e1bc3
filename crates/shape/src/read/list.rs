//! Plain lists of integers, which declare no count.

use std::io::{self, Read};
use std::ops::RangeInclusive;

use super::clean::Run;
use super::gaps::Gaps;
use super::number::sign_and_digits;
use super::scanner::Scanner;
use super::source::BATCH;
use super::title;
use crate::text::{Error, Noted};

/// Reads from 1 to `limit` integers, each from `least` to 2^64 − 1, in linear time.
///
/// ```
/// # use castout_shape::internal as read;
/// assert_eq!(read::unsigned("5, 3;\r\n+007".as_bytes(), 0, 100)?.value, [5, 3, 7]);
/// assert!(read::unsigned("5 0".as_bytes(), 1, 100).is_err());
/// assert!(read::unsigned("12,345".as_bytes(), 0, 100).is_err());
/// # Ok::<(), castout_shape::Error>(())
/// ```
pub fn unsigned(text: impl Read, least: u64, limit: usize) -> Result<Noted<Vec<u64>>, Error> {
    integers(Scanner::for_numbers(text), least.into(), limit, |value| {
        value as u64
    })
}

/// Reads from 1 to `limit` integers, each from −2^63 to 2^64 − 1, in linear time.
///
/// ```
/// # use castout_shape::internal as read;
/// assert_eq!(read::signed("1 -2".as_bytes(), 100)?.value, [1, -2]);
/// # Ok::<(), castout_shape::Error>(())
/// ```
pub fn signed(text: impl Read, limit: usize) -> Result<Noted<Vec<i128>>, Error> {
    integers(
        Scanner::for_numbers(text),
        i64::MIN.into(),
        limit,
        |value| value,
    )
}

/// Reads from 1 to `limit` integers of up to 16 MiB each, and keeps what `convert` makes of them.
///
/// `convert` gets ASCII digits, after a `-` if there was one. What it refuses becomes an error at
/// that number.
///
/// ```
/// # use castout_shape::internal as read;
/// let text = "+12 123456789012345678901234567890".as_bytes();
/// let lengths = read::decimals(text, 100, |digits| Ok(digits.len()))?;
/// assert_eq!(lengths.value, [2, 30]);
/// # Ok::<(), castout_shape::Error>(())
/// ```
pub fn decimals<T>(
    text: impl Read,
    limit: usize,
    mut convert: impl FnMut(&str) -> Result<T, String>,
) -> Result<Noted<Vec<T>>, Error> {
    list(Scanner::for_numbers(text), limit, |scanner, items| {
        let word = scanner.word_bytes();
        let Some(word) = sign_and_digits(word).and(str::from_utf8(word).ok()) else {
            return Err(scanner.not_a_number("a number"));
        };
        let item = convert(word.trim_start_matches('+'));
        append(
            items,
            [item.map_err(|problem| Error::new(scanner.place_of_word(), problem))?].into_iter(),
        )
    })
}

pub(super) fn integers<T>(
    scanner: Scanner,
    least: i128,
    limit: usize,
    narrow: impl Fn(i128) -> T,
) -> Result<Noted<Vec<T>>, Error> {
    let clean: RangeInclusive<u64> = u64::try_from(least).unwrap_or(0)..=u64::MAX;
    let mut batch = [0; BATCH];
    list(scanner, limit, |scanner, items| {
        let value = scanner.number(least..=u64::MAX.into(), || "a number".to_owned())?;
        append(items, [narrow(value)].into_iter())?;
        let room = &mut batch[..(limit - items.len()).min(BATCH)];
        let taken = scanner.take_run(Run::List, &clean, room);
        let run = room[..taken].iter().map(|&value| narrow(value.into()));
        append(items, run)
    })
}

/// Calls `take` after each word, which appends its item and any more that it can.
fn list<T>(
    mut scanner: Scanner,
    limit: usize,
    mut take: impl FnMut(&mut Scanner, &mut Vec<T>) -> Result<(), Error>,
) -> Result<Noted<Vec<T>>, Error> {
    let mut notes = scanner.start_numbers(title::is_title_of_list)?;
    let mut gaps = Gaps::default();
    let mut items = Vec::new();
    while scanner.find_word()? {
        gaps.check(&mut scanner)?;
        scanner.take_word()?;
        if items.len() == limit {
            let problem = format!("the list is past the limit of {limit} numbers");
            return Err(Error::new(scanner.place_of_word(), problem).past_limit());
        }
        take(&mut scanner, &mut items)?;
    }
    if items.is_empty() {
        return Err(Error::new(
            scanner.place_after_word(),
            "the input has no numbers",
        ));
    }
    notes.extend(gaps.into_notes());
    scanner
        .ambiguous_comma()
        .map_or(Ok(Noted::new(items, notes)), Err)
}

/// Extends `items`, or fails where that would abort.
fn append<T>(items: &mut Vec<T>, more: impl ExactSizeIterator<Item = T>) -> Result<(), Error> {
    items.try_reserve(more.len()).map_err(io::Error::from)?;
    items.extend(more);
    Ok(())
}
