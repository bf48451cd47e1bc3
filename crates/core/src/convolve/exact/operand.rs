//! A caller's integers, wrapped round to the length of the cycle.

use std::borrow::Cow;

use dashu_int::ops::BitTest;

use super::plan::Shape;
use crate::Integer;
use crate::job::Estimate;

/// A polynomial that is no longer than its cycle.
pub(super) struct Operand<'a> {
    pub values: Cow<'a, [Integer]>,
    pub shape: Shape,
}

impl<'a> Operand<'a> {
    pub fn new(values: &'a [Integer], cycle: usize) -> Self {
        let values = wrapped(values, cycle);
        let shape = Shape::of(&values);
        Self { values, shape }
    }

    /// The memory of its copy, if it needed one.
    pub fn copied(&self) -> Estimate {
        let bytes = |value: &Integer| Integer::bytes(value.0.bit_len() as f64);
        Estimate::memory(match &self.values {
            Cow::Borrowed(_) => 0.0,
            Cow::Owned(values) => values.iter().map(bytes).sum(),
        })
    }
}

fn wrapped(values: &[Integer], cycle: usize) -> Cow<'_, [Integer]> {
    let Some((first, rest)) = values
        .split_at_checked(cycle)
        .filter(|(_, rest)| !rest.is_empty())
    else {
        return Cow::Borrowed(values);
    };
    let mut sums = first.to_vec();
    for lap in rest.chunks(cycle) {
        sums.iter_mut()
            .zip(lap)
            .for_each(|(sum, value)| sum.0 += &value.0);
    }
    Cow::Owned(sums)
}
