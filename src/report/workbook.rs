//! Tables as an Excel workbook.

use std::io::{self, Write};

use castout_judge::messages::Message;
use castout_tasks::{Locale, printable};
use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, Workbook, Worksheet, XlsxError};
use unicode_width::UnicodeWidthStr;

use crate::locale::in_locale;

/// Widths are in characters. Longer text is not wrapped, as LibreOffice draws that over the next row.
const WIDEST: usize = 100;
/// A wider sheet is printed in landscape.
const PAGE_WIDTH: usize = 60;
/// Room for the header's bold type and its filter's button.
const MARGIN: usize = 4;
/// Far below the 32,767 characters that Excel allows a cell.
const LONGEST_TEXT: usize = 1000;
const A4: u8 = 9;

pub struct Sheet {
    pub name: Message,
    pub header: Vec<Message>,
    pub rows: Vec<Vec<Cell>>,
}

/// The text of a cell is escaped when it is written.
pub enum Cell {
    Empty,
    Number(f64),
    Text(Message),
    /// A text in a column of numbers, which says why the number is missing.
    NoNumber(Message),
}

impl Sheet {
    /// All its rows, the header first.
    pub fn into_rows(self) -> impl Iterator<Item = Vec<Cell>> {
        let header = self.header.into_iter().map(Cell::Text).collect();
        [header].into_iter().chain(self.rows)
    }
}

impl Cell {
    pub fn text(text: impl Into<Message>) -> Self {
        Self::Text(text.into())
    }
}

impl From<Option<f64>> for Cell {
    fn from(number: Option<f64>) -> Self {
        number.map_or(Self::Empty, Self::Number)
    }
}

impl From<Option<Message>> for Cell {
    fn from(text: Option<Message>) -> Self {
        text.map_or(Self::Empty, Self::Text)
    }
}

pub fn write(out: &mut dyn Write, sheets: Vec<Sheet>, locale: Locale) -> io::Result<()> {
    let mut workbook = Workbook::new();
    let bytes = (sheets.into_iter())
        .try_for_each(|sheet| fill(workbook.add_worksheet(), sheet, locale))
        .and_then(|()| workbook.save_to_buffer());
    out.write_all(&bytes.map_err(io::Error::other)?)
}

fn fill(worksheet: &mut Worksheet, sheet: Sheet, locale: Locale) -> Result<(), XlsxError> {
    let plain = Format::new();
    let number = plain.clone().set_align(FormatAlign::Center);
    let absence = number.clone().set_italic().set_font_color(0x9C_57_00);
    let heading = (Format::new().set_bold().set_background_color(0xDD_E6_F0))
        .set_border_bottom(FormatBorder::Thin);
    let shown = |text| {
        let text = printable(&in_locale(text, locale));
        text.chars().take(LONGEST_TEXT).collect::<String>()
    };

    let mut widths = vec![0; sheet.header.len()];
    let mut has_numbers = vec![false; sheet.header.len()];
    let last_row = sheet.rows.len() as u32;
    for (row, cells) in (1..).zip(sheet.rows) {
        for (index, cell) in cells.into_iter().enumerate() {
            has_numbers[index] |= matches!(cell, Cell::Number(_) | Cell::NoNumber(_));
            let (text, format) = match cell {
                Cell::Empty => continue,
                Cell::Number(value) => {
                    worksheet.write_number_with_format(row, index as u16, value, &number)?;
                    widths[index] = widths[index].max(value.to_string().len());
                    continue;
                }
                Cell::Text(text) => (shown(text), &plain),
                Cell::NoNumber(text) => (shown(text), &absence),
            };
            widths[index] = widths[index].max(text.width());
            worksheet.write_string_with_format(row, index as u16, text, format)?;
        }
    }
    for (index, title) in sheet.header.into_iter().enumerate() {
        let title = shown(title);
        let (format, room) = match has_numbers[index] {
            true => (heading.clone().set_align(FormatAlign::Center), MARGIN / 2),
            false => (heading.clone(), 0),
        };
        let width = widths[index].max(title.width() + room).min(WIDEST) + MARGIN;
        worksheet
            .write_string_with_format(0, index as u16, title, &format)?
            .set_column_width(index as u16, width as f64)?;
    }
    worksheet
        .set_name(in_locale(sheet.name, locale))?
        .set_freeze_panes(1, 1)?
        .autofilter(0, 0, last_row, widths.len() as u16 - 1)?
        .set_repeat_rows(0, 0)?
        .set_paper_size(A4)
        .set_print_fit_to_pages(1, 0);
    if widths.iter().sum::<usize>() > PAGE_WIDTH {
        worksheet.set_landscape();
    }
    Ok(())
}
