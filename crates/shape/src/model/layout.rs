//! Where the values of an input stand: a tree of levels, whose rows hold variables.

use std::ops::RangeInclusive;

use super::expression::Expr;
use super::id::{FILE, LevelId, VariableId};
use super::interval::Interval;

/// The most values that an input may have. A letter counts as one.
pub const MAX_VALUES: i128 = 30_000_000;

/// The range that every value of an input lies in.
pub const VALUES: Interval = Interval::new(i64::MIN as i128, u64::MAX as i128);

/// A part of the input that repeats: cases, lines, a list or a string. Each repetition is called a
/// row, even one value of a list or one letter of a string.
#[derive(Clone, Debug)]
pub struct Level {
    pub form: Form,
    /// The file is its own parent.
    pub parent: LevelId,
    pub depth: usize,
    /// Its index among its parent's children.
    pub slot: usize,
    /// A bit mask of the kinds of its parent's rows that contain it.
    pub held_by: u64,
    /// The numbers of its first and last rows, and how many there are, in terms of earlier values.
    pub first: Expr,
    pub last: Expr,
    pub count: Expr,
    /// The layouts that a row may have, such as the two of `q lines: 1 l r | 2 k`. Only
    /// [`Form::Rows`] has several.
    pub kinds: Vec<Kind>,
    pub variables: Vec<VariableId>,
    pub children: Vec<LevelId>,
}

impl Level {
    /// A level with no parts, not yet attached to a parent.
    pub(super) fn new(form: Form, [first, last]: [Expr; 2]) -> Self {
        Self {
            form,
            parent: FILE,
            depth: 0,
            slot: 0,
            held_by: 1,
            count: Expr::count(&first, &last),
            first,
            last,
            kinds: vec![Kind::default()],
            variables: Vec::new(),
            children: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    File,
    /// `t times:`
    Cases,
    /// `m lines:`
    Rows,
    /// `a[1..n]`
    List,
    /// The letters of a string. Its count is the variable before it, of [`Role::Length`].
    Word,
}

impl Form {
    /// Whether a row is a whole case. The file counts as one.
    pub fn is_case(self) -> bool {
        matches!(self, Self::File | Self::Cases)
    }
}

/// One layout of a level's rows.
#[derive(Clone, Debug, Default)]
pub struct Kind {
    /// The word that starts such a row.
    pub tag: Option<String>,
    pub parts: Vec<Part>,
}

/// One piece of a row's layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Value(VariableId),
    Level(LevelId),
    LineEnd,
}

/// A name of the layout. It has one value in each row of its level.
#[derive(Clone, Debug)]
pub struct Variable {
    /// A string `s` has two variables: its length `|s|`, and its letter `s`.
    pub name: String,
    pub role: Role,
    pub level: LevelId,
    /// Its index among its level's variables.
    pub slot: usize,
    /// A bit mask of the kinds of its level's rows that contain it.
    pub held_by: u64,
    /// A value outside these is invalid. The constraints may allow fewer values still.
    pub bounds: Interval,
    /// The allowed values, if a set or an alphabet lists them. Numbers are sorted, and letters are
    /// in the order written.
    pub choices: Option<Vec<i128>>,
    pub remarks: Option<Remarks>,
}

/// What a built-in task knows of a variable, and a task file cannot say.
#[derive(Clone, Debug)]
pub struct Remarks {
    /// What one value stands for.
    pub meaning: &'static str,
    /// The values that its solver takes, with a note for one that is past the bounds.
    pub limits: RangeInclusive<u64>,
    /// Whether the story says that the list's values differ, though the constraints do not.
    pub should_differ: bool,
    /// What can be added to any of the list's values without changing the answer.
    pub modulus: Option<Modulus>,
}

/// A built-in task's modulus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modulus {
    /// This number.
    Constant(u64),
    /// One less than the number with this index, which is a base.
    OneBelow(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Number,
    /// The length of a word. It is not written in the input.
    Length,
    /// An ASCII code.
    Letter,
}
