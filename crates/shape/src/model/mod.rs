//! What a task file declares: a tree of levels that hold variables, and constraints on them.

mod constraint;
mod expression;
mod interval;
mod narrow;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub use constraint::{Component, Condition, Constraint, Graph, Relation, Requirement};
pub use expression::{Expr, Missing, Operator};
pub use interval::{HUGE, Interval};

pub type LevelId = usize;
pub type VariableId = usize;

/// The level of the whole file, which has one row.
pub const FILE: LevelId = 0;
/// The most levels within each other: the file, four of cases, rows, a list and a word.
pub const MAX_DEPTH: usize = 8;
/// The most values that an input may have. A letter counts as one.
pub const MAX_VALUES: i128 = 30_000_000;
/// What any value lies within.
pub const VALUES: Interval = Interval::new(i64::MIN as i128, u64::MAX as i128);

/// A place in an input: for each depth, a row of the level there, counted from 0.
pub type Path = [usize; MAX_DEPTH];

/// A task's input: how it is laid out, and what its values may be. A clone is cheap.
///
/// ```
/// let shape: castout_shape::Shape = "n\na[1..n]\nwhere\n1 <= a <= n <= 100".parse()?;
/// # Ok::<(), castout_shape::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Shape {
    /// A level comes after its parent, and levels are in the order of the file.
    pub(crate) levels: Arc<Vec<Level>>,
    /// In the order of the file.
    pub(crate) variables: Arc<Vec<Variable>>,
    pub(crate) constraints: Arc<Vec<Constraint>>,
    /// Comparisons that follow from the constraints, such as a tree's number of edges.
    pub(crate) implied: Arc<Vec<Constraint>>,
}

/// Something that repeats. Each repetition is a row, even a list's value or a word's letter.
#[derive(Clone, Debug)]
pub struct Level {
    pub form: Form,
    /// The file is its own parent.
    pub parent: LevelId,
    pub depth: usize,
    /// Its place among its parent's children.
    pub slot: usize,
    /// The kinds of its parent's rows that hold it, a bit each.
    pub held_by: u64,
    /// The numbers of its first and last rows, and how many there are, in terms of earlier values.
    pub first: Expr,
    pub last: Expr,
    pub count: Expr,
    /// What a row may hold. Only [`Form::Rows`] has several.
    pub kinds: Vec<Kind>,
    pub variables: Vec<VariableId>,
    pub children: Vec<LevelId>,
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

#[derive(Clone, Debug, Default)]
pub struct Kind {
    /// The word that starts such a row.
    pub tag: Option<String>,
    pub parts: Vec<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Value(VariableId),
    Level(LevelId),
    LineEnd,
}

#[derive(Clone, Debug)]
pub struct Variable {
    /// A string `s` has two variables: its length `|s|`, and its letter `s`.
    pub name: String,
    pub role: Role,
    pub level: LevelId,
    /// Its place among its level's variables.
    pub slot: usize,
    /// The kinds of its level's rows that hold it, a bit each.
    pub held_by: u64,
    /// Every value lies here, which is itself a rule. The constraints may allow fewer.
    pub bounds: Interval,
    /// Its only values, if a set names them: numbers rising, and letters as written.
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
#[derive(Clone, Copy, Debug)]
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

impl Shape {
    /// `level` and the levels around it, from the inside out.
    pub(crate) fn lineage(&self, level: LevelId) -> impl Iterator<Item = LevelId> {
        let parent = |&level: &LevelId| (level != FILE).then(|| self.levels[level].parent);
        std::iter::successors(Some(level), parent)
    }

    /// Whether `outer` is `inner` or lies around it.
    pub(crate) fn encloses(&self, outer: LevelId, inner: LevelId) -> bool {
        self.lineage(inner).any(|level| level == outer)
    }

    /// Whether row k of one always goes with row k of the other, as in `a[1..n]` and `b[1..n]`.
    pub(crate) fn are_parallel(&self, one: LevelId, other: LevelId) -> bool {
        let (a, b) = (&self.levels[one], &self.levels[other]);
        one == other
            || (a.depth == b.depth
                && (&a.first, &a.last) == (&b.first, &b.last)
                && self.are_parallel(a.parent, b.parent))
    }

    /// The bits of all the kinds of a level's rows.
    pub(crate) fn all_kinds(&self, level: LevelId) -> u64 {
        u64::MAX >> (64 - self.levels[level].kinds.len())
    }
}
