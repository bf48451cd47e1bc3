//! The tasks and the reader, through the public interface.

mod declarations;
mod lists;
mod oracles;
