//! Parsing the dialect into the events that every renderer takes.

use pulldown_cmark::{Event, Parser, Tag, TagEnd, TextMergeStream};

use super::dollars::{DIALECT, restored, tightened};

/// What a renderer sees. Of HTML, `<br>` breaks a line, a comment is dropped, and the rest is text.
pub fn events(markdown: &str) -> Vec<Event<'static>> {
    let markdown = tightened(markdown);
    let mut is_in_comment = false;
    let original = |text: &str| restored(text).into();
    let text = |text: &str| Event::Text(original(text));
    let simplified = |event| match event {
        Event::Start(Tag::HtmlBlock) => Some(Event::Start(Tag::Paragraph)),
        Event::End(TagEnd::HtmlBlock) => Some(Event::End(TagEnd::Paragraph)),
        Event::Html(html) | Event::InlineHtml(html) => match html.trim() {
            "<br>" | "<br/>" | "<br />" => Some(Event::HardBreak),
            line if is_in_comment || line.starts_with("<!--") => {
                let after = line.split_once("-->").map(|(_, after)| after);
                is_in_comment = after.is_none();
                after.filter(|after| !after.is_empty()).map(text)
            }
            _ => Some(text(&html.replace('\n', " "))),
        },
        Event::SoftBreak => Some(text(" ")),
        Event::Text(words) => Some(text(&words)),
        // GitHub also writes a formula as $`n`$.
        Event::InlineMath(tex) => Some(Event::InlineMath(original(tex.trim_matches('`')))),
        Event::DisplayMath(tex) => Some(Event::DisplayMath(original(&tex))),
        other => Some(other.into_static()),
    };
    TextMergeStream::new(Parser::new_ext(&markdown, DIALECT).filter_map(simplified)).collect()
}
