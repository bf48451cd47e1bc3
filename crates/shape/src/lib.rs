//! A contest task's file: its settings, and the shape of its input.

mod bounds;
mod cpp;
mod generate;
mod input;
#[doc(hidden)]
pub mod markdown;
mod model;
mod parse;
mod printable;
mod program;
mod quantity;
mod random;
mod read;
mod shrink;
mod task_file;
mod validate;

pub use input::Input;
pub use model::Shape;
pub use read::{Error, Note, Noted, Place};
pub use shrink::Shrunk;
pub use validate::{Rule, Violation};

/// What castout's other crates share. It is no part of the API, and may change in any version.
#[doc(hidden)]
pub mod internal {
    pub use crate::cpp::cpp_validator;
    pub use crate::generate::{Recipe, recipes};
    pub use crate::input::FlatField;
    pub use crate::model::{Modulus, Remarks};
    pub use crate::printable::printable;
    pub use crate::program::{Language, Verdict};
    pub use crate::quantity::{bytes, duration, memory_limit};
    pub use crate::random::Random;
    pub use crate::read::place::excerpt;
    pub use crate::read::{Words, decimals, signed, unsigned};
    pub use crate::task_file::settings::{
        Checker, CheckerKind, Files, Layout, Settings, file_name, tolerance,
    };
    pub use crate::task_file::{Subtask, TaskFile};
}
