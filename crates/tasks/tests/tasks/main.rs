//! The tasks and the reader, through the public interface.

mod declarations;
mod explanations;
mod generated;
mod lists;
mod mistakes;
mod oracles;
mod reader_limits;
mod shrinking;
mod support;
mod texts;
mod validation;
