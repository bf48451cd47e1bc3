//! The sizes at which the search changes its ways.

/// This many values after the simplest are each tried in every place.
pub const SMALL: i128 = 16;

/// Passes whose runs grow faster than the input wait until it has at most this many values.
pub const FEW: usize = 48;

/// Past this many values, an attempt costs enough to put removals before all else.
pub const MANY: usize = 1000;
