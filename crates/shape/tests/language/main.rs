//! The language of task files, held to literal examples and to random declarations.

mod compiled;
mod cpp;
mod declarations;
mod mistakes;
mod mutants;
mod random;
mod reading;
mod shrinking;
mod stored;
mod validation;
