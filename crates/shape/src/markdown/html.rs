//! HTML that needs no script.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::events::events;
use super::formula::formula;

/// The contents of a page's `<body>`.
pub fn html(markdown: &str) -> String {
    let mut cell = "th";
    let plain = events(markdown).into_iter().map(|event| {
        let written = match event {
            Event::InlineMath(tex) | Event::DisplayMath(tex) => {
                let mut escaped = String::new();
                pulldown_cmark::html::push_html(&mut escaped, [Event::Text(tex)].into_iter());
                let formula = formula(&escaped, script);
                format!("<span class=\"formula\">{formula}</span>")
            }
            Event::Start(Tag::CodeBlock(_)) => "<pre>".to_owned(),
            Event::End(TagEnd::CodeBlock) => "</pre>\n".to_owned(),
            Event::Start(Tag::Table(_)) => "<table>\n".to_owned(),
            Event::End(TagEnd::Table) => "</table>\n".to_owned(),
            Event::Start(row @ (Tag::TableHead | Tag::TableRow)) => {
                cell = if row == Tag::TableHead { "th" } else { "td" };
                "<tr>\n".to_owned()
            }
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => "</tr>\n".to_owned(),
            Event::Start(Tag::TableCell) => format!("<{cell}>"),
            Event::End(TagEnd::TableCell) => format!("</{cell}>\n"),
            other => return other,
        };
        Event::Html(written.into())
    });
    let mut body = String::new();
    pulldown_cmark::html::push_html(&mut body, plain);
    body
}

fn script(mark: char, argument: &str) -> String {
    let tag = if mark == '^' { "sup" } else { "sub" };
    format!("<{tag}>{argument}</{tag}>")
}
