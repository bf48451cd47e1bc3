//! An explanation as a task writes it, before it is laid out.

use super::svg::Figure;
use super::words::say;
use crate::Locale;

#[derive(Clone, Debug)]
pub(crate) struct Page {
    pub locale: Locale,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub(crate) enum Block {
    Heading(String),
    Paragraph(String),
    /// Arithmetic, one statement a line.
    Working(Vec<String>),
    /// The first row is the head.
    Table(Vec<Vec<String>>),
    /// Plain text leaves it out, so the other blocks must make sense without it.
    Figure(Figure),
    /// The line that gives the answer to a query.
    Answer(String),
}

impl Page {
    pub(crate) fn heading(&mut self, text: String) {
        self.blocks.push(Block::Heading(text));
    }

    /// The heading of the query at `index`, which starts from `x`.
    pub(crate) fn query_heading(&mut self, index: usize, x: u64) {
        let word = self.locale.pick("Query", "Întrebarea");
        self.heading(format!("{word} {}: x = {x}", index + 1));
    }

    pub(crate) fn paragraph(&mut self, text: String) {
        self.blocks.push(Block::Paragraph(text));
    }

    pub(crate) fn working(&mut self, lines: impl IntoIterator<Item = String>) {
        self.blocks.push(Block::Working(Vec::from_iter(lines)));
    }

    pub(crate) fn table(&mut self, head: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
        let head = head.iter().map(|&cell| cell.to_owned()).collect();
        let rows = std::iter::once(head).chain(rows).collect();
        self.blocks.push(Block::Table(rows));
    }

    pub(crate) fn figure(&mut self, figure: Figure) {
        self.blocks.push(Block::Figure(figure));
    }

    pub(crate) fn answer(&mut self, answer: u64) {
        let line = say!(self.locale, "Answer: {answer}", "Răspuns: {answer}");
        self.blocks.push(Block::Answer(line));
    }
}
