//! An explanation as a task writes it: Markdown, with figures between its blocks.

use castout_shape::markdown;

use super::svg::Figure;
use super::words::{SUPERSCRIPTS, join, say};
use crate::{Locale, markup};

/// The width of plain text, in characters.
const WIDTH: usize = 80;

/// Texts are taken as Markdown, so they must not come from the user.
#[derive(Clone, Debug)]
pub(crate) struct Page {
    pub locale: Locale,
    blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
enum Block {
    Markdown(String),
    /// Plain text leaves it out, so the other blocks must make sense without it.
    Figure(Figure),
}

impl Page {
    pub fn new(locale: Locale) -> Self {
        let blocks = Vec::new();
        Self { locale, blocks }
    }

    pub fn heading(&mut self, text: String) {
        self.push(format!("## {text}"));
    }

    /// The heading of the query at `index`, which starts from `x`.
    pub fn query_heading(&mut self, index: usize, x: u64) {
        let word = self.locale.pick("Query", "Întrebarea");
        self.heading(format!("{word} {}: x = {x}", index + 1));
    }

    pub fn paragraph(&mut self, text: String) {
        self.push(text);
    }

    /// Arithmetic, one statement on each line.
    pub fn working(&mut self, lines: impl IntoIterator<Item = String>) {
        self.push(format!("```\n{}\n```", join(lines, "\n")));
    }

    pub fn table(&mut self, header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
        self.push(markup::table(header, rows));
    }

    pub fn figure(&mut self, figure: Figure) {
        self.blocks.push(Block::Figure(figure));
    }

    pub fn answer(&mut self, answer: u64) {
        self.push(say!(
            self.locale,
            "**Answer: {answer}**",
            "**Răspuns: {answer}**"
        ));
    }

    pub fn text(&self, title: &str) -> String {
        let blocks = self.blocks.iter().filter_map(|block| match block {
            Block::Markdown(text) => Some(text),
            Block::Figure(_) => None,
        });
        markdown::text(title, &join(blocks, "\n\n"), WIDTH, ["", ""])
    }

    /// The blocks as HTML elements.
    pub fn html(&self) -> String {
        let element = |block: &Block| match block {
            Block::Markdown(text) => raised(&markdown::html(text)),
            Block::Figure(Figure { svg, caption }) => {
                let caption = markup::escaped(caption);
                format!("<figure>\n{svg}<figcaption>{caption}</figcaption>\n</figure>\n")
            }
        };
        self.blocks.iter().map(element).collect()
    }

    fn push(&mut self, markdown: String) {
        self.blocks.push(Block::Markdown(markdown));
    }
}

/// `text` with its exponents as elements. Many fonts have only the first few superscripts.
fn raised(text: &str) -> String {
    let digit = |c| match SUPERSCRIPTS
        .iter()
        .position(|&superscript| superscript == c)
    {
        Some(digit) => format!("<sup>{digit}</sup>"),
        None => c.to_string(),
    };
    String::from_iter(text.chars().map(digit)).replace("</sup><sup>", "")
}
