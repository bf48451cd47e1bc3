//! The cheapest sequence of steps between residues, or between plain integers.
//!
//! This is a shortest-path problem, whose vertices are the residues and whose edges are the steps,
//! called `moves` once they are reduced. A *witness* is a best path. There are three methods, and
//! `plan` chooses among them for given starts:
//!
//! - `single` solves one map by a division or a discrete `logarithm`.
//! - `sparse` searches from both ends, and holds only the residues that it meets.
//! - `dense` holds every residue, and so also fills a [`Table`].
//!
//! `integers` runs the same searches on plain integers, which a `frame` numbers from 0.

mod allowance;
mod ball;
#[cfg(test)]
mod cutoffs;
mod dense;
mod engine;
mod frame;
mod integers;
mod key;
mod logarithm;
mod moves;
mod plan;
mod question;
mod schedule;
mod single;
mod spans;
mod sparse;
mod table;
#[cfg(test)]
mod tests;
mod witness;

pub use self::integers::{IntegerReach, IntegerTable};
pub use self::table::Table;
pub use self::witness::{Run, Witness};

use self::dense::expand::Direction;
use self::engine::Engine;
use self::moves::Moves;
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
    engine: Engine,
}

impl Reach {
    /// Prepares `steps` modulo `modulus`, in O(n log n + n log M) time for n steps of any width.
    /// There may be none. Their order breaks ties between [witnesses](Witness).
    ///
    /// # Errors
    /// [`Error::ZeroModulus`](crate::Error::ZeroModulus).
    pub fn new(modulus: u64, steps: &[Step]) -> Result<Self> {
        let moves = Moves::new(Modulus::new(modulus)?, None, steps)?;
        Ok(Self {
            engine: Engine::new(moves, Options::new()),
        })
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
    pub fn with_options(mut self, options: Options) -> Self {
        self.engine.options = options;
        self
    }

    /// The modulus M.
    pub fn modulus(&self) -> u64 {
        self.engine.moves.modulus.get()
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
        Table::new(&self.engine, Direction::Backward, target)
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
        Table::new(&self.engine, Direction::Forward, start)
    }

    /// The least cost from each start to `target`, or `None` where there is no path.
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
        let answers = plan::answer(&self.engine, starts, target, false)?;
        Ok(answers
            .into_iter()
            .map(|answer| Some(answer?.cost()))
            .collect())
    }

    /// The best sequence from each start to `target`, or `None` where there is no path.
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
        plan::answer(&self.engine, starts, target, true)
    }
}
