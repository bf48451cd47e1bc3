//! Finding an input on which a program fails, and making it small.

mod outcome;
mod plan;
mod preflight;
mod replay;
mod search;
mod shrink;
mod trial;

pub use search::Effort;
pub use shrink::{Shrinking, Shrunk};
pub use trial::{Failure, Stress, Trial};
