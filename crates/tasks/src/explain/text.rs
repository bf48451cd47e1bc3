//! An explanation for a terminal.

use std::fmt::{self, Display, Formatter};

use super::page::{Block, Page};

const COLUMNS: usize = 80;

impl Display for Page {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut gap = "";
        for block in &self.blocks {
            let lines = match block {
                Block::Heading(text) => vec![text.clone(), "-".repeat(width(text))],
                Block::Paragraph(text) => wrapped(text),
                Block::Working(lines) => lines.iter().map(|line| format!("  {line}")).collect(),
                Block::Table(rows) => aligned(rows),
                Block::Answer(answer) => vec![answer.clone()],
                Block::Figure(_) => continue,
            };
            writeln!(f, "{gap}{}", lines.join("\n"))?;
            gap = if matches!(block, Block::Heading(_)) {
                ""
            } else {
                "\n"
            };
        }
        Ok(())
    }
}

/// Every character of an explanation takes one column.
fn width(text: &str) -> usize {
    text.chars().count()
}

fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if width(line) + width(word) < COLUMNS => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let widest = |column: usize| rows.iter().map(|row| width(&row[column])).max();
    let line = |row: &Vec<String>| {
        let padded = |(column, cell)| format!("  {cell:0$}", widest(column).unwrap_or(0));
        let line: String = row.iter().enumerate().map(padded).collect();
        line.trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}
