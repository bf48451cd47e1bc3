//! HTML that needs no script.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::events::events;
use super::formula::formula;

/// The contents of a page's `<body>`.
pub fn html(markdown: &str) -> String {
    let mut cell = "th";
    let plain = events(markdown).into_iter().flat_map(|event| {
        let written = match event {
            Event::InlineMath(tex) | Event::DisplayMath(tex) => return formula_events(&tex),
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
            other => return vec![other],
        };
        vec![Event::Html(written.into())]
    });
    let mut body = String::new();
    pulldown_cmark::html::push_html(&mut body, plain);
    body
}

/// What the author wrote is only ever [`Event::Text`], which the writer escapes.
fn formula_events(tex: &str) -> Vec<Event<'static>> {
    let mut events = vec![Event::Html("<span class=\"formula\">".into())];
    for (mark, text) in formula(tex) {
        let [open, close] = match mark {
            None => ["", ""],
            Some('^') => ["<sup>", "</sup>"],
            Some(_) => ["<sub>", "</sub>"],
        };
        events.push(Event::Html(open.into()));
        events.push(Event::Text(text.into()));
        events.push(Event::Html(close.into()));
    }
    events.push(Event::Html("</span>".into()));
    events
}
