//! The result of splitting by one divisor.

/// What one divisor did to the groups of a [`Splitter`](crate::Splitter).
///
/// ```
/// let round = castout_core::Splitter::new(&[2, 4, 6]).split(2)?;
/// assert_eq!((round.groups, round.thrown), (1, 1)); // No value is odd.
/// # Ok::<(), castout_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Round {
    /// How many groups there are after the round.
    pub groups: usize,
    /// How many empty halves were thrown away: one for each group that stayed whole.
    pub thrown: usize,
}
