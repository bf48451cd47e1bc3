//! Wrapped text, for a terminal or a plain file.

use super::inline::{Span, formula, spans};
use super::{Block, Document};

/// The narrowest page that the tables fit.
const MIN_WIDTH: usize = 40;
const INDENT: &str = "  ";
const GAP: &str = "   ";

/// Stands for a space in a formula or in code, where a line breaks only if it must.
const TIE: char = '\u{a0}';

/// A character, one column wide in both languages, and whether it is bold.
type Glyph = (char, bool);
type Line = Vec<Glyph>;

impl Document {
    /// Plain text in lines of at most `width` characters. A width below 40 counts as 40.
    pub fn text(&self, width: usize) -> String {
        self.written(width, ["", ""])
    }

    /// The same as [`text`](Self::text), with a terminal's escape codes for bold type.
    pub fn ansi(&self, width: usize) -> String {
        self.written(width, ["\x1b[1m", "\x1b[0m"])
    }

    fn written(&self, width: usize, [on, off]: [&str; 2]) -> String {
        let width = width.max(MIN_WIDTH);
        let mut lines = heading(&self.title, '=', width);
        for next in &self.blocks {
            lines.push(Line::new());
            lines.extend(block(next, width));
        }
        let mut page = String::new();
        for line in lines {
            for run in line.chunk_by(|a, b| a.1 == b.1) {
                let text: String = run.iter().map(|glyph| glyph.0).collect();
                page += &if run[0].1 {
                    format!("{on}{text}{off}")
                } else {
                    text
                };
            }
            page.truncate(page.trim_end_matches(' ').len());
            page.push('\n');
        }
        page.replace(TIE, " ")
    }
}

fn block(block: &Block, width: usize) -> Vec<Line> {
    match block {
        Block::Heading(text) => heading(text, '-', width),
        Block::Paragraph(text) => wrapped(&glyphs(text, false), width),
        Block::List { numbered, items } => (1..)
            .zip(items)
            .flat_map(|(number, item)| match numbered {
                true => list_item(&format!("{INDENT}{number}. "), item, width),
                false => list_item(&format!("{INDENT}• "), item, width),
            })
            .collect(),
        Block::Table(rows) => table(rows, width),
        Block::Example {
            heading: text,
            samples,
            ..
        } => {
            let mut lines = heading(text, '-', width);
            for sample in samples {
                lines.extend([Line::new(), literal(sample.name, true)]);
                let indented = |line| literal(&format!("{INDENT}{line}"), false);
                lines.extend(sample.text.lines().map(indented));
            }
            lines
        }
    }
}

fn heading(text: &str, rule: char, width: usize) -> Vec<Line> {
    let mut lines = wrapped(&glyphs(text, true), width);
    let longest = lines.iter().map(Vec::len).max().unwrap_or(0);
    lines.push(vec![(rule, false); longest]);
    lines
}

fn list_item(marker: &str, text: &str, width: usize) -> Vec<Line> {
    let mut margin = literal(marker, false);
    let mut lines = wrapped(&glyphs(text, false), width - margin.len());
    for line in &mut lines {
        line.splice(..0, margin.iter().copied());
        margin.fill((' ', false));
    }
    lines
}

fn table(rows: &[Vec<String>], width: usize) -> Vec<Line> {
    let mut rows: Vec<Vec<Line>> = (rows.iter().enumerate())
        .map(|(index, row)| row.iter().map(|cell| glyphs(cell, index == 0)).collect())
        .collect();
    let widths = column_widths(&rows, width);
    rows.insert(
        1,
        widths
            .iter()
            .map(|&width| vec![('-', false); width])
            .collect(),
    );
    rows.iter()
        .flat_map(|row| table_row(row, &widths))
        .collect()
}

/// As wide as the cells, except that the widest columns give way until the table fits.
fn column_widths(rows: &[Vec<Line>], width: usize) -> Vec<usize> {
    let mut widths = vec![0; rows[0].len()];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.len().max(*width);
        }
    }
    let room = width - INDENT.len() - GAP.len() * (widths.len() - 1);
    while widths.iter().sum::<usize>() > room
        && let Some(widest) = widths.iter_mut().max()
    {
        *widest -= 1;
    }
    widths
}

fn table_row(cells: &[Line], widths: &[usize]) -> Vec<Line> {
    let (mut lines, mut start) = (Vec::<Line>::new(), INDENT.len());
    for (cell, &width) in cells.iter().zip(widths) {
        let parts = wrapped(cell, width);
        lines.resize(lines.len().max(parts.len()), Line::new());
        for (line, part) in lines.iter_mut().zip(parts) {
            line.resize(start, (' ', false));
            line.extend(part);
        }
        start += width + GAP.len();
    }
    lines
}

fn wrapped(mut rest: &[Glyph], width: usize) -> Vec<Line> {
    let mut lines = Vec::new();
    while rest.len() > width {
        let last = |space| rest[..=width].iter().rposition(|glyph| glyph.0 == space);
        let (end, next) = (last(' ').or(last(TIE))).map_or((width, width), |at| (at, at + 1));
        lines.push(rest[..end].to_vec());
        rest = &rest[next..];
    }
    lines.push(rest.to_vec());
    lines
}

fn glyphs(line: &str, bold: bool) -> Line {
    let tied = |text: &str| literal(&text.replace(' ', &TIE.to_string()), bold);
    let written = spans(line).into_iter().flat_map(|(span, text)| match span {
        Span::Plain => literal(text, bold),
        Span::Strong => literal(text, true),
        Span::Code => tied(text),
        Span::Formula => tied(&formula(text, script)),
    });
    written.collect()
}

/// As in `v_1` and `10^9`, the way that messages about an input spell them.
fn script(mark: char, argument: &str) -> String {
    match argument.chars().all(char::is_alphanumeric) {
        true => format!("{mark}{argument}"),
        false => format!("{mark}({argument})"),
    }
}

fn literal(text: &str, bold: bool) -> Line {
    text.chars().map(|character| (character, bold)).collect()
}
