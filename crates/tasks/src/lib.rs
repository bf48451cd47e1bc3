//! Three contest tasks about remainders, and the reader of their input.
//!
//! A [`Task`] declares its input once, as a [`Shape`]. Reading, writing and editing an [`Input`]
//! all follow from that. The crate opens no file: it reads from whatever it is given.
//!
//! ```
//! use castout_tasks::Options;
//!
//! let text = "7 3\r\n7, 6, 3, 5, 2, 10, 20\r\n5 3 1";
//! let answer = castout_tasks::COSULETE.solve_text(text.as_bytes(), &Options::new())?;
//! assert_eq!(answer.value.to_bytes(), b"0\n1\n3\n");
//! # Ok::<(), castout_tasks::Error>(())
//! ```

mod answer;
mod cealalta;
mod cosulete;
mod decimal;
mod digit_sum;
mod document;
mod explain;
mod explanation;
mod generator;
mod input;
mod locale;
mod markup;
mod program;
pub mod read;
mod shape;
mod shrink;
mod subtask;
mod suprema;
mod task;
mod task_file;
mod test_set;
mod validate;

pub use answer::{Answer, Output};
pub use castout_core::Options;
#[doc(inline)]
pub use castout_shape::internal::{Language, Verdict, printable};
pub use castout_shape::{Rule, Violation};
pub use cealalta::CEALALTA;
pub use cosulete::COSULETE;
pub use decimal::{push_decimal, push_decimal_groups};
pub use document::{Channel, Document};
pub use explanation::Explanation;
pub use input::Input;
pub use locale::{Locale, Phrase};
pub use program::Program;
pub use shape::{Field, FieldId, Form, Shape};
pub use shrink::Shrunk;
pub use subtask::{Condition, Subtask};
pub use suprema::SUPREMA;
pub use task::{Error, Example, Files, Task};
pub use test_set::{Group, Test};

/// Every task.
pub static TASKS: &[&Task] = &[&CEALALTA, &SUPREMA, &COSULETE];

/// The task with this full name, short name or alias, in either case.
///
/// ```
/// assert_eq!(castout_tasks::find("Coșulețe").unwrap().name, "cosulete");
/// assert!(castout_tasks::find("suma").is_none());
/// ```
pub fn find(name: &str) -> Option<&'static Task> {
    let name = name.to_lowercase();
    let name = name.as_str();
    TASKS
        .iter()
        .copied()
        .find(|task| task.name == name || task.short_name == name || task.aliases.contains(&name))
}
