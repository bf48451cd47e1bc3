//! Which of two values is the simpler, and which of two inputs the smaller.

use super::limits::SMALL;
use crate::input::{Input, Piece};
use crate::model::{Interval, Role, Variable};

/// Orders a variable's values by how simple they are. Each has a magnitude, and lowering that keeps
/// the value's sign.
pub enum Scale {
    Range(Interval),
    /// The simplest come first, and a value's magnitude is its place here.
    Choices(Vec<i128>),
}

impl Scale {
    pub fn new(variable: &Variable) -> Self {
        let Some(mut choices) = variable.choices.clone().filter(|all| !all.is_empty()) else {
            return Self::Range(variable.bounds);
        };
        if variable.role != Role::Letter {
            choices.sort_by_key(|&value| (value.abs(), value < 0));
        }
        Self::Choices(choices)
    }

    pub fn magnitude(&self, value: i128) -> i128 {
        match self {
            Self::Range(_) => value.abs(),
            Self::Choices(all) => all.iter().take_while(|&&other| other != value).count() as i128,
        }
    }

    /// The least magnitude.
    pub fn floor(&self) -> i128 {
        match self {
            Self::Range(bounds) => bounds.low.max(-bounds.high).max(0),
            Self::Choices(_) => 0,
        }
    }

    /// The value on the same side of 0 as `like` whose magnitude is nearest to this one.
    pub fn at(&self, magnitude: i128, like: i128) -> i128 {
        let magnitude = magnitude.max(0);
        match self {
            Self::Range(bounds) => {
                let is_negative = like < 0 || bounds.high <= 0;
                let value = if is_negative { -magnitude } else { magnitude };
                value.min(bounds.high).max(bounds.low)
            }
            Self::Choices(all) => all[magnitude.min(all.len() as i128 - 1) as usize],
        }
    }

    /// `value`, so many steps nearer to the simplest.
    pub fn lowered(&self, value: i128, steps: i128) -> i128 {
        self.at(self.magnitude(value) - steps, value)
    }

    /// A simpler value has a lower rank: 0, 1, −1, 2, −2 and so on.
    pub fn rank(&self, value: i128) -> i128 {
        2 * self.magnitude(value) + i128::from(value < 0)
    }

    /// The simplest value and the [`SMALL`] next, in order.
    pub fn simplest(&self) -> Vec<i128> {
        let magnitudes = self.floor()..=self.floor() + SMALL;
        let mut values: Vec<_> = magnitudes
            .flat_map(|magnitude| [1, -1].map(|side| self.at(magnitude, side)))
            .collect();
        values.sort_by_key(|&value| self.rank(value));
        values.dedup();
        values.truncate(SMALL as usize + 1);
        values
    }
}

/// The key by which inputs are compared. Every success lowers it, so the search ends.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SortKey {
    pub size: usize,
    /// The ranks of the numbers outside lists. They count first, since they often decide how long a
    /// run takes.
    scalars: Vec<i128>,
    /// The sum of the other ranks, and then those ranks.
    total: i128,
    items: Vec<i128>,
}

impl SortKey {
    pub fn of(input: &Input, scales: &[Scale]) -> Self {
        let (shape, mut sort_key) = (&input.shape, Self::default());
        input.pieces(&mut |piece, _| match piece {
            Piece::Number(id, value) if shape.is_scalar(id) => {
                sort_key.scalars.push(scales[id].rank(value))
            }
            Piece::Number(id, value) => sort_key.items.push(scales[id].rank(value)),
            Piece::Word(id, letters) => {
                (sort_key.items).extend(letters.iter().map(|&letter| scales[id].rank(letter)));
            }
            Piece::Tag(level, tag) => {
                let kinds = shape.levels[level].kinds.iter();
                let earlier = kinds.take_while(|kind| kind.tag.as_deref() != Some(tag));
                sort_key.items.push(earlier.count() as i128);
            }
            Piece::LineEnd => {}
        });
        sort_key.size = sort_key.scalars.len() + sort_key.items.len();
        sort_key.total = sort_key.items.iter().sum();
        sort_key
    }
}
