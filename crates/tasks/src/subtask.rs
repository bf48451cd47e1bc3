//! Subtasks, as data.

use crate::{FieldId, Input};

/// A constraint that a subtask adds to the statement's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Condition {
    /// Every value of the field is at most this.
    AtMost(FieldId, u64),
    /// Every value of the field is this.
    Equals(FieldId, u64),
    /// Some value of the field is a multiple of this.
    SomeMultipleOf(FieldId, u64),
}

impl Condition {
    /// Whether `input` meets the condition. Takes linear time.
    pub fn holds(self, input: &Input) -> bool {
        match self {
            Self::AtMost(id, most) => input.values(id).iter().all(|&value| value <= most),
            Self::Equals(id, only) => input.values(id).iter().all(|&value| value == only),
            Self::SomeMultipleOf(id, divisor) => input
                .values(id)
                .iter()
                .any(|value| value.is_multiple_of(divisor)),
        }
    }
}

/// A group of tests that scores together.
///
/// ```
/// use castout_tasks::SUPREMA;
///
/// let input = SUPREMA.shape.read("1 5 2  3  1  0".as_bytes())?.value;
/// let admitting = SUPREMA.subtasks.iter().filter(|subtask| subtask.admits(&input));
/// assert_eq!(admitting.map(|subtask| subtask.points).collect::<Vec<_>>(), [21, 21, 19, 22]);
/// # Ok::<(), castout_tasks::read::Error>(())
/// ```
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Subtask {
    /// Its share of the task's 100 points.
    pub points: u32,
    /// What holds in all its tests, beyond the statement's bounds.
    pub conditions: &'static [Condition],
}

impl Subtask {
    pub(crate) const fn new(points: u32, conditions: &'static [Condition]) -> Self {
        Self { points, conditions }
    }

    /// Whether `input` meets every condition. The statement's bounds are not checked.
    pub fn admits(&self, input: &Input) -> bool {
        self.conditions
            .iter()
            .all(|condition| condition.holds(input))
    }
}
