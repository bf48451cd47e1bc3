//! Markdown, as GitHub and Kilonova show it.

use super::{Block, Document, Sample};

impl Document {
    /// Markdown with tables and `$formulas$`. A paragraph is one line, because some judges keep
    /// line breaks.
    pub fn markdown(&self) -> String {
        let blocks: String = self
            .blocks
            .iter()
            .map(|b| format!("\n{}", block(b)))
            .collect();
        format!("# {}\n{blocks}", self.title)
    }
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(heading) => format!("## {heading}\n"),
        Block::Paragraph(text) => format!("{text}\n"),
        Block::List { numbered, items } => (1..)
            .zip(items)
            .map(|(number, item)| match numbered {
                true => format!("{number}. {item}\n"),
                false => format!("- {item}\n"),
            })
            .collect(),
        Block::Table(rows) => {
            let mut lines: Vec<String> = rows.iter().map(|row| row.join(" | ")).collect();
            lines.insert(1, vec!["---"; rows[0].len()].join(" | "));
            lines.iter().map(|line| format!("| {line} |\n")).collect()
        }
        Block::Example {
            heading, samples, ..
        } => {
            let samples =
                samples.map(|Sample { name, text }| format!("\n`{name}`\n```\n{text}```\n"));
            format!("## {heading}\n{}", samples.concat())
        }
    }
}
