//! The three contest tasks, and the reader of their input.
