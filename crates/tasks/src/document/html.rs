//! A web page that needs no script and no other file.

use super::inline::{Span, formula, spans};
use super::{Block, Document, Sample};

const STYLE: &str = "body { font-family: sans-serif; line-height: 1.5; max-width: 46em; \
    margin: 2em auto; padding: 0 1em } table { border-collapse: collapse } \
    th, td, pre { border: 1px solid #999; padding: 0.2em 0.7em; text-align: left } \
    .formula { font-family: serif; font-size: 1.1em; white-space: nowrap }";

impl Document {
    /// A whole, self-contained HTML page.
    pub fn html(&self) -> String {
        let (language, title) = (self.locale.code(), escaped(&self.title));
        let body: String = self.blocks.iter().map(block).collect();
        format!(
            "<!DOCTYPE html>\n<html lang=\"{language}\">\n<head>\n<meta charset=\"utf-8\">\n\
             <title>{title}</title>\n<style>{STYLE}</style>\n</head>\n\
             <body>\n<h1>{title}</h1>\n{body}</body>\n</html>\n"
        )
    }
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(heading) => element("h2", heading),
        Block::Paragraph(text) => element("p", text),
        Block::List { numbered, items } => {
            let tag = if *numbered { "ol" } else { "ul" };
            format!("<{tag}>\n{}</{tag}>\n", elements("li", items))
        }
        Block::Table(rows) => {
            let rows = rows.iter().enumerate().map(|(index, cells)| {
                let tag = if index == 0 { "th" } else { "td" };
                format!("<tr>\n{}</tr>\n", elements(tag, cells))
            });
            format!("<table>\n{}</table>\n", rows.collect::<String>())
        }
        Block::Example {
            heading, samples, ..
        } => {
            let samples = samples.map(|Sample { name, text }| {
                let (name, text) = (escaped(name), escaped(text));
                format!("<p><code>{name}</code></p>\n<pre>{text}</pre>\n")
            });
            element("h2", heading) + &samples.concat()
        }
    }
}

fn elements(tag: &str, lines: &[String]) -> String {
    lines.iter().map(|line| element(tag, line)).collect()
}

fn element(tag: &str, line: &str) -> String {
    let written = spans(line).into_iter().map(|(span, text)| {
        let text = escaped(text);
        match span {
            Span::Plain => text,
            Span::Strong => format!("<strong>{text}</strong>"),
            Span::Code => format!("<code>{text}</code>"),
            Span::Formula => format!("<span class=\"formula\">{}</span>", formula(&text, script)),
        }
    });
    format!("<{tag}>{}</{tag}>\n", written.collect::<String>())
}

fn script(mark: char, argument: &str) -> String {
    let tag = if mark == '^' { "sup" } else { "sub" };
    format!("<{tag}>{argument}</{tag}>")
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
