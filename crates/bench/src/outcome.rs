//! The result of a benchmark, whose errors are only ever printed.

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;
