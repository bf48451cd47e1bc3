//! Judging a program: compiling it, running it under limits and comparing what it writes.
//!
//! This guards against accidents. It is no sandbox: a program has all the rights of the user.

#![allow(dead_code, unused_imports)]

mod cache;
mod channel;
mod compare;
mod compile;
mod language;
mod limits;
mod process;
mod program;
mod source;
mod trial;
mod verdict;

pub use limits::{LimitArgs, Limits};
pub use process::{finish, supervise_if_asked};
pub use program::{Program, Run, Unready};
pub use verdict::Verdict;
