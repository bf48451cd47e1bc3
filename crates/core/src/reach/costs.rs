//! The least cost of every residue, with no witnesses.

use super::dijkstra::{HEAP_NANOS, UNREACHED, dijkstra};
use super::expand::EDGE_NANOS;
use super::meter::Meter;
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
    /// Starts a sweep, which is fastest where many residues share a total. If few turn out to, it
    /// starts again with Dijkstra's search.
    pub fn find(sweep: Sweep<'_>, meter: &mut Meter<'_>) -> Result<Self> {
        let moves = sweep.moves;
        let dearest = moves.classes.last().map(|class| class.weight);
        let bound = dearest.unwrap_or_default().times(sweep.size()? as u32);
        let is_possible = bound.cost().is_ok_and(|cost| cost < UNREACHED)
            && moves
                .all
                .iter()
                .all(|by| by.wraps() && by.width <= LISTED_WIDTH);
        let maps = moves.all.iter().map(|by| by.width as f64).sum();
        let mut switch = SwitchToDijkstra {
            is_possible,
            maps,
            is_due: false,
        };
        let levels = sweep.run(meter, &mut switch)?;
        if !switch.is_due {
            return Ok(Self::Levels(levels));
        }
        drop(levels);
        dijkstra(sweep, meter).map(Self::Plain)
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

/// Stops a sweep that has so far been slower than Dijkstra's search would be.
struct SwitchToDijkstra {
    /// No total can overflow, no range is wide, and the moves wrap.
    is_possible: bool,
    maps: f64,
    is_due: bool,
}

impl Observer for SwitchToDijkstra {
    fn should_stop(&mut self, nanos_a_residue: f64, waiting: usize) -> bool {
        let dijkstra = EDGE_NANOS * self.maps + HEAP_NANOS * (waiting as f64 + 1.0).log2();
        self.is_due = self.is_possible && dijkstra < nanos_a_residue;
        self.is_due
    }
}
