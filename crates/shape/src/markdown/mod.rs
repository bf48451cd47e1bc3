//! Statements in Markdown, and the forms that they are shown in.
//!
//! The dialect is GitHub's, with Kilonova's `$formulas$`, `$$displays$$` and `~[pictures]`.

mod formula;
mod html;
mod latex;
mod lines;
mod source;
mod text;

pub use html::html;
pub use latex::latex;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
pub use source::{Picture, escaped, has_html, pictures, split_title, unwrapped};
pub use text::text;

const DIALECT: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_MATH);

/// What a renderer sees. Of HTML, `<br>` breaks a line, a comment is dropped, and the rest is text.
fn events(markdown: &str) -> Vec<Event<'static>> {
    let markdown = source::with_tight_formulas(markdown);
    let mut is_in_comment = false;
    let simplified = |event| match event {
        Event::Start(Tag::HtmlBlock) => Some(Event::Start(Tag::Paragraph)),
        Event::End(TagEnd::HtmlBlock) => Some(Event::End(TagEnd::Paragraph)),
        Event::Html(html) | Event::InlineHtml(html) => match html.trim() {
            "<br>" | "<br/>" | "<br />" => Some(Event::HardBreak),
            line if is_in_comment || line.starts_with("<!--") => {
                is_in_comment = !line.contains("-->");
                None
            }
            _ => Some(Event::Text(html.replace('\n', " ").into())),
        },
        Event::SoftBreak => Some(Event::Text(" ".into())),
        other => Some(other.into_static()),
    };
    (Parser::new_ext(&markdown, DIALECT).filter_map(simplified)).collect()
}

#[cfg(test)]
mod tests;
