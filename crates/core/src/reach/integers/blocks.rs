//! Additions and multipliers of 2 or more, at any distance.
//!
//! A sequence is blocks of additions with a multiplication between each two. After a multiplier a,
//! taking an addition a times is worse than taking it once before. So in a best sequence only the
//! first block can be long, and going back from the target divides the value at each block. That
//! leaves few values at which a multiplication can start. Each start is joined to the best of them
//! by one block.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::{once, successors};

use foldhash::HashMap;

use super::additions::Additions;
use super::path::{LongRun, Weight, comes_first};
use super::search::{Question, STEP_NANOS};
use crate::reach::allowance::{Allowance, Limits, Stop, UNIT_NANOS};
use crate::reach::key::total;
use crate::reach::question::Answers;
use crate::reach::witness::{Run, Witness};
use crate::window::{LIMIT, Window};
use crate::{Error, Result, Step};

/// The bytes for an edge with the value that it may add, or for a rest of the additions.
const ITEM_BYTES: usize = 256;
/// Trying this many constants counts as one unit of work.
const TRIES_PER_UNIT: u128 = 8;

/// The answers, or `None` if the steps do not suit, or the best path of all leaves the bounds.
pub(in crate::reach) fn answer(question: Question<'_>) -> Result<Option<Vec<Option<Witness>>>> {
    let Question { steps, starts, .. } = question;
    let mut additions = Additions::new(steps);
    let is_supported = |step: &Step| match step.multiplier() {
        ..-1 => additions.stride == 0,
        a => a > 0,
    };
    if !steps.iter().all(is_supported) {
        return Ok(None);
    }
    let window = question.window();
    let units = Limits::new(question.options.max_memory, f64::INFINITY).last;
    let units = window.len().min(units.into()) as u64;
    let mut job = question.job(UNIT_NANOS * (units as f64 + starts.len() as f64))?;
    let mut allowance = Allowance::new(&mut job, units);
    let graph =
        Graph::explore(question, window, &mut additions, &mut allowance).and_then(|graph| {
            additions.solve(question.options)?;
            Ok(graph)
        });
    let graph = match graph {
        Ok(graph) => graph,
        Err(Stop::Failed(Error::Cancelled)) => return Err(Error::Cancelled),
        Err(_) => return Ok(None),
    };
    job.hold(ITEM_BYTES * graph.edges.len())?;
    let paths = Paths::find(&graph, &additions, steps);

    let mut answers = Answers::new(starts.len())?;
    for &start in starts {
        job.spend(2.0 * STEP_NANOS * graph.values.len() as f64)?;
        let best = window.contains(start).then(|| paths.best(start)).flatten();
        let Some((weight, node)) = best else {
            answers.found.push(None);
            continue;
        };
        let long_runs = Vec::from_iter(paths.long_runs(graph.values[node] - start, node));
        if question.bounds != Window::ALL
            && !stays_within(&long_runs, steps, start, question.bounds)
        {
            return Ok(None);
        }
        let cost = total(weight.cost)?;
        let runs = runs(if question.with_runs { &long_runs } else { &[] }, steps)?;
        answers.charge(&mut job, runs.len())?;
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
    fn multiplication(self) -> LongRun {
        let (map, times) = (self.map, 1);
        LongRun { map, times }
    }
}

struct Graph {
    /// The target, and then each value at which a best sequence might multiply.
    values: Vec<i128>,
    /// In rising order of where they lead.
    edges: Vec<Edge>,
}

impl Graph {
    /// Goes back from the target, and asks `additions` for every block that a path might have.
    fn explore(
        question: Question<'_>,
        window: Window,
        additions: &mut Additions<'_>,
        allowance: &mut Allowance<'_>,
    ) -> Result<Self, Stop> {
        let Question { steps, target, .. } = question;
        // Moving additions in front of a multiplication may leave the bounds, so this search must
        // ignore them. The caller checks each path against them afterwards.
        let bounds = Window::ALL;
        let useful = Question { bounds, ..question }.window();
        let mut multipliers = Vec::new();
        for (place, step) in steps.iter().enumerate() {
            if step.multiplier() != 1 {
                allowance.spend(steps.len() as u64 / TRIES_PER_UNIT as u64)?;
                let sums = additions.sums(step.multiplier().unsigned_abs() - 1);
                if sums.len() > LIMIT as u128 {
                    return Err(Stop::GaveUp);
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
                    .require(u64::try_from(sources.len() / TRIES_PER_UNIT).unwrap_or(u64::MAX))?;
                tries += 1;
                for source in sources.low..=sources.high {
                    let image = Window::point(source).image(step).intersect(landings);
                    for landing in image.low..=image.high {
                        let gap = value - landing;
                        if gap.unsigned_abs().is_multiple_of(additions.stride) {
                            allowance.spend(1 + u64::from(additions.request(gap)))?;
                            let from = *places.entry(source).or_insert_with(|| {
                                values.push(source);
                                values.len() - 1
                            });
                            let map = (place, landing - step.multiplier() * source);
                            edges.push(Edge { from, to, map, gap });
                        }
                        tries += 1;
                        allowance.spend((tries / TRIES_PER_UNIT) as u64)?;
                        tries %= TRIES_PER_UNIT;
                    }
                }
            }
            allowance.spend((tries / TRIES_PER_UNIT) as u64)?;
            (to, tries) = (to + 1, tries % TRIES_PER_UNIT);
        }
        // With this many starts, one table of the whole window is faster.
        if values.len() as u128 * question.starts.len() as u128 > window.len() {
            return Err(Stop::GaveUp);
        }
        for &start in question.starts.iter().filter(|&&x| window.contains(x)) {
            let new = values
                .iter()
                .filter(|&&value| additions.request(value - start));
            allowance.spend(new.count() as u64)?;
            allowance.job.spend(STEP_NANOS * values.len() as f64)?;
        }
        Ok(Self { values, edges })
    }
}

/// The best path from each value of a graph that starts by multiplying, or is empty.
struct Paths<'a> {
    graph: &'a Graph,
    additions: &'a Additions<'a>,
    weights: Vec<Option<Weight>>,
    first_edges: Vec<Option<&'a Edge>>,
}

impl<'a> Paths<'a> {
    /// Dijkstra's search from the target. A tie is settled by comparing the two sequences.
    fn find(graph: &'a Graph, additions: &'a Additions<'a>, steps: &[Step]) -> Self {
        let mut paths = Self {
            graph,
            additions,
            weights: vec![None; graph.values.len()],
            first_edges: vec![None; graph.values.len()],
        };
        paths.weights[0] = Some(Weight::default());
        let mut heap = BinaryHeap::from([Reverse((Weight::default(), 0))]);
        while let Some(Reverse((rest, node))) = heap.pop() {
            if paths.weights[node] != Some(rest) {
                continue;
            }
            let later = &graph.edges[graph.edges.partition_point(|edge| edge.to < node)..];
            for edge in later.iter().take_while(|edge| edge.to == node) {
                let Some(block) = additions.weight(edge.gap) else {
                    continue;
                };
                let weight = edge.multiplication().weight(steps) + block + rest;
                let known = paths.weights[edge.from];
                if known.is_none_or(|known| weight < known) {
                    paths.weights[edge.from] = Some(weight);
                    heap.push(Reverse((weight, edge.from)));
                } else if known != Some(weight)
                    || !comes_first(
                        once(edge.multiplication()).chain(paths.long_runs(edge.gap, node)),
                        paths.long_runs(0, edge.from),
                    )
                {
                    continue;
                }
                paths.first_edges[edge.from] = Some(edge);
            }
        }
        paths
    }

    /// The weight of the best path from `start`, and the value at which its first block ends.
    fn best(&self, start: i128) -> Option<(Weight, usize)> {
        let gap = |node: usize| self.graph.values[node] - start;
        let long_runs = |node| self.long_runs(gap(node), node);
        let paths =
            self.weights.iter().enumerate().filter_map(|(node, &rest)| {
                Some((rest? + self.additions.weight(gap(node))?, node))
            });
        paths.reduce(|best, path| {
            let wins = path.0 < best.0
                || path.0 == best.0 && comes_first(long_runs(path.1), long_runs(best.1));
            if wins { path } else { best }
        })
    }

    /// A block that adds `gap`, and then the path from `node`.
    fn long_runs(&self, gap: i128, node: usize) -> impl Iterator<Item = LongRun> {
        let edges = successors(self.first_edges[node], |edge| self.first_edges[edge.to]);
        let rest = edges
            .flat_map(|edge| once(edge.multiplication()).chain(self.additions.long_runs(edge.gap)));
        self.additions.long_runs(gap).into_iter().chain(rest)
    }
}

/// Only additions repeat in a run, so a run stays within the bounds if both its ends do.
fn stays_within(long_runs: &[LongRun], steps: &[Step], start: i128, bounds: Window) -> bool {
    let mut x = start;
    long_runs.iter().all(|run| {
        let (at, b) = run.map;
        x = steps[at].multiplier() * x + b * run.times as i128;
        bounds.contains(x)
    })
}

fn runs(long_runs: &[LongRun], steps: &[Step]) -> Result<Vec<Run>> {
    let run = |same: &[LongRun]| {
        let (at, b) = same[0].map;
        let times = u64::try_from(same.iter().map(|run| run.times).sum::<u128>());
        let times = times.map_err(|_| Error::TooLarge {
            what: "the length of a run",
            limit: u64::MAX,
        })?;
        Ok(Run::new(steps[at].with_constant(b), times))
    };
    long_runs.chunk_by(|p, q| p.map == q.map).map(run).collect()
}
