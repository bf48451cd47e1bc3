//! An explanation as one page.

use super::svg::Figure;
use super::words::SUPERSCRIPTS;
use super::{Block, Explanation};
use crate::printable;

const STYLE: &str = include_str!("page.css");

impl Explanation {
    /// One page with pictures, which has no script and refers to no other file. `source` is the
    /// name that it gives the input, and is shown as text whatever it holds.
    pub fn to_html(&self, source: &str) -> String {
        let (name, source) = (self.task.short_name, escaped(&printable(source)));
        let question = escaped(self.task.question.get(self.locale));
        let (code, label) = (self.locale.code(), self.locale.pick("Input", "Intrare"));
        let body: String = self
            .blocks
            .iter()
            .map(|block| self.element(block))
            .collect();
        format!(
            r#"<!DOCTYPE html>
<html lang="{code}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{name}: {source}</title>
<style>
{STYLE}</style>
</head>
<body>
<header>
<h1>{name}</h1>
<p>{question}</p>
<p>{label}: <code>{source}</code></p>
</header>
<main>
{body}</main>
</body>
</html>
"#
        )
    }

    fn element(&self, block: &Block) -> String {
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
                format!("<p class=\"answer\">{}</p>\n", self.answer_line(*answer))
            }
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

/// `text` as the content of an element.
pub(super) fn escaped(text: &str) -> String {
    (text.replace('&', "&amp;").replace('<', "&lt;")).replace('>', "&gt;")
}
