//! An explanation as HTML.

use super::page::Block;
use super::svg::Figure;
use super::words::SUPERSCRIPTS;
use crate::html::escaped;

pub(crate) fn element(block: &Block) -> String {
    match block {
        Block::Heading(text) => tagged("h2", [text]) + "\n",
        Block::Paragraph(text) => tagged("p", [text]) + "\n",
        Block::Working(lines) => {
            format!("<div class=\"working\">{}</div>\n", tagged("div", lines))
        }
        Block::Table(rows) => {
            let row = |(index, cells)| {
                let tag = if index == 0 { "th" } else { "td" };
                format!("<tr>{}</tr>\n", tagged(tag, cells))
            };
            let rows: String = rows.iter().enumerate().map(row).collect();
            format!("<div class=\"table\"><table>\n{rows}</table></div>\n")
        }
        Block::Figure(Figure { svg, caption }) => {
            let caption = tagged("figcaption", [caption]);
            format!("<figure>\n{svg}{caption}\n</figure>\n")
        }
        Block::Answer(answer) => {
            format!("<p class=\"answer\">{}</p>\n", answer)
        }
    }
}

/// An element for each text.
fn tagged<'a>(tag: &str, texts: impl IntoIterator<Item = &'a String>) -> String {
    let element = |text: &String| format!("<{tag}>{}</{tag}>", raised(&escaped(text)));
    texts.into_iter().map(element).collect()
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
