//! The part of the `castout` command that loads a task and runs programs on it.
//!
//! **This crate offers no API.** It is published only so that the command can be installed, and any
//! version may change all of it. It prints nothing and parses no arguments.
//!
//! A [`Problem`] is plain data. A [`Judge`] runs a [`Runnable`] on one of its inputs, and
//! [`grade`] adds such runs up. Limits guard against accidents. They are no sandbox: a program has
//! all the rights of the user.
#![allow(missing_docs)]

pub mod cause;
mod check;
mod content;
mod disk;
mod error;
pub mod export;
#[doc(hidden)]
pub mod fuzzing;
pub mod grade;
pub mod gradebook;
mod helpers;
pub mod interrupt;
mod judgement;
mod language;
pub mod messages;
mod options;
pub mod package;
pub mod problem;
mod process;
mod program;
mod run;
pub mod stress;
pub mod testset;
pub mod wording;

pub use castout_shape::internal::Verdict;
pub use content::{Content, normalize_text};
pub use disk::listing::folder_of;
pub use error::{Error, Result};
pub use helpers::Validator;
pub use judgement::Judgement;
pub use language::{Standard, is_source};
pub use options::{Options, Progress};
pub use problem::Problem;
pub use process::{Limits, check_support, cleanup};
pub use program::{PrepareError, Runnable, compiling_ahead, precompile_afterwards};
pub use run::{Judge, Run};

/// Does the work of one of the judge's own processes, if this one was started as such.
pub fn serve_if_asked() -> Option<std::process::ExitCode> {
    process::supervise_if_asked().or_else(program::precompile_if_asked)
}
