//! The least cost of every residue, with no witnesses.

use super::expand::EDGE_NANOS;
use super::meter::Meter;
use super::plain::{HEAP_NANOS, UNREACHED, breadth_first, dijkstra};
use super::sweep::{Levels, Observer, Sweep};
use crate::Result;

/// The widest range that is worth trying a constant at a time.
const LISTED_WIDTH: u64 = 64;

#[derive(Clone, Debug)]
pub(super) enum Costs {
    Levels(Levels),
    Plain(Vec<u64>),
}

impl Costs {
    /// A sweep wins by far where many residues share a total. Where few do, which shows early, it
    /// is dropped for a plain search, a residue at a time.
    pub fn find(sweep: Sweep<'_>, meter: &mut Meter<'_>) -> Result<Self> {
        let moves = sweep.moves;
        let dearest = moves.classes.last().map(|class| class.weight);
        let bound = dearest.unwrap_or_default().times(sweep.size()? as u32);
        let is_even = moves.classes.len() == 1;
        let is_possible = (is_even || bound.cost().is_ok_and(|cost| cost < UNREACHED))
            && moves
                .all
                .iter()
                .all(|by| by.wraps() && by.width <= LISTED_WIDTH);
        let maps = moves.all.iter().map(|by| by.width as f64).sum();
        let mut rival = Rival {
            is_possible,
            maps,
            has_won: false,
        };
        let levels = sweep.run(meter, &mut rival)?;
        if !rival.has_won {
            return Ok(Self::Levels(levels));
        }
        drop(levels);
        if is_even {
            breadth_first(sweep, meter).map(Self::Levels)
        } else {
            dijkstra(sweep, meter).map(Self::Plain)
        }
    }

    #[inline]
    pub fn get(&self, x: u64) -> Result<Option<u64>> {
        match self {
            Self::Levels(levels) => levels.key(x).map(|key| key.cost()).transpose(),
            Self::Plain(costs) => Ok(Some(costs[x as usize]).filter(|&cost| cost != UNREACHED)),
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Levels(levels) => levels.bytes(),
            Self::Plain(costs) => size_of_val(&costs[..]),
        }
    }

    /// Fails if any cost passes 64 bits.
    pub fn check_all(&self) -> Result<()> {
        match self {
            Self::Levels(levels) => levels.largest_key().cost().map(drop),
            Self::Plain(_) => Ok(()),
        }
    }
}

/// Stops a sweep that the plain search would have beaten so far.
struct Rival {
    /// No total can overflow, and no range is wide.
    is_possible: bool,
    maps: f64,
    has_won: bool,
}

impl Observer for Rival {
    fn should_stop(&mut self, nanos_a_residue: f64, waiting: usize) -> bool {
        let own = EDGE_NANOS * self.maps + HEAP_NANOS * (waiting as f64 + 1.0).log2();
        self.has_won = self.is_possible && own < nanos_a_residue;
        self.has_won
    }
}
