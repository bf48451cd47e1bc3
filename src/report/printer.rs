//! Writing the lines and tables of a report in the chosen language.

use std::io::{self, Write};

use castout_judge::messages::Message;
use castout_tasks::Locale;
use unicode_width::UnicodeWidthStr;

use crate::locale::in_locale;

pub struct Printer<'a> {
    out: &'a mut dyn Write,
    locale: Locale,
}

impl<'a> Printer<'a> {
    pub fn new(out: &'a mut dyn Write, locale: Locale) -> Self {
        Self { out, locale }
    }

    pub fn text(&self, message: impl Into<Message>) -> String {
        in_locale(message.into(), self.locale)
    }

    pub fn line(&mut self, message: impl Into<Message>) -> io::Result<()> {
        writeln!(self.out, "{}", self.text(message))
    }

    /// Writes a table whose first column is aligned to the left and the others to the right. The
    /// last column is not padded.
    pub fn table(&mut self, rows: Vec<Vec<Message>>) -> io::Result<()> {
        let texts = |row: Vec<Message>| row.into_iter().map(|cell| self.text(cell)).collect();
        let rows: Vec<Vec<String>> = rows.into_iter().map(texts).collect();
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
