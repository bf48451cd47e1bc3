//! The part of the `castout` command that loads a task and runs programs on it.
//!
//! **This crate offers no API.** It is published only so that the command can be installed, and any
//! version may change all of it. It prints nothing and parses no arguments.
#![allow(missing_docs)]

mod error;
pub mod interrupt;
pub mod problem;

pub use error::{Error, Result};
