//! Finding and changing parts of a Markdown text, which otherwise stays as its author wrote it.

use std::ops::Range;

use pulldown_cmark::{BrokenLink, Event, HeadingLevel, Parser, Tag, TagEnd};

use super::dollars::DIALECT;
use super::events::events;

/// A picture that a text shows.
#[derive(Debug, PartialEq, Eq)]
pub struct Picture {
    /// All of its markup.
    pub span: Range<usize>,
    /// Its path or address.
    pub target: String,
    /// What follows the name in Kilonova's `~[name|width=20em]`, from the bar on.
    pub options: String,
}

/// The pictures of a text, in order.
pub fn pictures(markdown: &str) -> Vec<Picture> {
    let mut pictures = Vec::new();
    // To CommonMark, Kilonova's picture is a tilde and a link that is not defined.
    let kilonova = |BrokenLink { span, .. }| {
        if markdown[..span.start].ends_with('~') {
            let inside = markdown[span.clone()].trim_matches(['[', ']']);
            let (target, options) = inside.split_at(inside.find('|').unwrap_or(inside.len()));
            pictures.push(Picture {
                span: span.start - 1..span.end,
                target: target.to_owned(),
                options: options.to_owned(),
            });
        }
        None
    };
    let parser = Parser::new_with_broken_link_callback(markdown, DIALECT, Some(kilonova));
    let usual = parser
        .into_offset_iter()
        .filter_map(|(event, span)| match event {
            Event::Start(Tag::Image { dest_url, .. }) => Some(Picture {
                span,
                target: dest_url.into_string(),
                options: String::new(),
            }),
            _ => None,
        });
    let usual: Vec<_> = usual.collect();
    pictures.extend(usual);
    pictures.sort_by_key(|picture| picture.span.start);
    pictures.dedup_by(|inner, outer| inner.span.start < outer.span.end);
    pictures
}

/// Whether it has HTML that a renderer shows as text.
pub fn has_html(markdown: &str) -> bool {
    Parser::new_ext(markdown, DIALECT).any(|event| match event {
        Event::Html(html) | Event::InlineHtml(html) => html.contains("</") || html.contains("<img"),
        _ => false,
    })
}

/// The title and the rest, if the text starts with its only heading of the first level.
pub fn split_title(markdown: &str) -> Option<(String, &str)> {
    let is_title = |event: &Event| matches!(event, Event::End(TagEnd::Heading(HeadingLevel::H1)));
    let mut parser = Parser::new_ext(markdown, DIALECT).into_offset_iter();
    let (Event::Start(Tag::Heading { level, .. }), span) = parser.next()? else {
        return None;
    };
    let words = events(&markdown[span.clone()]).into_iter();
    let words = words.filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) | Event::InlineMath(text) => Some(text.into_string()),
        _ => None,
    });
    let title: String = words.collect();
    let titles = parser.filter(|(event, _)| is_title(event)).count();
    (level == HeadingLevel::H1 && titles == 1 && !title.is_empty())
        .then(|| (title, &markdown[span.end..]))
}

/// The text with each paragraph on one line, for a judge that keeps line breaks.
pub fn unwrapped(markdown: &str) -> String {
    let (mut joined, mut done) = (String::new(), 0);
    for (event, span) in Parser::new_ext(markdown, DIALECT).into_offset_iter() {
        if event == Event::SoftBreak {
            joined.extend([&markdown[done..span.start], " "]);
            done = markdown.len() - markdown[span.end..].trim_start_matches(' ').len();
        }
    }
    joined + &markdown[done..]
}

/// Markdown that shows `text` as it is.
pub fn escaped(text: &str) -> String {
    let written = text.chars().map(|character| match character {
        // After a backslash, Kilonova would take a bracket for the start of a formula.
        '\\' | '`' | '*' | '_' | '[' | '<' | '&' | '#' | '~' | '$' => {
            format!("&#{};", u32::from(character))
        }
        _ => character.to_string(),
    });
    written.collect()
}
