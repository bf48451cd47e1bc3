//! The shape of a contest task's input, declared in about the words of its statement.
//!
//! A [`Shape`] is parsed from the layout and constraints of a task file. It then
//! [reads](Shape::read), [validates](Shape::validate) and [generates](Shape::generate) an
//! [`Input`], which can be [shrunk](Input::shrink).
//!
//! ```
//! use castout_shape::{Input, Shape};
//!
//! let shape: Shape = "n\na[1..n]\nwhere\n1 <= n <= 100\n1 <= a <= 1e9".parse()?;
//! let overflows = |input: &Input| input.values("a").unwrap().iter().sum::<i128>() > i32::MAX.into();
//!
//! let inputs = (0..).flat_map(|seed| shape.generate(seed, 100, u64::MAX));
//! let failing = inputs.take(100).find(overflows).unwrap();
//! let least = failing.shrink(overflows, || false).input;
//! assert_eq!(least.to_string(), "3\n147483648 1000000000 1000000000\n");
//! # Ok::<(), castout_shape::Error>(())
//! ```

mod bounds;
mod cpp;
mod generate;
mod input;
// Like `internal`, this is for castout's other crates, and is no part of the API.
#[doc(hidden)]
pub mod markdown;
mod model;
mod parse;
mod program;
mod quantity;
mod random;
mod read;
mod settings;
mod shrink;
mod task_file;
mod text;
mod validate;

pub use input::Input;
pub use model::Shape;
pub use shrink::Shrunk;
pub use text::{Error, Note, Noted, Place};
pub use validate::{Rule, Violation};

/// What castout's other crates share. It is no part of the API, and may change in any version, but
/// for the items that `castout-tasks` exports as its own.
#[doc(hidden)]
pub mod internal {
    pub use crate::cpp::cpp_validator;
    pub use crate::generate::{Recipe, recipes};
    pub use crate::input::FlatField;
    pub use crate::model::{Modulus, Remarks};
    pub use crate::program::{Language, Verdict};
    pub use crate::quantity::{bytes, duration, memory_limit};
    pub use crate::random::Random;
    pub use crate::read::{Words, decimals, signed, unsigned};
    pub use crate::settings::{Checker, CheckerKind, Files, Layout, Settings, tolerance};
    pub use crate::task_file::{Subtask, TaskFile};
    pub use crate::text::{excerpt, printable};
}
