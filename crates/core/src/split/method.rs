//! The ways to find the multiples of the divisors.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Method {
    /// Test every value against each divisor.
    Scan,
    /// Look up the multiples of each divisor among the values.
    Probe,
    /// Scan or probe, whichever is cheaper for each divisor.
    Search,
    /// Factor each value and look up its own divisors. A value is searched instead if its
    /// factoring or its lookups would take more than `max_nanos` nanoseconds.
    Factor { max_nanos: f64 },
}
