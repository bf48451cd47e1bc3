//! Exact engines for questions about remainders.

mod backend;
mod convolve;
mod count;
mod error;
mod integer;
mod job;
mod modular;
mod notation;
mod ntt;
mod options;
mod reach;
mod simd;
mod split;
mod step;
mod workers;

pub use backend::Backend;
pub use convolve::{Convolver, ExactConvolver};
pub use count::{Count, CountTo, Counts, Probability};
pub use error::{Error, Remedy, Result};
pub use integer::Integer;
pub use options::{Options, Progress};
pub use reach::{Reach, Run, Table, Witness};
pub use split::{Round, Splitter};
pub use step::Step;
