//! Dijkstra's search, a residue at a time. It beats a sweep where each level has few residues.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::expand::{Direction, EDGE_NANOS};
use super::sweep::Sweep;
use crate::Result;
use crate::job::Job;
use crate::memory::try_filled;
use crate::modular::Modulus;
use crate::reach::moves::Move;

/// The cost of a residue that [`dijkstra`] has not reached.
pub(super) const UNREACHED: u64 = u64::MAX;
/// Nanoseconds to push and pop a residue, for each doubling of the heap's size.
pub(super) const HEAP_NANOS: f64 = 15.0;
/// About how many maps are tried between two checks of the budgets and of the wanted residues.
const MAPS_PER_BATCH: usize = 4096;

/// The cost of every residue, or at least of the wanted ones. Every total must be below
/// [`UNREACHED`], every range narrow, and the moves must wrap.
pub(in crate::reach) fn dijkstra(sweep: Sweep<'_>, job: &mut Job) -> Result<Vec<u64>> {
    let edges = Edges::new(&sweep);
    let maps = edges.maps.len() + edges.non_invertible.len();
    let batch = MAPS_PER_BATCH.div_ceil(maps.max(1));
    let (mut wanted, mut held) = (sweep.wanted, 0);
    let mut costs = try_filled(UNREACHED, sweep.size()?)?;
    costs[sweep.origin as usize] = 0;
    // An entry has the cost in its high half and the residue in its low half.
    let mut heap = BinaryHeap::from([Reverse(u128::from(sweep.origin))]);
    let parts = |Reverse(entry): Reverse<u128>| ((entry >> 64) as u64, entry as u64);
    while let Some((least, _)) = heap.peek().copied().map(parts) {
        while let Some([first, rest @ ..]) = wanted
            && costs[*first as usize] <= least
        {
            wanted = Some(rest);
        }
        if wanted.is_some_and(<[u64]>::is_empty) {
            break;
        }
        job.hold(size_of::<u128>() * (heap.capacity() - held))?;
        held = heap.capacity();
        job.spend(batch as f64 * (EDGE_NANOS * maps as f64 + HEAP_NANOS))?;
        for _ in 0..batch {
            let Some((cost, x)) = heap.peek().copied().map(parts) else {
                break;
            };
            // The first residue found takes the place of x, which saves a pop and a push.
            let mut is_on_top = true;
            if cost == costs[x as usize] {
                edges.visit(
                    x,
                    #[inline(always)]
                    |y, price| {
                        if cost + price < costs[y as usize] {
                            costs[y as usize] = cost + price;
                            let entry = Reverse(u128::from(cost + price) << 64 | u128::from(y));
                            if !std::mem::take(&mut is_on_top) {
                                heap.push(entry);
                            } else if let Some(mut top) = heap.peek_mut() {
                                *top = entry;
                            }
                        }
                    },
                );
            }
            if is_on_top {
                heap.pop();
            }
        }
    }
    Ok(costs)
}

/// Each map of each range, as the search follows it.
struct Edges<'a> {
    modulus: Modulus,
    /// A multiplier, a constant and a cost. Going backward, they are those of the map's inverse.
    maps: Vec<(u64, u64, u64)>,
    /// The maps with no inverse, going backward: a move and an offset in its range.
    non_invertible: Vec<(&'a Move, u64)>,
}

impl<'a> Edges<'a> {
    fn new(sweep: &Sweep<'a>) -> Self {
        let modulus = sweep.moves.modulus;
        let (mut maps, mut non_invertible) = (Vec::new(), Vec::new());
        for mv in &sweep.moves.all {
            for offset in 0..mv.width {
                let source = |y| mv.first_source(modulus.sub(modulus.reduce(y), offset));
                match (sweep.direction, source(0), source(1)) {
                    (Direction::Forward, ..) => {
                        maps.push((mv.multiplier, modulus.add(mv.constant, offset), mv.cost()));
                    }
                    (_, Some(zero), Some(one)) => {
                        maps.push((modulus.sub(one, zero), zero, mv.cost()));
                    }
                    _ => non_invertible.push((mv, offset)),
                }
            }
        }
        Self {
            modulus,
            maps,
            non_invertible,
        }
    }

    /// Visits each neighbour of `x` with the cost of the step between them.
    #[inline(always)]
    fn visit(&self, x: u64, mut visit: impl FnMut(u64, u64)) {
        let modulus = self.modulus;
        for &(a, b, cost) in &self.maps {
            let y = match a {
                1 => modulus.add(x, b),
                _ => modulus.reduce(a * x + b),
            };
            visit(y, cost);
        }
        for &(mv, offset) in &self.non_invertible {
            for y in mv.sources(modulus.sub(x, offset)) {
                visit(y, mv.cost());
            }
        }
    }
}
