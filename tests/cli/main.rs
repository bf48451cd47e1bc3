//! The command, through the real executable.

mod full_size;
mod reading;
mod run;
mod solve;
mod usage;
#[cfg(unix)]
mod writing;
