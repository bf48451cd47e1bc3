//! Groups of digits with a mark between them, such as `4,00` or `1 000`.

use super::scanner::{Position, Scanner};
use crate::text::{Error, excerpt};

/// The most thousands groups to quote on each side of a mark.
const GROUPS: usize = 6;

/// The most digits of a group to look at, which is more than a message shows.
const MAX_DIGITS: usize = 40;

/// Whether digits have a leading zero.
pub(super) fn is_padded(digits: &[u8]) -> bool {
    matches!(digits, [b'0', b'0'..=b'9', ..])
}

/// Two or more groups that may have been meant as one number.
pub(super) struct Groups {
    start: Position,
    end: usize,
    groups: Vec<String>,
    /// The mark as a message shows it.
    mark: &'static str,
}

impl Groups {
    pub fn spelling(&self) -> String {
        excerpt(self.groups.join(self.mark).as_bytes())
    }

    /// The numbers that the groups are when they are read apart.
    pub fn apart(&self, separator: &str) -> String {
        let unpadded = self.groups.iter().map(|group| {
            let zeros = group[..group.len() - 1].bytes().take_while(|&b| b == b'0');
            &group[zeros.count()..]
        });
        excerpt(Vec::from_iter(unpadded).join(separator).as_bytes())
    }

    /// The whole number that they spell, with thousands marks or a fraction of zeros.
    fn together(&self) -> Option<String> {
        let (first, others) = self.groups.split_first()?;
        let leads = first.trim_start_matches(['+', '-']).len() <= 3;
        let digits = match others {
            _ if leads && others.iter().all(|group| group.len() == 3) => self.groups.concat(),
            [zeros] if self.mark == "," && zeros.bytes().all(|b| b == b'0') => first.clone(),
            _ => return None,
        };
        Some(excerpt(digits.as_bytes()))
    }

    pub fn into_error(self, scanner: &mut Scanner) -> Error {
        let problem = format!("`{}` could be one number or several", self.spelling());
        let one = self.together();
        let one = one.map_or_else(|| "a whole number".to_owned(), |one| format!("`{one}`"));
        let help = format!(
            "write {one} for one number, or `{}` for several",
            self.apart(" ")
        );
        scanner
            .error_at(self.start, self.end - self.start.offset, problem)
            .with_help(help)
    }
}

impl Scanner<'_> {
    /// The first digits at `offset`.
    pub(super) fn digits_at(&mut self, offset: usize) -> Result<&[u8], Error> {
        let mut end = offset;
        while end - offset < MAX_DIGITS
            && self.window.byte(end)?.is_some_and(|b| b.is_ascii_digit())
        {
            end += 1;
        }
        Ok(self.window.bytes(offset..end))
    }

    /// The digits after `mark`, if that stands at `offset`.
    pub(super) fn group_after(&mut self, offset: usize, mark: &[u8]) -> Result<&[u8], Error> {
        for (at, &byte) in (offset..).zip(mark) {
            if self.window.byte(at)? != Some(byte) {
                return Ok(&[]);
            }
        }
        self.digits_at(offset + mark.len())
    }

    /// The last word taken, the digits after the `mark` that follows it, and any thousands groups
    /// on either side. A mark is one character.
    pub(super) fn groups(&mut self, mark: &[u8]) -> Result<Groups, Error> {
        let text = |digits: &[u8]| String::from_utf8_lossy(digits).into_owned();
        let (mut start, mut end) = (self.word, self.word_span().end);
        let mut groups = vec![text(self.word_bytes())];
        while groups.len() <= GROUPS {
            let group = self.group_after(end, mark)?;
            if groups.len() > 1 && group.len() != 3 {
                break;
            }
            end += mark.len() + group.len();
            groups.push(text(group));
        }
        for _ in 0..GROUPS {
            let reach = start.offset.saturating_sub(mark.len() + 4);
            let before = self.window.bytes(reach..start.offset);
            let before = before.strip_suffix(mark).unwrap_or_default();
            let group = before.rsplit(|byte| !byte.is_ascii_digit()).next();
            let group = group.filter(|group| (1..=3).contains(&group.len()));
            let Some(group) = group.filter(|_| groups[0].len() == 3) else {
                break;
            };
            start.offset -= group.len() + mark.len();
            start.column -= group.len() as u64 + 1;
            groups.insert(0, text(group));
        }
        let mark = if mark == b"," { "," } else { " " };
        Ok(Groups {
            start,
            end,
            groups,
            mark,
        })
    }
}
