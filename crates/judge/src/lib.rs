//! The part of the `castout` command that loads a task and runs programs on it.
//!
//! **This crate offers no API.** It is published only so that the command can be installed, and any
//! version may change all of it. It prints nothing and parses no arguments.
//!
//! A [`Problem`](problem::Problem) is plain data. A [`Judge`] runs a [`Program`] on one of its
//! inputs, and [`grade`] adds such runs up. Limits guard against accidents. They are no sandbox: a
//! program has all the rights of the user.
#![allow(missing_docs)]

pub mod cause;
mod check;
mod content;
mod error;
pub mod export;
pub mod grade;
pub mod gradebook;
pub mod interrupt;
mod materials;
pub mod messages;
pub mod package;
pub mod problem;
mod process;
mod program;
mod run;
pub mod stress;
pub mod testset;
mod tools;
pub mod wording;

pub use castout_shape::internal::{Language, Verdict};
pub use content::normalize_text;
pub use error::{Error, Result};
pub use process::{Limits, check_support, cleanup};
pub use program::{Program, Standard, Unready, compiling_ahead, is_source, precompile_afterwards};
pub use run::{Case, Judge, Judgement, Options, Run};
pub use tools::Validator;

/// Hears what share of the work is done, from any thread.
pub type Progress<'a> = &'a (dyn Fn(f64) + Sync);

/// Does the work of one of the judge's own processes, if this one was started as such.
pub fn serve_if_asked() -> Option<std::process::ExitCode> {
    process::supervise_if_asked().or_else(program::precompile_if_asked)
}
