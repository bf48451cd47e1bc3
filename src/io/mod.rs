//! Files, the standard streams and the terminal.

pub mod budget;
pub mod input;
pub mod output;
pub mod owned_files;
pub mod progress;
pub mod terminal;
