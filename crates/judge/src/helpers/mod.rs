//! A task's own programs besides its checker: the generator, the reference and the validator. A
//! failure of one is an error, and never a verdict.

mod generator;
mod reference;
mod validator;

pub use generator::{Generator, seed_of_draw};
pub use reference::{Measure, Reference, Reply, SlowInputs};
pub use validator::Validator;
