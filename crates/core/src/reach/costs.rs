//! The least cost of every residue, with no witnesses.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::expand::{Direction, EDGE_NANOS};
use super::meter::Meter;
use super::sweep::{Levels, Observer, Sweep};
use crate::Result;
use crate::job::try_filled;

const UNREACHED: u64 = u64::MAX;
/// Nanoseconds for a residue's way through a heap, for each doubling of the heap's size.
const HEAP_NANOS: f64 = 15.0;
/// The widest range that is worth trying a constant at a time.
const LISTED_WIDTH: u64 = 64;

#[derive(Clone, Debug)]
pub(super) enum Costs {
    Levels(Levels),
    Plain(Vec<u64>),
}

impl Costs {
    /// A sweep wins by far where many residues share a total. Where few do, which shows early, it
    /// is dropped for Dijkstra's search a residue at a time.
    pub fn find(sweep: Sweep<'_>, meter: &mut Meter<'_>) -> Result<Self> {
        let moves = sweep.moves;
        let dearest = moves.classes.last().map(|class| class.weight);
        let bound = dearest.unwrap_or_default().times(sweep.size()? as u32);
        let is_possible = bound.cost().is_ok_and(|cost| cost < UNREACHED)
            && moves.all.iter().all(|by| by.width <= LISTED_WIDTH);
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

/// Dijkstra's search. Every total must be below [`UNREACHED`], and every range narrow.
pub(super) fn dijkstra(sweep: Sweep<'_>, meter: &mut Meter<'_>) -> Result<Vec<u64>> {
    let modulus = sweep.moves.modulus;
    // Against a map with an inverse is along another map, so only the rest need their sources.
    let (mut maps, mut folding) = (Vec::new(), Vec::new());
    for by in &sweep.moves.all {
        for offset in 0..by.width {
            let source = |y| by.first_source(modulus.sub(modulus.reduce(y), offset));
            match (sweep.direction, source(0), source(1)) {
                (Direction::Forward, ..) => {
                    maps.push((by.multiplier, modulus.add(by.constant, offset), by.cost()))
                }
                (_, Some(zero), Some(one)) => maps.push((modulus.sub(one, zero), zero, by.cost())),
                _ => folding.push((by, offset)),
            }
        }
    }
    let nanos = EDGE_NANOS * (maps.len() + folding.len()) as f64 + HEAP_NANOS;

    let mut costs = try_filled(UNREACHED, sweep.size()?)?;
    costs[sweep.origin as usize] = 0;
    // A cost above a residue, to compare in one go.
    let mut heap = BinaryHeap::from([Reverse(u128::from(sweep.origin))]);
    let (mut most_waiting, mut wanted) = (0, sweep.wanted);
    while let Some(Reverse(entry)) = heap.pop() {
        let (cost, x) = ((entry >> 64) as u64, entry as u64);
        if cost > costs[x as usize] {
            continue;
        }
        while let Some([first, rest @ ..]) = wanted
            && costs[*first as usize] <= cost
        {
            wanted = Some(rest);
        }
        if wanted.is_some_and(<[u64]>::is_empty) {
            break;
        }
        for &(a, b, price) in &maps {
            let y = if a == 1 {
                modulus.add(x, b)
            } else {
                modulus.reduce(a * x + b)
            };
            relax(&mut costs, &mut heap, y, cost + price);
        }
        for &(by, offset) in &folding {
            for y in by.sources(modulus.sub(x, offset)) {
                relax(&mut costs, &mut heap, y, cost + by.cost());
            }
        }
        if heap.len() > most_waiting {
            meter.hold((heap.len() - most_waiting) * size_of::<u128>())?;
            most_waiting = heap.len();
        }
        meter.spend(nanos)?;
    }
    Ok(costs)
}

#[inline(always)]
fn relax(costs: &mut [u64], heap: &mut BinaryHeap<Reverse<u128>>, x: u64, cost: u64) {
    if cost < costs[x as usize] {
        costs[x as usize] = cost;
        heap.push(Reverse(u128::from(cost) << 64 | u128::from(x)));
    }
}
