//! Separators in a list that may have been meant otherwise, such as a decimal comma. A list
//! declares no count that would expose the mistake, so it gets a note or an error here.

use super::groups::is_padded;
use super::scanner::{Position, Scanner};
use crate::text::{Error, Note, last_line};

/// The spaces that group thousands: no-break, also as a code page saves it, figure, thin, hair and
/// narrow no-break.
const GROUPING_SPACES: [&[u8]; 6] = [
    "\u{a0}".as_bytes(),
    b"\xa0",
    "\u{2007}".as_bytes(),
    "\u{2009}".as_bytes(),
    "\u{200a}".as_bytes(),
    "\u{202f}".as_bytes(),
];

/// One kind of separator that may have been meant as something else.
#[derive(Default)]
struct Ambiguity {
    /// The note for the first of the kind.
    note: Option<Note>,
    /// Whether another one of this kind can only be a separator, which resolves them all.
    settled: bool,
}

/// What the gaps between the numbers of a list have shown so far.
#[derive(Default)]
pub(super) struct Gaps {
    comma: Ambiguity,
    grouping_space: Ambiguity,
    space: Ambiguity,
    empty_cell: Option<Note>,
}

impl Gaps {
    /// Looks at the gap before the word that was found. The last word taken is a number.
    pub fn check(&mut self, scanner: &mut Scanner) -> Result<(), Error> {
        let gap = scanner
            .window
            .bytes(scanner.word_span().end..scanner.at.offset);
        match gap {
            _ if scanner.starts_line() => self.check_cells(scanner),
            b"," => self.check_comma(scanner),
            b" " => self.check_space(scanner),
            _ => match GROUPING_SPACES.iter().find(|&&space| space == gap) {
                Some(space) => self.check_grouping_space(scanner, space),
                None => self.check_cells(scanner),
            },
        }
    }

    pub fn into_notes(self) -> impl Iterator<Item = Note> {
        let ambiguities = [self.comma, self.grouping_space, self.space];
        let open = ambiguities
            .into_iter()
            .filter(|ambiguity| !ambiguity.settled);
        let mut notes = Vec::from_iter(
            open.filter_map(|ambiguity| ambiguity.note)
                .chain(self.empty_cell),
        );
        notes.sort_by_key(|note| note.line);
        notes.into_iter()
    }

    fn check_comma(&mut self, scanner: &mut Scanner) -> Result<(), Error> {
        let sides = Sides::of(scanner)?;
        sides.refuse_padding(scanner, b",")?;
        if self.comma.settled {
            return Ok(());
        }
        // A number has one decimal comma at most.
        let word = scanner.word.offset;
        let before = scanner.window.bytes(word.saturating_sub(2)..word);
        let is_decimal = sides.right > 0
            && !matches!(before, [b'0'..=b'9', b','])
            && (scanner.group_after(scanner.at.offset + sides.right, b",")?).is_empty();
        let could_be_mark =
            (is_decimal || sides.are_thousands()) && scanner.closing_bracket().is_none();
        self.comma.record(could_be_mark, scanner, b",")
    }

    fn check_grouping_space(&mut self, scanner: &mut Scanner, space: &[u8]) -> Result<(), Error> {
        let sides = Sides::of(scanner)?;
        sides.refuse_padding(scanner, space)?;
        self.grouping_space
            .record(sides.are_thousands(), scanner, space)
    }

    /// A plain space is ambiguous only before a leading zero, as in `1 000`, and no later space
    /// resolves that.
    fn check_space(&mut self, scanner: &mut Scanner) -> Result<(), Error> {
        let sides = Sides::of(scanner)?;
        if sides.are_thousands() && sides.only_right_is_padded {
            self.space.record(true, scanner, b" ")?;
        }
        Ok(())
    }

    /// An empty cell shifts every later number. One that starts a row may be only a margin, and
    /// tabs may only line up columns.
    fn check_cells(&mut self, scanner: &mut Scanner) -> Result<(), Error> {
        let gap = last_line(
            scanner
                .window
                .bytes(scanner.word_span().end..scanner.at.offset),
        );
        let mut delimiters = (0..gap.len()).filter(|&index| matches!(gap[index], b',' | b';'));
        let message = match (delimiters.next(), delimiters.next()) {
            (Some(_), _) if scanner.starts_line() => {
                "skipped an empty cell at the start of the line"
            }
            (Some(_), Some(second)) => {
                let rest = &gap[second..];
                let at = Position {
                    offset: scanner.at.offset - rest.len(),
                    column: scanner.at.column
                        - String::from_utf8_lossy(rest).chars().count() as u64,
                    ..scanner.at
                };
                let error = scanner.error_at(at, 0, "expected a number, found an empty cell");
                return Err(error.with_help("write 0 in the cell, or remove it"));
            }
            (None, _) if !scanner.starts_line() && gap.windows(2).any(|pair| pair == b"\t\t") => {
                "read two tabs in a row as one separator, not as an empty cell"
            }
            _ => return Ok(()),
        };
        self.empty_cell
            .get_or_insert_with(|| Note::new(scanner.at.line, message.to_owned()));
        Ok(())
    }
}

impl Ambiguity {
    fn record(
        &mut self,
        could_be_mark: bool,
        scanner: &mut Scanner,
        mark: &[u8],
    ) -> Result<(), Error> {
        self.settled |= !could_be_mark;
        if !self.settled && self.note.is_none() {
            let groups = scanner.groups(mark)?;
            let (spelling, numbers) = (groups.spelling(), groups.apart(" and "));
            self.note = Some(Note::new(
                scanner.at.line,
                format!("read `{spelling}` as {numbers}, not as one number"),
            ));
        }
        Ok(())
    }
}

/// How many digits stand on each side of a gap.
struct Sides {
    left: usize,
    right: usize,
    only_right_is_padded: bool,
}

impl Sides {
    fn of(scanner: &mut Scanner) -> Result<Self, Error> {
        let left = scanner.word_digits();
        let (left, left_is_padded) = (left.len(), is_padded(left));
        let right = scanner.digits_at(scanner.at.offset)?;
        Ok(Self {
            left,
            right: right.len(),
            only_right_is_padded: is_padded(right) && !left_is_padded,
        })
    }

    fn are_thousands(&self) -> bool {
        self.left <= 3 && self.right == 3
    }

    /// Refuses `4,00`, but not `04,05`, where every number has one width.
    fn refuse_padding(&self, scanner: &mut Scanner, mark: &[u8]) -> Result<(), Error> {
        if self.only_right_is_padded {
            return Err(scanner.groups(mark)?.into_error(scanner));
        }
        Ok(())
    }
}
