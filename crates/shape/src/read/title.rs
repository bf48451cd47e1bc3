//! Tells a title above the data from mistyped data.

use super::brackets;
use super::number::sign_and_digits;
use super::scanner::{Brackets, Scanner};
use crate::text::{Error, Note, excerpt};

const MAX_LINES: usize = 10;
const MAX_BYTES: usize = 1000;

/// What a spreadsheet saves for a formula that failed, in English and Romanian.
const FAILED_FORMULAS: [&str; 12] = [
    "#CALC!",
    "#DIV/0!",
    "#ERROR!",
    "#N/A",
    "#NAME?",
    "#NULL!",
    "#NUM!",
    "#NUME?",
    "#REF!",
    "#SPILL!",
    "#VALOARE!",
    "#VALUE!",
];

/// What programs write in place of a number, in any case.
const MISSING_VALUES: [&str; 9] = [
    "<na>", "inf", "infinity", "n/a", "na", "nan", "nil", "none", "null",
];

impl Scanner<'_> {
    /// Passes the titles of a text of numbers. A title keeps its brackets and quotes.
    pub(super) fn start_numbers(&mut self, is_title: fn(&str) -> bool) -> Result<Vec<Note>, Error> {
        let notes = self.skip_titles(is_title)?;
        self.brackets = Some(Brackets::default());
        Ok(notes)
    }

    /// Passes the lines at the top for which `is_title` holds, with a note for each.
    pub(super) fn skip_titles(&mut self, is_title: fn(&str) -> bool) -> Result<Vec<Note>, Error> {
        let mut notes = Vec::new();
        while notes.len() < MAX_LINES && self.find_word()? {
            // Data is not looked at past its first byte.
            if self
                .window
                .byte(self.at.offset)?
                .is_some_and(|byte| byte.is_ascii_digit())
            {
                break;
            }
            let line = self.at.line;
            let Some(text) = self.rest_of_line(MAX_BYTES)? else {
                break;
            };
            if text.contains(&0) || !is_title(&String::from_utf8_lossy(text)) {
                break;
            }
            let message = format!("skipped the title `{}`", excerpt(text.trim_ascii_end()));
            let bytes = text.len();
            notes.push(Note::new(line, message));
            self.skip(bytes);
        }
        Ok(notes)
    }
}

/// Whether a line above numbers is certainly a title, and not mistyped data.
pub(super) fn is_title_of_numbers(line: &str) -> bool {
    if line.contains(char::is_numeric) {
        return looks_like_prose(line);
    }
    let is_mistyped_number = |word: &str| {
        word.chars().all(|letter| "OoIl".contains(letter))
            || ["nan", "inf"].contains(&word.to_lowercase().as_str())
    };
    !words(line).next().is_some_and(is_mistyped_number) && !brackets::only_opens(line)
}

/// The same test for a list. It is stricter, since no count would reveal that a row of missing
/// values was skipped.
pub(super) fn is_title_of_list(line: &str) -> bool {
    let cells = line
        .split(is_separator)
        .map(|cell| cell.trim_matches(['"', '\'', '[', ']']));
    let mut others = cells
        .filter(|cell| !cell.is_empty() && sign_and_digits(cell.as_bytes()).is_none())
        .peekable();
    let has_only_missing = others.peek().is_some() && others.all(is_missing);
    is_title_of_numbers(line) && !has_only_missing && line.trim_end() != "\"\""
}

/// Whether a line above steps or stages is certainly a title, and neither data nor a comment.
pub(super) fn is_title_of_steps(line: &str) -> bool {
    let lacks_count =
        line.split(is_separator).next().is_some_and(is_missing) && line.contains(char::is_numeric);
    !line.starts_with('#') && looks_like_prose(line) && !lacks_count
}

fn is_missing(cell: &str) -> bool {
    is_failed_formula(cell) || MISSING_VALUES.contains(&cell.to_lowercase().as_str())
}

/// Whether a cell is a spreadsheet's error, such as `#N/A` or LibreOffice's `Err:502`.
pub(super) fn is_failed_formula(cell: &str) -> bool {
    let code = cell.strip_prefix("Err:");
    FAILED_FORMULAS.contains(&cell) || code.is_some_and(|code| code.parse::<u16>().is_ok())
}

/// Whether a line starts with a real word, and has no two numbers in a row.
fn looks_like_prose(line: &str) -> bool {
    let words: Vec<&str> = words(line).collect();
    let is_number = |word: &&str| word.chars().all(char::is_numeric);
    words
        .first()
        .is_some_and(|word| word.chars().take_while(|c| c.is_alphabetic()).count() >= 3)
        && !words.windows(2).any(|pair| pair.iter().all(is_number))
}

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// The words of a line, without the punctuation around them.
fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator)
        .map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()))
        .filter(|word| !word.is_empty())
}
