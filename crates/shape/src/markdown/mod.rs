//! Statements in Markdown, and the forms that they are shown in.
//!
//! The dialect is GitHub's, with Kilonova's `$formulas$`, `$$displays$$` and `~[pictures]`.

mod dollars;
mod events;
mod formula;
mod html;
mod latex;
mod lines;
mod source;
mod text;

pub use html::html;
pub use latex::latex;
pub use source::{Picture, escaped, has_html, pictures, split_title, unwrapped};
pub use text::text;

#[cfg(test)]
mod tests;
