//! The ways to apply a stage to a count for every index.

use super::numbers::Price;

/// How a stage is applied to a count for every index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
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

#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub method: Method,
    pub price: Price,
}
