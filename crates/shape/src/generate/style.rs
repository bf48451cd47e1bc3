//! What is asked of one input. Whatever is `None` is left to chance.

use super::graph::{ExtraEdges, TreeForm};
use super::pattern::{Distribution, Order};
use crate::model::VariableId;
use crate::random::Random;

#[derive(Clone, Debug, Default)]
pub struct Style {
    /// The most that a count should be.
    pub length: u64,
    /// How far from their simplest value the other values should go.
    pub magnitude: u64,
    /// The most values that any one list or block should have, with all that is within it.
    pub capacity: i128,
    /// Whether every count is as large as it may be.
    pub is_full: bool,
    pub split: Option<Split>,
    pub distribution: Option<Distribution>,
    pub order: Option<Order>,
    /// The distributions of the two ends of a pair such as `l <= r`.
    pub ranges: Option<[Distribution; 2]>,
    pub kinds: Option<Kinds>,
    /// Whether rows and values often repeat earlier ones.
    pub copies_earlier: Option<bool>,
    pub tree_form: Option<TreeForm>,
    pub extra_edges: Option<ExtraEdges>,
    pub density: Option<Density>,
    pub pin: Option<Pin>,
}

/// A value that a variable is to have.
#[derive(Clone, Copy, Debug)]
pub enum Pin {
    /// In every row, or else the nearest value that it can have.
    Always(VariableId, i128),
    /// In the first row of each table.
    Once(VariableId, i128),
}

/// How the size budget is split between nested counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    /// The first count gets most: many short rows.
    Tall,
    Square,
    /// The later counts get most: few long rows.
    Wide,
}

/// How the kinds of rows are mixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kinds {
    /// At random, but each of them early on.
    Even,
    InTurn,
    /// All the rows of one kind, and then those of the next.
    Blocks,
    Mostly(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Density {
    /// About as many edges as vertices.
    Sparse,
    /// As many edges as may be, on as few vertices.
    Dense,
}

pub const SHORT_RANGES: [Distribution; 2] = [Distribution::Uniform, Distribution::NearLeast];
pub const LONG_RANGES: [Distribution; 2] = [Distribution::NearLeast, Distribution::NearMost];

impl Style {
    /// A random style. Some bugs need all the values to be alike, such as three huge ones, so one
    /// style in three gives every variable the same distribution.
    pub fn any(length: u64, magnitude: u64, capacity: i128, random: &mut Random) -> Self {
        Self {
            length,
            magnitude,
            capacity,
            is_full: random.one_in(if length == u64::MAX { 2 } else { 5 }),
            distribution: random.one_in(3).then(|| Distribution::any(random)),
            ranges: (random.one_in(4)).then(|| random.pick(&[SHORT_RANGES, LONG_RANGES])),
            ..Self::default()
        }
    }

    /// The same scale, with every pattern left to chance.
    pub fn without_patterns(&self) -> Self {
        Self {
            length: self.length,
            magnitude: self.magnitude,
            capacity: self.capacity,
            pin: self.pin,
            ..Self::default()
        }
    }
}
