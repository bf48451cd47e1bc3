//! Places in a text, and the errors and notes that point at them.

mod error;
mod place;
mod printable;
mod source;
mod wording;

pub use error::{Error, Note, Noted};
pub use place::{CONTEXT, Place, characters, excerpt, is_line_break, last_line};
pub use printable::printable;
pub use source::{Source, prefix};
pub use wording::{closest_word, listed};
