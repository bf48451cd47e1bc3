//! The least cost of every residue, with no witnesses.

use super::dijkstra::{HEAP_NANOS, UNREACHED, dijkstra};
use super::expand::EDGE_NANOS;
use super::sweep::{Levels, Observer, Sweep};
use crate::Result;
use crate::job::Job;

/// The widest range whose constants Dijkstra's search may try one at a time.
const LISTED_WIDTH: u64 = 64;

#[derive(Clone, Debug)]
pub(in crate::reach) enum Costs {
    Levels(Levels),
    Dijkstra(Vec<u64>),
}

impl Costs {
    /// Starts a sweep, which is fastest where many residues share a total. If few turn out to, it
    /// starts again with Dijkstra's search.
    pub fn find(sweep: Sweep<'_>, job: &mut Job) -> Result<Self> {
        let moves = sweep.moves;
        let heaviest = moves.classes.last().map(|class| class.weight);
        let bound = heaviest.unwrap_or_default().times(sweep.size()? as u32);
        let is_possible = bound.cost().is_ok_and(|cost| cost < UNREACHED)
            && moves
                .all
                .iter()
                .all(|mv| mv.wraps() && mv.width <= LISTED_WIDTH);
        let maps = moves.all.iter().map(|mv| mv.width as f64).sum();
        let mut switch = SwitchToDijkstra {
            is_possible,
            maps,
            has_switched: false,
        };
        let levels = sweep.run(job, &mut switch)?;
        if !switch.has_switched {
            return Ok(Self::Levels(levels));
        }
        drop(levels);
        dijkstra(sweep, job).map(Self::Dijkstra)
    }

    #[inline]
    pub fn get(&self, x: u64) -> Result<Option<u64>> {
        match self {
            Self::Levels(levels) => levels.key(x).map(|key| key.cost()).transpose(),
            Self::Dijkstra(costs) => Ok(Some(costs[x as usize]).filter(|&cost| cost != UNREACHED)),
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Levels(levels) => levels.bytes(),
            Self::Dijkstra(costs) => size_of_val(&costs[..]),
        }
    }

    /// Fails if any cost passes 64 bits.
    pub fn check_all(&self) -> Result<()> {
        match self {
            Self::Levels(levels) => levels.largest_key().cost().map(drop),
            Self::Dijkstra(_) => Ok(()),
        }
    }
}

/// Stops a sweep that has so far been slower than Dijkstra's search would be.
struct SwitchToDijkstra {
    /// No total can overflow, no range is wide, and the moves wrap.
    is_possible: bool,
    maps: f64,
    has_switched: bool,
}

impl Observer for SwitchToDijkstra {
    fn should_stop(&mut self, nanos_per_residue: f64, waiting: usize) -> bool {
        let dijkstra = EDGE_NANOS * self.maps + HEAP_NANOS * (waiting as f64 + 1.0).log2();
        self.has_switched = self.is_possible && dijkstra < nanos_per_residue;
        self.has_switched
    }
}
