//! Additions and multipliers of 2 or more, at any distance.
//!
//! A sequence is blocks of additions with a multiplication between each two. After a multiplier a,
//! taking an addition a times is worse than taking it once before. So in a best sequence only the
//! first block can be long, and going back from the target divides the value at each block. That
//! leaves few values at which a multiplication can start, and each start is joined to the best.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::{once, successors};

use foldhash::HashMap;

use super::additions::Additions;
use super::search::{Question, STEP_NANOS};
use super::way::{Piece, Weight, comes_first};
use crate::reach::answers::Answers;
use crate::reach::key::total;
use crate::reach::meter::{Allowance, Halt, UNIT_NANOS};
use crate::reach::sparse::Limits;
use crate::reach::{Run, Witness};
use crate::window::{LIMIT, Window};
use crate::{Error, Result, Step};

/// The bytes for an edge with the value that it may add, or for a rest of the additions.
const ITEM_BYTES: usize = 256;
/// So many constants are passed over for a unit of work.
const TRIES_A_UNIT: u128 = 8;

/// The answers, or `None` if the steps do not suit, or the best way of all leaves the bounds.
pub(in crate::reach) fn answer(question: Question<'_>) -> Result<Option<Vec<Option<Witness>>>> {
    let Question { steps, starts, .. } = question;
    let mut additions = Additions::new(steps);
    let suits = |step: &Step| match step.multiplier() {
        ..-1 => additions.stride == 0,
        a => a > 0,
    };
    if !steps.iter().all(suits) {
        return Ok(None);
    }
    let window = question.window();
    let units = Limits::new(question.options.max_memory, f64::INFINITY).last;
    let units = window.len().min(units.into()) as u64;
    let mut meter = question.meter(UNIT_NANOS * (units as f64 + starts.len() as f64))?;
    let mut allowance = Allowance::new(&mut meter, units);
    let graph =
        Graph::explore(question, window, &mut additions, &mut allowance).and_then(|graph| {
            additions.solve(question.options)?;
            Ok(graph)
        });
    let graph = match graph {
        Ok(graph) => graph,
        Err(Halt::Failed(Error::Cancelled)) => return Err(Error::Cancelled),
        Err(_) => return Ok(None),
    };
    meter.hold(ITEM_BYTES * graph.edges.len())?;
    let ways = Ways::find(&graph, &additions, steps);

    let mut answers = Answers::new(starts.len())?;
    for &start in starts {
        meter.spend(2.0 * STEP_NANOS * graph.values.len() as f64)?;
        let best = window.contains(start).then(|| ways.best(start)).flatten();
        let Some((weight, node)) = best else {
            answers.found.push(None);
            continue;
        };
        let pieces = Vec::from_iter(ways.pieces(graph.values[node] - start, node));
        if question.bounds != Window::ALL && !stays(&pieces, steps, start, question.bounds) {
            return Ok(None);
        }
        let cost = total(weight.cost)?;
        let runs = runs(if question.with_runs { &pieces } else { &[] }, steps)?;
        answers.pay(&mut meter, runs.len())?;
        answers.found.push(Some(Witness::new(cost, runs)));
    }
    Ok(Some(answers.found))
}

/// A multiplication and the block after it, between two places in [`Graph::values`].
#[derive(Clone, Copy)]
struct Edge {
    from: usize,
    to: usize,
    map: (usize, i128),
    /// What the block adds.
    gap: i128,
}

impl Edge {
    fn multiplication(self) -> Piece {
        let (map, times) = (self.map, 1);
        Piece { map, times }
    }
}

struct Graph {
    /// The target, and then each value at which a best sequence might multiply.
    values: Vec<i128>,
    /// In rising order of where they lead.
    edges: Vec<Edge>,
}

impl Graph {
    /// Goes back from the target, and asks `additions` for every block that a way might have.
    fn explore(
        question: Question<'_>,
        window: Window,
        additions: &mut Additions<'_>,
        allowance: &mut Allowance<'_, '_>,
    ) -> Result<Self, Halt> {
        let Question { steps, target, .. } = question;
        // The exchange that shortens a block may leave the bounds, so they must not narrow this.
        let bounds = Window::ALL;
        let useful = Question { bounds, ..question }.window();
        let mut multipliers = Vec::new();
        for (place, step) in steps.iter().enumerate() {
            if step.multiplier() != 1 {
                allowance.spend(steps.len() as u64 / TRIES_A_UNIT as u64)?;
                let sums = additions.sums(step.multiplier().unsigned_abs() - 1);
                if sums.len() > LIMIT as u128 {
                    return Err(Halt::Spent);
                }
                multipliers.push((place, step, sums));
            }
        }
        let (mut values, mut edges) = (vec![target], Vec::new());
        let mut places = HashMap::from_iter([(target, 0)]);
        let (mut to, mut tries) = (0, 0);
        while let Some(&value) = values.get(to) {
            for &(place, step, sums) in &multipliers {
                let landings = Window::new(value - sums.high, value - sums.low);
                let sources = landings.preimage(step).intersect(useful);
                allowance
                    .afford(u64::try_from(sources.len() / TRIES_A_UNIT).unwrap_or(u64::MAX))?;
                tries += 1;
                for source in sources.low..=sources.high {
                    let image = Window::point(source).image(step).intersect(landings);
                    for landing in image.low..=image.high {
                        let gap = value - landing;
                        if gap.unsigned_abs().is_multiple_of(additions.stride) {
                            allowance.spend(1 + u64::from(additions.ask(gap)))?;
                            let from = *places.entry(source).or_insert_with(|| {
                                values.push(source);
                                values.len() - 1
                            });
                            let map = (place, landing - step.multiplier() * source);
                            edges.push(Edge { from, to, map, gap });
                        }
                        tries += 1;
                        allowance.spend((tries / TRIES_A_UNIT) as u64)?;
                        tries %= TRIES_A_UNIT;
                    }
                }
            }
            allowance.spend((tries / TRIES_A_UNIT) as u64)?;
            (to, tries) = (to + 1, tries % TRIES_A_UNIT);
        }
        // With so many starts, one table of the window serves them sooner.
        if values.len() as u128 * question.starts.len() as u128 > window.len() {
            return Err(Halt::Spent);
        }
        for &start in question.starts.iter().filter(|&&x| window.contains(x)) {
            let new = values.iter().filter(|&&value| additions.ask(value - start));
            allowance.spend(new.count() as u64)?;
            allowance.spend_time(STEP_NANOS * values.len() as f64)?;
        }
        Ok(Self { values, edges })
    }
}

/// The best way from each value of a graph that starts by multiplying, or is empty.
struct Ways<'a> {
    graph: &'a Graph,
    additions: &'a Additions<'a>,
    weights: Vec<Option<Weight>>,
    first_edges: Vec<Option<&'a Edge>>,
}

impl<'a> Ways<'a> {
    /// Dijkstra's search from the target. A tie is settled by comparing the two sequences.
    fn find(graph: &'a Graph, additions: &'a Additions<'a>, steps: &[Step]) -> Self {
        let mut ways = Self {
            graph,
            additions,
            weights: vec![None; graph.values.len()],
            first_edges: vec![None; graph.values.len()],
        };
        ways.weights[0] = Some(Weight::default());
        let mut heap = BinaryHeap::from([Reverse((Weight::default(), 0))]);
        while let Some(Reverse((rest, node))) = heap.pop() {
            if ways.weights[node] != Some(rest) {
                continue;
            }
            let later = &graph.edges[graph.edges.partition_point(|edge| edge.to < node)..];
            for edge in later.iter().take_while(|edge| edge.to == node) {
                let Some(block) = additions.weight(edge.gap) else {
                    continue;
                };
                let weight = edge.multiplication().weight(steps) + block + rest;
                let known = ways.weights[edge.from];
                if known.is_none_or(|known| weight < known) {
                    ways.weights[edge.from] = Some(weight);
                    heap.push(Reverse((weight, edge.from)));
                } else if known != Some(weight)
                    || !comes_first(
                        once(edge.multiplication()).chain(ways.pieces(edge.gap, node)),
                        ways.pieces(0, edge.from),
                    )
                {
                    continue;
                }
                ways.first_edges[edge.from] = Some(edge);
            }
        }
        ways
    }

    /// The weight of the best way from `start`, and the value at which its first block ends.
    fn best(&self, start: i128) -> Option<(Weight, usize)> {
        let gap = |node: usize| self.graph.values[node] - start;
        let pieces = |node| self.pieces(gap(node), node);
        let ways =
            self.weights.iter().enumerate().filter_map(|(node, &rest)| {
                Some((rest? + self.additions.weight(gap(node))?, node))
            });
        ways.reduce(|best, way| {
            let wins =
                way.0 < best.0 || way.0 == best.0 && comes_first(pieces(way.1), pieces(best.1));
            if wins { way } else { best }
        })
    }

    /// A block that adds `gap`, and then the way on from `node`.
    fn pieces(&self, gap: i128, node: usize) -> impl Iterator<Item = Piece> {
        let edges = successors(self.first_edges[node], |edge| self.first_edges[edge.to]);
        let rest = edges
            .flat_map(|edge| once(edge.multiplication()).chain(self.additions.pieces(edge.gap)));
        self.additions.pieces(gap).into_iter().chain(rest)
    }
}

/// Only additions repeat in a piece, so its ends are its extremes.
fn stays(pieces: &[Piece], steps: &[Step], start: i128, bounds: Window) -> bool {
    let mut x = start;
    pieces.iter().all(|piece| {
        let (at, b) = piece.map;
        x = steps[at].multiplier() * x + b * piece.times as i128;
        bounds.contains(x)
    })
}

fn runs(pieces: &[Piece], steps: &[Step]) -> Result<Vec<Run>> {
    let run = |same: &[Piece]| {
        let (at, b) = same[0].map;
        let times = u64::try_from(same.iter().map(|piece| piece.times).sum::<u128>());
        let times = times.map_err(|_| Error::TooLarge {
            what: "the length of a run",
            limit: u64::MAX,
        })?;
        Ok(Run::new(steps[at].with_constant(b), times))
    };
    pieces.chunk_by(|p, q| p.map == q.map).map(run).collect()
}
