//! The subset of Markdown that the texts are written in.
//!
//! Blank lines separate blocks. A block is a `## heading`, a list (`- ` or `1. `), a table, a
//! paragraph, or an `@directive` that stands for [a part of the declaration](Declared::expand).

use super::Block;
use super::declared::Declared;

pub(super) fn blocks(source: &str, declared: &Declared) -> Vec<Block> {
    let lines: Vec<&str> = source.lines().collect();
    let mut blocks = Vec::new();
    for lines in lines.split(|line| line.is_empty()) {
        let Some(first) = lines.first() else { continue };
        let expansion = first
            .strip_prefix('@')
            .and_then(|name| declared.expand(name));
        blocks.extend(expansion.unwrap_or_else(|| vec![block(first, lines)]));
    }
    blocks
}

fn block(first: &str, lines: &[&str]) -> Block {
    if let Some(heading) = first.strip_prefix("## ") {
        Block::Heading(heading.to_owned())
    } else if first.starts_with('|') {
        let rows = lines.iter().filter(|line| !line.starts_with("| ---"));
        Block::Table(rows.map(|row| cells(row)).collect())
    } else if first.starts_with("- ") || first.starts_with("1. ") {
        let items = lines.chunk_by(|_, next| next.starts_with(' '));
        let unmarked = |item: String| Some(item.split_once(' ')?.1.to_owned());
        Block::List {
            numbered: first.starts_with('1'),
            items: items.map(joined).filter_map(unmarked).collect(),
        }
    } else {
        Block::Paragraph(joined(lines))
    }
}

fn cells(row: &str) -> Vec<String> {
    let cells = row.trim_matches('|').split('|');
    cells.map(|cell| cell.trim().to_owned()).collect()
}

fn joined(lines: &[&str]) -> String {
    let lines: Vec<&str> = lines.iter().map(|line| line.trim()).collect();
    lines.join(" ")
}
