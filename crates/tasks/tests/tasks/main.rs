//! The tasks and the reader, through the public interface.

mod declarations;
mod edges;
mod explanations;
mod generated;
mod lists;
mod mistakes;
mod oracles;
mod shrinking;
mod texts;
mod validation;
