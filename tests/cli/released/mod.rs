//! What was released keeps working: the libraries, the command's flags and formats, and stored files.

mod api;
#[cfg(unix)]
mod commands;
mod stored;
mod task_files;
