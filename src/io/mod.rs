//! Files, the standard streams and the terminal.

pub mod budget;
pub mod cleanup;
pub mod input;
pub mod output;
pub mod output_file;
pub mod owned_files;
pub mod progress;
pub mod terminal;
