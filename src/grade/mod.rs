//! Grading programs on a task's tests, and reporting their scores.

pub mod class;
pub mod csv;
pub mod json;
mod parallel;
mod score;
mod session;
pub mod text;

pub use score::{Grade, Outcome};
pub use session::Session;
