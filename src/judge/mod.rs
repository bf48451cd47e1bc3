//! Judging a program: compiling it, running it under limits and comparing what it writes.
//!
//! This guards against accidents. It is no sandbox: a program has all the rights of the user.

mod cache;
mod channel;
mod compare;
mod compile;
mod language;
mod limits;
mod process;
mod program;
mod source;
pub mod stress;
mod trial;
mod verdict;

pub use language::is_source;
pub use limits::{LimitArgs, Limits, show_size};
pub use process::{check_support, cleanup, is_executable, supervise_if_asked};
pub use program::{Program, Run, Unready};
pub use verdict::Verdict;
