//! Searches that take one residue at a time, for levels too thin to repay a sweep.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::expand::{Direction, EDGE_NANOS};
use super::meter::Meter;
use super::moves::Move;
use super::sweep::{Levels, Sweep};
use crate::Result;
use crate::job::{try_filled, try_zeroed};
use crate::modular::Modulus;

/// The cost of a residue that [`dijkstra`] has not reached.
pub(super) const UNREACHED: u64 = u64::MAX;
/// Nanoseconds for a residue's way through a heap, for each doubling of the heap's size.
pub(super) const HEAP_NANOS: f64 = 15.0;
/// About how many maps are tried between two looks at the budgets and at the wanted residues.
const MAPS_A_BATCH: usize = 4096;

/// Breadth-first search. Every move must have the same cost, and every range must be narrow.
pub(super) fn breadth_first(sweep: Sweep<'_>, meter: &mut Meter<'_>) -> Result<Levels> {
    let edges = Edges::new(&sweep);
    let mut pace = Pace::new(&sweep, &edges, 0.0);
    // Inverted, as `Levels` keeps them.
    let mut levels: Vec<u32> = try_zeroed(sweep.size()?)?;
    levels[sweep.origin as usize] = !0;
    let mut queue = VecDeque::from([(sweep.origin as u32, !0u32)]);
    let mut last = !0;
    while !queue.is_empty() && pace.goes_on(meter, 8 * queue.capacity(), |x| levels[x] != 0)? {
        for _ in 0..pace.batch {
            let Some((x, level)) = queue.pop_front() else {
                break;
            };
            edges.visit(
                x.into(),
                #[inline(always)]
                |y, _| {
                    if levels[y as usize] == 0 {
                        last = level - 1;
                        levels[y as usize] = last;
                        queue.push_back((y as u32, last));
                    }
                },
            );
        }
    }
    Ok(Levels::even(levels, sweep.moves.classes[0].weight, !last))
}

/// Dijkstra's search. Every total must be below [`UNREACHED`], and every range narrow.
pub(super) fn dijkstra(sweep: Sweep<'_>, meter: &mut Meter<'_>) -> Result<Vec<u64>> {
    let edges = Edges::new(&sweep);
    let mut pace = Pace::new(&sweep, &edges, HEAP_NANOS);
    let mut costs = try_filled(UNREACHED, sweep.size()?)?;
    costs[sweep.origin as usize] = 0;
    // A cost above a residue, to compare in one go.
    let mut heap = BinaryHeap::from([Reverse(u128::from(sweep.origin))]);
    let parts = |Reverse(entry): Reverse<u128>| ((entry >> 64) as u64, entry as u64);
    while let Some((least, _)) = heap.peek().copied().map(parts)
        && pace.goes_on(meter, 16 * heap.capacity(), |x| costs[x] <= least)?
    {
        for _ in 0..pace.batch {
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

/// Every map on its own, turned to the search's direction.
struct Edges<'a> {
    modulus: Modulus,
    /// A multiplier, a constant and a cost. Against a map with an inverse is along another map.
    maps: Vec<(u64, u64, u64)>,
    /// The maps with no inverse, going backward: a move and an offset in its range.
    folding: Vec<(&'a Move, u64)>,
}

impl<'a> Edges<'a> {
    fn new(sweep: &Sweep<'a>) -> Self {
        let modulus = sweep.moves.modulus;
        let (mut maps, mut folding) = (Vec::new(), Vec::new());
        for by in &sweep.moves.all {
            for offset in 0..by.width {
                let source = |y| by.first_source(modulus.sub(modulus.reduce(y), offset));
                match (sweep.direction, source(0), source(1)) {
                    (Direction::Forward, ..) => {
                        maps.push((by.multiplier, modulus.add(by.constant, offset), by.cost()));
                    }
                    (_, Some(zero), Some(one)) => {
                        maps.push((modulus.sub(one, zero), zero, by.cost()));
                    }
                    _ => folding.push((by, offset)),
                }
            }
        }
        Self {
            modulus,
            maps,
            folding,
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
        for &(by, offset) in &self.folding {
            for y in by.sources(modulus.sub(x, offset)) {
                visit(y, by.cost());
            }
        }
    }
}

/// What a search minds between batches of residues.
struct Pace<'a> {
    /// How many residues a batch has.
    batch: usize,
    nanos_a_batch: f64,
    /// The bytes of the queue that the meter knows of.
    held: usize,
    wanted: Option<&'a [u64]>,
}

impl<'a> Pace<'a> {
    fn new(sweep: &Sweep<'a>, edges: &Edges<'_>, queue_nanos: f64) -> Self {
        let maps = edges.maps.len() + edges.folding.len();
        let batch = MAPS_A_BATCH.div_ceil(maps.max(1));
        Self {
            batch,
            nanos_a_batch: batch as f64 * (EDGE_NANOS * maps as f64 + queue_nanos),
            held: 0,
            wanted: sweep.wanted,
        }
    }

    /// Pays for another batch, unless every wanted residue is settled.
    fn goes_on(
        &mut self,
        meter: &mut Meter<'_>,
        queue_bytes: usize,
        is_settled: impl Fn(usize) -> bool,
    ) -> Result<bool> {
        while let Some([first, rest @ ..]) = self.wanted
            && is_settled(*first as usize)
        {
            self.wanted = Some(rest);
        }
        if self.wanted.is_some_and(<[u64]>::is_empty) {
            return Ok(false);
        }
        meter.hold(queue_bytes - std::mem::replace(&mut self.held, queue_bytes))?;
        meter.spend(self.nanos_a_batch).map(|()| true)
    }
}
