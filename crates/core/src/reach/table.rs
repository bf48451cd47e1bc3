//! The answers for every residue.

use std::fmt;
use std::sync::OnceLock;

use super::dense::costs::Costs;
use super::dense::expand::Direction;
use super::dense::sweep::Sweep;
use super::dense::tree::Tree;
use super::engine::Engine;
use super::witness::Witness;
use crate::job::{Estimate, Job};
use crate::{Remedy, Result};

const REMEDY: Remedy = Remedy::FewerResidues;

/// The least cost between one residue and every other, from [`Reach::to`](crate::Reach::to) or
/// [`Reach::from`](crate::Reach::from).
///
/// ```
/// use castout_core::{Reach, Step};
///
/// let table = Reach::new(6, &[Step::add(2)])?.to(0)?;
/// let costs: Vec<_> = table.iter().map(|(_, cost)| cost).collect();
/// assert_eq!(costs, [Some(0), None, Some(2), None, Some(1), None]);
/// # Ok::<(), castout_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Table {
    engine: Engine,
    direction: Direction,
    origin: u64,
    costs: Costs,
    tree: OnceLock<Tree>,
}

impl Table {
    pub(super) fn new(engine: &Engine, direction: Direction, origin: u64) -> Result<Self> {
        let sweep = engine.sweep(direction, origin, None);
        let mut job = Job::metered(&engine.options, sweep.estimate(), REMEDY)?;
        let costs = Costs::find(sweep, &mut job)?;
        costs.check_all()?;
        Ok(Self {
            engine: engine.clone(),
            direction,
            origin,
            costs,
            tree: OnceLock::new(),
        })
    }

    /// How many residues the table has.
    pub fn modulus(&self) -> u64 {
        self.engine.moves.modulus.get()
    }

    /// The least cost for the residue of `x`, or `None` where there is no path. Constant time.
    #[inline]
    pub fn cost(&self, x: u64) -> Option<u64> {
        self.costs.get(self.engine.moves.modulus.reduce(x)).ok()?
    }

    /// Each residue in turn, from 0, with its [cost](Self::cost). Constant time an item.
    ///
    /// ```
    /// use castout_core::{Reach, Step};
    ///
    /// let table = Reach::new(10, &[Step::add(3)])?.from(0)?;
    /// assert_eq!(table.iter().max_by_key(|&(_, cost)| cost), Some((7, Some(9))));
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u64, Option<u64>)> {
        (0..self.modulus()).map(|x| (x, self.cost(x)))
    }

    /// The best sequence for the residue of `x`, or `None` where there is no path.
    ///
    /// The first call searches again to link every residue, which keeps 16 more bytes a residue.
    /// After that, a call takes time in proportion to the runs that it returns.
    ///
    /// # Errors
    /// Linking is past a budget, or is cancelled. After one success, only the system
    /// can refuse the memory for a witness.
    ///
    /// ```
    /// use castout_core::{Reach, Step};
    ///
    /// let table = Reach::new(1000, &[Step::add(2)])?.to(0)?;
    /// assert_eq!(table.witness(10)?.unwrap().to_string(), "x+2*495");
    /// assert_eq!(table.witness(11)?, None);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn witness(&self, x: u64) -> Result<Option<Witness>> {
        let moves = &self.engine.moves;
        self.tree()?.witness(moves, moves.modulus.reduce(x))
    }

    /// The [witness](Self::witness) of each residue in turn, from 0.
    ///
    /// # Errors
    /// Those of [`Self::witness`], or tracing and printing them all is past a budget. An item fails
    /// only if the system refuses its memory.
    ///
    /// ```
    /// use castout_core::{Reach, Step};
    ///
    /// let table = Reach::new(6, &[Step::add(2)])?.to(0)?;
    /// let witnesses = table.witnesses()?.collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(witnesses[2].as_ref().unwrap().to_string(), "x+2*2");
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn witnesses(&self) -> Result<impl Iterator<Item = Result<Option<Witness>>>> {
        let tree = self.tree()?;
        (self.tree_estimate() + tree.witnesses_estimate())
            .check(&self.engine.options, Some(REMEDY))?;
        Ok((0..self.modulus()).map(|x| tree.witness(&self.engine.moves, x)))
    }

    fn tree(&self) -> Result<&Tree> {
        if let Some(tree) = self.tree.get() {
            return Ok(tree);
        }
        let mut job = Job::metered(&self.engine.options, self.tree_estimate(), REMEDY)?;
        let tree = Tree::grow(self.sweep(), &mut job)?;
        Ok(self.tree.get_or_init(|| tree))
    }

    fn tree_estimate(&self) -> Estimate {
        Tree::estimate(&self.sweep()) + Estimate::memory(self.costs.bytes() as f64)
    }

    fn sweep(&self) -> Sweep<'_> {
        self.engine.sweep(self.direction, self.origin, None)
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("modulus", &self.modulus())
            .field("direction", &self.direction)
            .field("origin", &self.origin)
            .finish_non_exhaustive()
    }
}
