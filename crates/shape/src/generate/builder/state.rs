//! What one attempt at an input keeps track of.

use foldhash::HashSet;

use crate::generate::pattern::{Distribution, Order};
use crate::generate::plan::Plan;
use crate::generate::solver::Solver;
use crate::generate::style::Style;
use crate::model::{Interval, LevelId};
use crate::random::Random;

/// Why an attempt failed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Failure {
    /// Some variable has no value left. The solver records which constraint failed.
    DeadEnd,
    /// A tuple of a `distinct` came up twice.
    Repeated,
    /// No attempt can do better.
    Contradiction,
    /// This level would take the input past the limit on values.
    TooLarge(LevelId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// The input is checked only when it is finished.
    Quick,
    /// Each case is checked as it ends, so that a bad one can be drawn again alone.
    Careful,
    /// Only the first rows of each table are drawn, to estimate the size and the values of the
    /// whole input.
    Estimate,
}

/// How one variable's values are drawn. It stays the same for a whole case, so that the rows of a
/// grid are alike.
#[derive(Clone, Copy, Default)]
pub struct Pattern {
    pub distribution: Distribution,
    pub order: Order,
    /// Seeds the favourite values of distributions such as [`Distribution::Equal`].
    pub salt: u64,
    /// Whether its values often repeat earlier ones, or miss them by one.
    pub copies_earlier: bool,
}

/// The values proposed for one variable in one table, by row.
#[derive(Clone, Default)]
pub struct Proposals {
    pub values: Vec<i128>,
    pub fallback: Fallback,
}

/// What to do when the constraints refuse a proposed value.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Fallback {
    /// Another value is drawn.
    #[default]
    Redraw,
    /// The nearest value is taken.
    Nearest,
    /// The value is swapped with that of a later row, which keeps the column distinct.
    Swap,
}

impl Proposals {
    /// Values that meet a constraint, and so give way as little as they can.
    pub fn nearest(values: Vec<i128>) -> Self {
        let fallback = Fallback::Nearest;
        Self { values, fallback }
    }

    /// Whether the values were built to meet a constraint, and not just arranged in a pattern.
    pub fn is_constructed(&self) -> bool {
        self.fallback != Fallback::Redraw
    }
}

pub struct Builder<'a> {
    pub(super) plan: &'a Plan<'a>,
    pub(super) style: &'a Style,
    pub(super) mode: Mode,
    pub(super) random: &'a mut Random,
    pub solver: Solver<'a>,
    /// By variable.
    pub(super) patterns: Vec<Pattern>,
    pub(super) proposals: Vec<Proposals>,
    /// For the rule of each `distinct`: the tuples that are drawn but not yet used, and hashes of
    /// those in use.
    pub(super) pools: Vec<Vec<Vec<i128>>>,
    pub(super) seen: Vec<HashSet<u64>>,
    /// How many failed tries the open rows have had. The more there are, the less the patterns are
    /// followed.
    pub(super) retries: usize,
    /// The largest size so far.
    pub(super) longest: i128,
    /// How many rows were drawn, and how many of those were kept.
    pub drawn: u64,
    pub(super) kept: u64,
    /// For each level, how many rows its largest table had.
    pub most_rows: Vec<i128>,
    /// In [`Mode::Estimate`], the least and the greatest value that each variable got at a first
    /// try.
    pub reached: Vec<Option<Interval>>,
}

impl<'a> Builder<'a> {
    pub fn new(plan: &'a Plan<'a>, style: &'a Style, mode: Mode, random: &'a mut Random) -> Self {
        let variables = plan.variables.len();
        Self {
            plan,
            style,
            mode,
            random,
            solver: Solver::new(plan),
            patterns: vec![Pattern::default(); variables],
            proposals: vec![Proposals::default(); variables],
            pools: vec![Vec::new(); plan.rules.len()],
            seen: vec![HashSet::default(); plan.rules.len()],
            retries: 0,
            longest: 0,
            drawn: 0,
            kept: 0,
            most_rows: vec![0; plan.levels.len()],
            reached: vec![None; variables],
        }
    }
}
