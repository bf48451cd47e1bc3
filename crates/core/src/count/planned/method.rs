//! The dense methods, which keep a count for every index.

use crate::numbers::Price;

/// How one stage is applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// One step at a time.
    Steps,
    /// The cyclic power, for additions.
    Power,
    /// Doubling with convolutions, for maps that share a multiplier.
    Doubling,
    /// Squaring the matrix of one step.
    Matrix,
}

impl Method {
    /// Up to this many runs, one step is quicker than one convolution.
    pub const FEW_RUNS: f64 = 8.0;
}

/// The method for one stage, and the price by which its progress is counted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    pub method: Method,
    pub price: Price,
}
