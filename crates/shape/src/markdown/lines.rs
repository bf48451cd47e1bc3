//! Laying text out in lines and columns.

pub const INDENT: &str = "  ";
const GAP: &str = "   ";

/// A no-break space, used in formulas and code. A line breaks there only if it has no other space.
pub const TIE: char = '\u{a0}';

/// A character, taken to be one column wide, and whether it is bold.
type Glyph = (char, bool);
pub type Line = Vec<Glyph>;

/// The first row is the header.
pub fn table(mut rows: Vec<Vec<Line>>, width: usize) -> Vec<Line> {
    let widths = column_widths(&rows, width);
    let rules = widths.iter().map(|&width| vec![('-', false); width]);
    rows.insert(1, rules.collect());
    rows.iter()
        .flat_map(|row| table_row(row, &widths))
        .collect()
}

/// As wide as the cells, except that the widest columns give way until the table fits.
fn column_widths(rows: &[Vec<Line>], width: usize) -> Vec<usize> {
    let count = rows[0].len();
    let room = width.saturating_sub(INDENT.len() + GAP.len() * (count - 1));
    // A table of too many columns overflows the page.
    if room < count {
        return vec![width / 4; count];
    }
    let mut widths = vec![1; count];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.len().clamp(*width, room);
        }
    }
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

pub fn wrapped(mut rest: &[Glyph], width: usize) -> Vec<Line> {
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

pub fn literal(text: &str, bold: bool) -> Line {
    text.chars().map(|character| (character, bold)).collect()
}
