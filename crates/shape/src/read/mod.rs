//! Reading text as people save it.

mod error;
pub mod place;

pub use error::{Error, Note, Noted};
pub use place::Place;
