//! The language of task files, held to literal examples and to random declarations.

mod compiled;
mod cpp;
mod mistakes;
mod stored;
