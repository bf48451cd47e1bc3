//! The sizes that decide how much the passes try.

/// The simplest value and this many more are each tried in every place.
pub const SMALL: i128 = 16;

/// A pass that needs more than linearly many runs waits until it has at most this many values to
/// work on.
pub const FEW: usize = 48;

/// With more values than this, each attempt is slow, so removing values comes first.
pub const MANY: usize = 1000;
