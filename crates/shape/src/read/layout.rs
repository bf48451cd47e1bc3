//! Errors for a file whose lines do not hold what the statement puts on them.

use super::number::sign_and_digits;
use super::scanner::Scanner;
use crate::input::{Input, Slot};
use crate::model::{Expr, Form, LevelId, Part, Path};
use crate::text::{Error, Place, listed};

/// The first line with too few or too many values. It is an error only if the file has exactly as
/// many lines as the statement lays out. Otherwise line breaks count as plain separators.
pub(super) struct LineMismatch {
    place: Place,
    /// The last word that the line rightly holds.
    last: Slot,
    words: u64,
    /// Whether the line goes on with something that can be no value.
    stray: bool,
}

impl LineMismatch {
    /// The line of the last word taken ends too soon.
    pub fn short(scanner: &mut Scanner, last: Slot) -> Self {
        Self {
            place: scanner.place_after_word(),
            last,
            words: scanner.words_on_line,
            stray: false,
        }
    }

    /// The last word taken is one too many for its line.
    pub fn long(scanner: &mut Scanner, last: Slot, has_strings: bool) -> Self {
        let stray = !has_strings && sign_and_digits(scanner.word_bytes()).is_none();
        Self {
            place: scanner.place_of_word(),
            last,
            words: scanner.words_on_line,
            stray,
        }
    }

    /// Keeps count of the line's words, as more are taken.
    pub fn update(&mut self, scanner: &Scanner) {
        if scanner.word.line == self.place.line {
            self.words = scanner.words_on_line;
        }
    }

    pub fn into_error(self, input: &Input) -> Error {
        let (line, last, has) = (self.place.line, &self.last, values(self.words.into()));
        let (tag, parts) = line_of(input, last);
        let is_counted =
            |list: LevelId| matches!(input.shape.levels[list].count, Expr::Variable(_));
        let problem = match parts {
            _ if self.stray => format!(
                "line {line} should end after {}, but `{}` follows",
                input.name(last),
                self.place.focus
            ),
            &[Part::Level(list)] if tag.is_none() && is_counted(list) => {
                let reason = input.count_reason(list, &last.path).unwrap_or_default();
                format!("{reason}, but line {line} has {has}")
            }
            _ => {
                let names = parts.iter().filter_map(|&part| name(input, part, last));
                let names =
                    Vec::from_iter(tag.map(|tag| format!("`{tag}`")).into_iter().chain(names));
                let is_one_word = names.len() == 1 && !matches!(parts, [Part::Level(_)]);
                let only = if is_one_word { "only " } else { "" };
                let names = listed(&names, "and");
                format!("line {line} should hold {only}{names}, but has {has}")
            }
        };
        Error::new(self.place, input.in_case(last.level, &last.path, problem))
    }
}

/// How many lines the statement lays out for a level, if the values read so far settle that.
pub(super) fn line_count(input: &Input, id: LevelId, path: &mut Path) -> Option<u64> {
    let level = &input.shape.levels[id];
    let rows = u64::try_from(input.evaluate(&level.count, path).ok()?).ok()?;
    if level.form == Form::Rows {
        return Some(rows);
    }
    let tables = input
        .table(id, path)
        .and_then(|table| table.children.first());
    let begun = tables.map_or(0, Vec::len) as u64;
    // The first row that has not begun stands for all the rest.
    (0..rows.min(begun + 1)).try_fold(0u64, |sum, row| {
        path[level.depth] = row as usize;
        let lines = (level.kinds[0].parts.iter()).try_fold(0u64, |sum, &part| match part {
            Part::Level(child) if input.shape.ends_line(part) => {
                sum.checked_add(line_count(input, child, path)?)
            }
            _ => sum.checked_add((part == Part::LineEnd).into()),
        })?;
        sum.checked_add(lines.checked_mul(if row == begun { rows - row } else { 1 })?)
    })
}

/// The tag and the parts of the line that holds a word.
fn line_of<'a>(input: &'a Input, slot: &Slot) -> (Option<&'a String>, &'a [Part]) {
    let shape = &input.shape;
    let (id, part) = match &shape.levels[slot.level] {
        list if list.form == Form::List => (list.parent, Some(Part::Level(slot.level))),
        _ => (slot.level, slot.variable.map(Part::Value)),
    };
    let (level, table) = (&shape.levels[id], input.table(id, &slot.path));
    let kind = &level.kinds[table.map_or(0, |table| table.kind(slot.path[level.depth]))];
    let line = (kind.parts.split(|&part| shape.ends_line(part)))
        .find(|line| part.is_none_or(|part| line.contains(&part)));
    (kind.tag.as_ref(), line.unwrap_or_default())
}

/// What a part of the line of `slot` is called.
fn name(input: &Input, part: Part, slot: &Slot) -> Option<String> {
    match part {
        Part::Value(id) => Some(input.name(&Slot {
            variable: Some(id),
            ..*slot
        })),
        Part::Level(id) if input.shape.levels[id].form == Form::List => {
            let list = &input.shape.levels[id];
            let name = input.shape.variables[list.variables[0]]
                .name
                .trim_matches('|');
            // If the short line lacks the list's count, the count was read from the next line and
            // must not be quoted.
            let is_known = slot.level == id || input.count_reason(id, &slot.path).is_none();
            Some(match input.evaluate(&list.count, &slot.path) {
                Ok(count) if is_known => format!("{} of {name}", values(count)),
                _ => format!("the list {name}"),
            })
        }
        _ => None,
    }
}

fn values(count: i128) -> String {
    format!("{count} value{}", if count == 1 { "" } else { "s" })
}
