//! A table as CSV, which is always in English.

use std::io::{self, Write};

use castout_tasks::printable;

use super::workbook::{Cell, Sheet};

pub fn write(out: &mut dyn Write, sheet: Sheet) -> io::Result<()> {
    let written = |cell| match cell {
        Cell::Empty => String::new(),
        Cell::Number(number) => number.to_string(),
        Cell::Text(words) | Cell::NoNumber(words) => text(&words.en),
    };
    for row in sheet.into_rows() {
        let cells: Vec<_> = row.into_iter().map(written).collect();
        writeln!(out, "{}", cells.join(","))?;
    }
    Ok(())
}

/// A cell that no spreadsheet takes for a formula, even one that splits rows at semicolons.
fn text(value: &str) -> String {
    let escape_formula = |part: &str| {
        let start = part.trim_start_matches([' ', '"']);
        match start.starts_with(['=', '+', '-', '@']) {
            true => format!("'{part}"),
            false => part.to_owned(),
        }
    };
    let parts: Vec<_> = printable(value).split(';').map(escape_formula).collect();
    let cell = parts.join(";");
    if cell.contains([',', ';', '"']) {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        for (value, cell) in [
            ("Ștefan-2.cpp", "Ștefan-2.cpp"),
            ("=1+1", "'=1+1"),
            (" @a", "' @a"),
            ("-a", "'-a"),
            ("\t+a\r\n", r"\t+a\r\n"),
            ("a,\"b\"", r#""a,""b""""#),
            ("a;=1", r#""a;'=1""#),
        ] {
            assert_eq!(text(value), cell);
        }
    }
}
