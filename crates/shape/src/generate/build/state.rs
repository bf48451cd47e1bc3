//! What one attempt at an input keeps track of.

use foldhash::HashSet;

use crate::generate::pattern::{Order, Spread};
use crate::generate::plan::Plan;
use crate::generate::solver::Solver;
use crate::generate::style::Style;
use crate::model::{Interval, LevelId};
use crate::random::Random;

/// Why an attempt failed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stuck {
    /// The solver knows the constraint to blame.
    DeadEnd,
    Repeated,
    /// No attempt can do better.
    Contradiction,
    TooLarge(LevelId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Quick,
    /// Each case is checked as it ends, so that a bad one can be drawn again alone.
    Careful,
    /// Only the first rows of each table are drawn, to learn what the whole input would be like.
    Sketch,
}

/// The pattern of one variable's values. It lasts for a case, so the rows of a grid are alike.
#[derive(Clone, Copy)]
pub struct Mood {
    pub spread: Spread,
    pub order: Order,
    pub salt: u64,
    /// Whether its values often repeat earlier ones, or miss them by one.
    pub echoes: bool,
}

impl Default for Mood {
    fn default() -> Self {
        Self {
            spread: Spread::Uniform,
            order: Order::Shuffled,
            salt: 0,
            echoes: false,
        }
    }
}

/// A variable's values, as they are planned for one table.
#[derive(Clone, Default)]
pub struct Wishes {
    pub values: Vec<i128>,
    pub grip: Grip,
}

/// What becomes of a wish that the constraints refuse.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Grip {
    /// Another value is drawn.
    #[default]
    Loose,
    /// The nearest value is taken.
    Near,
    /// It changes places with a later one, which keeps a column distinct.
    Exact,
}

impl Wishes {
    pub fn is_firm(&self) -> bool {
        self.grip != Grip::Loose
    }
}

pub struct Builder<'a> {
    pub(super) plan: &'a Plan<'a>,
    pub(super) style: &'a Style,
    pub(super) mode: Mode,
    pub(super) random: &'a mut Random,
    pub solver: Solver<'a>,
    /// By variable.
    pub(super) moods: Vec<Mood>,
    pub(super) wishes: Vec<Wishes>,
    /// By the rule of a `distinct`: the tuples that are drawn but not yet dealt, and hashes of those in use.
    pub(super) pools: Vec<Vec<Vec<i128>>>,
    pub(super) seen: Vec<HashSet<u64>>,
    /// How often the open rows have been drawn in vain.
    pub(super) looseness: usize,
    /// The largest size so far.
    pub(super) longest: i128,
    /// How many rows were drawn, and how many of them stand.
    pub drawn: u64,
    pub(super) kept: u64,
    /// For each level, how many rows its largest table had.
    pub most_rows: Vec<i128>,
    /// For each variable, the least and the greatest value that a sketch gave it at the first try.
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
            moods: vec![Mood::default(); variables],
            wishes: vec![Wishes::default(); variables],
            pools: vec![Vec::new(); plan.rules.len()],
            seen: vec![HashSet::default(); plan.rules.len()],
            looseness: 0,
            longest: 0,
            drawn: 0,
            kept: 0,
            most_rows: vec![0; plan.levels.len()],
            reached: vec![None; variables],
        }
    }
}
