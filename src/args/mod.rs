//! The arguments that several commands share, and how their values are read.
//!
//! A struct that derives `clap::Args` has no doc comment, because clap would show it in place of
//! the description of each command that flattens the struct.

mod argument;
pub mod command_line;
mod helper_programs;
mod judging;
mod lang;
mod resources;
mod seed;
mod spreadsheets;
pub mod starts;
pub mod steps;
mod task;
mod task_overrides;

pub use argument::{Argument, allow_minus, optional_number};
pub use helper_programs::HelperPrograms;
pub use judging::{Compiler, Judging, judge_options};
pub use lang::Lang;
pub use resources::Resources;
pub use seed::Seed;
pub use spreadsheets::Spreadsheets;
pub use task::{BuiltInInput, NameOrPath, TaskArg, TaskName};
pub use task_overrides::TaskOverrides;
