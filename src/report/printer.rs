//! Writing the lines and tables of a report in the chosen language.

use std::io::{self, Write};

use anstream::AutoStream;
use castout_judge::messages::{Message, grade};
use castout_tasks::Locale;
use unicode_width::UnicodeWidthStr;

use crate::error::Result;
use crate::io::output;
use crate::locale::in_locale;

/// Prints what `write` gives. Escape codes are removed unless the output shows colours.
pub fn print(locale: Locale, write: impl FnOnce(&mut Printer) -> io::Result<()>) -> Result {
    let mut text = match output::shows_colours() {
        true => AutoStream::always_ansi(Vec::new()),
        false => AutoStream::never(Vec::new()),
    };
    output::print(|stdout| {
        let out = &mut text;
        write(&mut Printer { out, locale })?;
        stdout.write_all(&text.into_inner())
    })
}

/// The first `most` of `names` between commas, and how many more there are. `None` for no names.
pub fn some_of(names: impl Iterator<Item = impl Into<Message>>, most: usize) -> Option<Message> {
    let mut names: Vec<_> = names.map(Into::into).collect();
    if names.len() > most {
        let more = names.split_off(most).len();
        names.push(grade::and_more(more));
    }
    (!names.is_empty()).then(|| Message::join(names, ", "))
}

pub struct Printer<'a> {
    out: &'a mut dyn Write,
    locale: Locale,
}

impl Printer<'_> {
    pub fn text(&self, message: impl Into<Message>) -> String {
        in_locale(message.into(), self.locale)
    }

    pub fn line(&mut self, message: impl Into<Message>) -> io::Result<()> {
        writeln!(self.out, "{}", self.text(message))
    }

    /// Writes a table whose first column is aligned to the left and the others to the right. The
    /// last column is not padded.
    pub fn table(&mut self, rows: impl Iterator<Item = Vec<Message>>) -> io::Result<()> {
        let texts = |row: Vec<Message>| row.into_iter().map(|cell| self.text(cell)).collect();
        let rows: Vec<Vec<String>> = rows.map(texts).collect();
        let columns = rows.first().map_or(0, |header| header.len() - 1);
        let width = |column: usize| rows.iter().map(|row| row[column].width()).max();
        let widths: Vec<_> = (0..columns).filter_map(width).collect();
        for row in &rows {
            let mut line = String::new();
            for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
                let padding = " ".repeat(width - cell.width());
                line += &match column {
                    0 => format!("{cell}{padding}  "),
                    _ => format!("{padding}{cell}  "),
                };
            }
            self.line((line + &row[columns]).trim_end())?;
        }
        Ok(())
    }
}
