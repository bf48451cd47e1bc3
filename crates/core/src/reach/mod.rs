//! The cheapest sequence of steps between residues, or between plain integers.
//!
//! `plan` picks a method for given starts: a formula for a `single` map, the `sparse` search, or a
//! table. A table is a `sweep` (or, where `costs` finds that quicker, a `dijkstra` search), and its
//! witnesses are a `tree`. `integers` runs the same searches on the values of a `frame`.

mod answers;
mod ball;
mod bitset;
mod costs;
#[cfg(test)]
mod cutoffs;
mod dijkstra;
mod expand;
mod frame;
mod integers;
mod key;
mod lookahead;
mod meter;
mod moves;
mod plan;
mod ranking;
mod schedule;
mod single;
mod spans;
mod sparse;
mod sweep;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod witness;

use std::sync::Arc;

pub use self::integers::{IntegerReach, IntegerTable};
pub use self::table::Table;
pub use self::witness::{Run, Witness};

use self::expand::{Cutoffs, Direction};
use self::moves::Moves;
use self::plan::{Plan, Question};
use self::sweep::Sweep;
use crate::memory::try_with_capacity;
use crate::modular::Modulus;
use crate::{Options, Result, Step};

/// Finds the cheapest sequences of steps between residues.
///
/// | question | method |
/// | --- | --- |
/// | every residue to one target | [`to`](Self::to) |
/// | one start to every residue | [`from`](Self::from) |
/// | given starts to one target, on any modulus | [`costs`](Self::costs), [`witnesses`](Self::witnesses) |
///
/// Starts and targets may be any numbers, and stand for their residues. Cloning is cheap.
/// [`IntegerReach`] answers the same questions with no modulus.
///
/// ```
/// use castout_core::{Reach, Step};
///
/// let steps: Vec<Step> = vec!["x+1".parse()?, "2x".parse()?];
/// let table = Reach::new(32768, &steps)?.to(0)?;
/// assert_eq!(table.cost(19), Some(14));
/// assert_eq!(table.witness(19)?.unwrap().to_string(), "x+1 2x*13");
/// # Ok::<(), castout_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reach {
    moves: Arc<Moves>,
    options: Options,
    cutoffs: Cutoffs,
}

impl Reach {
    /// Prepares `steps` modulo `modulus`, in O(n log n + n log M) time for n steps of any width.
    /// There may be none. Their order breaks ties between [witnesses](Witness).
    ///
    /// # Errors
    /// [`Error::ZeroModulus`](crate::Error::ZeroModulus).
    pub fn new(modulus: u64, steps: &[Step]) -> Result<Self> {
        Moves::modulo(Modulus::new(modulus)?, steps).map(Self::of)
    }

    fn of(moves: Moves) -> Self {
        Self {
            moves: Arc::new(moves),
            options: Options::new(),
            cutoffs: Cutoffs::MEASURED,
        }
    }

    /// The same engine with these budgets and this progress callback. It uses one thread.
    ///
    /// ```
    /// use castout_core::{Error, Options, Reach, Step};
    ///
    /// let options = Options::new().with_max_memory(1 << 20);
    /// let reach = Reach::new(10_000_000, &[Step::add(1)])?.with_options(options);
    /// assert!(matches!(reach.to(0), Err(Error::TooMuchMemory { .. })));
    /// # Ok::<(), Error>(())
    /// ```
    #[must_use]
    pub fn with_options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// The modulus M.
    pub fn modulus(&self) -> u64 {
        self.moves.modulus.get()
    }

    /// The least cost from every residue to `target`.
    ///
    /// It takes about 8 bytes a residue, and 20 for each distinct total if the steps' costs
    /// differ. The time is at most about M·n for n steps, and is mostly far less for a large n.
    ///
    /// # Errors
    /// The work is past a budget or is cancelled; M passes 2^32 − 2; or some residue's least cost
    /// passes 2^64 − 1. [`Self::costs`] minds only the starts that it is given.
    ///
    /// ```
    /// use castout_core::{Reach, Step};
    ///
    /// assert_eq!(Reach::new(10, &[Step::add(3)])?.to(0)?.cost(4), Some(2));
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn to(&self, target: u64) -> Result<Table> {
        Table::new(self, Direction::Backward, target)
    }

    /// The least cost from `start` to every residue, in the time and memory of [`Self::to`].
    ///
    /// # Errors
    /// Those of [`Self::to`].
    ///
    /// ```
    /// use castout_core::{Reach, Step};
    ///
    /// let steps = [Step::add(1), Step::multiply(10).with_cost(0)];
    /// assert_eq!(Reach::new(41, &steps)?.from(1)?.cost(0), Some(4));
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn from(&self, start: u64) -> Result<Table> {
        Table::new(self, Direction::Forward, start)
    }

    /// The least cost from each start to `target`, or `None` where there is no way.
    ///
    /// A single addition takes constant time a start, on any modulus. Any other single map is a
    /// discrete logarithm, in O(√(M·s)) time for s starts and far less if M has small factors.
    /// Otherwise it searches from both ends with no table, which suits near answers on any modulus,
    /// and builds a table where that is cheaper. So it never takes much longer than [`Self::to`].
    ///
    /// # Errors
    /// An answer is not near and a table is past a budget; the work is cancelled; or the least
    /// cost of one of these starts passes 2^64 − 1.
    ///
    /// ```
    /// use castout_core::{Reach, Step};
    ///
    /// let reach = Reach::new(10u64.pow(18), &[Step::add(2)])?;
    /// assert_eq!(reach.costs(&[2, 3], 0)?, [Some(499_999_999_999_999_999), None]);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn costs(&self, starts: &[u64], target: u64) -> Result<Vec<Option<u64>>> {
        let answers = self.answer(starts, target, false)?;
        Ok(answers
            .into_iter()
            .map(|answer| Some(answer?.cost()))
            .collect())
    }

    /// The best sequence from each start to `target`, or `None` where there is no way.
    ///
    /// It works as [`Self::costs`] does, with 12 more bytes a residue if it builds a table.
    ///
    /// # Errors
    /// Those of [`Self::costs`]. The witnesses count towards the budgets, and so does printing them.
    ///
    /// ```
    /// use castout_core::{Reach, Step};
    ///
    /// let reach = Reach::new(1000, &[Step::add(1), Step::multiply(2)])?;
    /// let witnesses = reach.witnesses(&[3], 97)?;
    /// assert_eq!(witnesses[0].as_ref().unwrap().to_string(), "2x*5 x+1");
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn witnesses(&self, starts: &[u64], target: u64) -> Result<Vec<Option<Witness>>> {
        self.answer(starts, target, true)
    }

    fn answer(&self, starts: &[u64], target: u64, with_runs: bool) -> Result<Vec<Option<Witness>>> {
        let modulus = self.moves.modulus;
        let mut reduced = try_with_capacity(starts.len())?;
        reduced.extend(starts.iter().map(|&start| modulus.reduce(start)));
        let question = Question {
            starts: &reduced,
            target: modulus.reduce(target),
            with_runs,
        };
        Plan::choose(self, question).run(self, question)
    }

    fn sweep<'a>(
        &'a self,
        direction: Direction,
        origin: u64,
        wanted: Option<&'a [u64]>,
    ) -> Sweep<'a> {
        let origin = self.moves.modulus.reduce(origin);
        Sweep {
            moves: &self.moves,
            cutoffs: self.cutoffs,
            direction,
            origin,
            wanted,
        }
    }
}
