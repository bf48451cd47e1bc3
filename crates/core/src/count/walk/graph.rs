//! Counts sequences of any length, as paths in the graph of the values that can be reached.

use foldhash::HashMap;

use super::layer::{Layer, Stepper};
use super::value_set::ValueSet;
use crate::count::scope::{Ends, Scope};
use crate::job::{Estimate, Job};
use crate::numbers::Numbers;
use crate::window::{LIMIT, Window, checked};
use crate::{Error, Remedy, Result};

const EDGE_NANOS: f64 = 60.0;
/// The memory for a value in the lists and in the hash map, any of which may be growing.
const VALUE_BYTES: f64 = 160.0;
const EDGE_BYTES: f64 = 24.0;
/// Among values that are known to have no end, the search for a cycle stops after this many edges.
const MOST_ENDLESS_EDGES: usize = 1 << 19;

pub(super) struct Graph {
    /// The value of each node. The starts come first.
    pub values: Vec<i128>,
    /// The node that each edge leads to, and the index of its step.
    edges: Vec<(usize, u32)>,
    /// The index in `edges` of the first edge of each node. Nodes past the end have no edges.
    first_edges: Vec<usize>,
    /// Whether no edge was left out for want of room.
    pub is_complete: bool,
    /// Whether no edge was left out for leading past the limit on values.
    pub is_in_range: bool,
}

impl Graph {
    /// Searches breadth first from `starts`, and stops early at `most_values` or `most_edges`.
    pub fn explore<V: Clone + Default>(
        job: &mut Job,
        stepper: &Stepper<V>,
        starts: &Layer<V>,
        live: &ValueSet,
        (most_values, most_edges): (usize, usize),
    ) -> Result<Self> {
        let values: Vec<_> = starts.iter().map(|start| start.0).collect();
        let mut nodes: HashMap<i128, usize> = values.iter().copied().zip(0..).collect();
        let mut graph = Self {
            values,
            edges: Vec::new(),
            first_edges: Vec::new(),
            is_complete: false,
            is_in_range: true,
        };
        while let Some(&from) = graph.values.get(graph.first_edges.len()) {
            graph.first_edges.push(graph.edges.len());
            job.advance(stepper.len() as f64 * 10.0)?;
            for step in 0..stepper.len() {
                for part in stepper
                    .images(step, from)
                    .into_iter()
                    .flat_map(|image| live.parts(image))
                {
                    let held = part.intersect(Window::new(-LIMIT, LIMIT));
                    graph.is_in_range &= held == part;
                    for to in held.low..=held.high {
                        if graph.values.len() > most_values || graph.edges.len() > most_edges {
                            return Ok(graph);
                        }
                        let node = *nodes.entry(to).or_insert_with(|| {
                            graph.values.push(to);
                            graph.values.len() - 1
                        });
                        graph.edges.push((node, step as u32));
                        job.advance(EDGE_NANOS)?;
                        if graph.edges.len().is_multiple_of(1 << 12) {
                            job.check(graph.memory())?;
                        }
                    }
                }
            }
        }
        graph.is_complete = true;
        Ok(graph)
    }

    fn memory(&self) -> Estimate {
        Estimate::memory(
            VALUE_BYTES * self.values.len() as f64 + EDGE_BYTES * self.edges.len() as f64,
        )
    }

    fn edges_from(&self, node: usize) -> &[(usize, u32)] {
        let first = |node| {
            self.first_edges
                .get(node)
                .copied()
                .unwrap_or(self.edges.len())
        };
        &self.edges[first(node)..first(node + 1)]
    }

    /// Sorts the nodes by Kahn's algorithm. Those that a cycle leads to are left out. If one of
    /// them is wanted, its count is infinite, which is the error.
    fn topological_order(&self, scope: &Scope) -> Result<Vec<usize>> {
        let mut in_degrees = vec![0usize; self.values.len()];
        self.edges.iter().for_each(|&(to, _)| in_degrees[to] += 1);
        let mut order: Vec<_> = (0..in_degrees.len())
            .filter(|&node| in_degrees[node] == 0)
            .collect();
        let mut done = 0;
        while let Some(&from) = order.get(done) {
            for &(to, _) in self.edges_from(from) {
                in_degrees[to] -= 1;
                if in_degrees[to] == 0 {
                    order.push(to);
                }
            }
            done += 1;
        }
        let after_cycle = (0..in_degrees.len()).filter(|&node| in_degrees[node] > 0);
        let Some(end) = after_cycle
            .clone()
            .find(|&node| scope.wanted_offset(self.values[node]).is_some())
        else {
            return Ok(order);
        };
        // Each of them has an edge from another, so going back far enough ends on a cycle.
        let mut before = vec![0; in_degrees.len()];
        for from in after_cycle.rev() {
            self.edges_from(from)
                .iter()
                .for_each(|&(to, _)| before[to] = from);
        }
        let on_cycle = self.values[(0..before.len()).fold(end, |node, _| before[node])];
        Err(Error::infinite(format!(
            "a sequence that ends at {} can go from {on_cycle} back to {on_cycle} any number of times",
            self.values[end]
        )))
    }
}

/// The counts after any number of steps from `starts`, for the wanted values at least.
///
/// A cycle in a part of the graph is a cycle in the whole. So ever larger parts are tried, and an
/// infinite count is found even where the values have no end.
pub(super) fn any_length<N: Numbers>(
    numbers: &N,
    job: &mut Job,
    stepper: &Stepper<N::Value>,
    starts: Layer<N::Value>,
    live: &ValueSet,
    scope: &Scope,
) -> Result<Ends<N::Value>> {
    let mut room: usize = 1 << 10;
    let (graph, order) = loop {
        let graph = Graph::explore(job, stepper, &starts, live, (room, room));
        let graph = graph.map_err(|error| {
            match checked(live.hull().low).and(checked(live.hull().high)) {
                Ok(_) => error,
                Err(_) => error.with_remedy(Remedy::TighterBounds),
            }
        })?;
        let order = graph.topological_order(scope)?;
        if graph.is_complete {
            break (graph, order);
        }
        let extremes = [graph.values.iter().min(), graph.values.iter().max()];
        let mut extremes = extremes.into_iter().flatten();
        if room >= MOST_ENDLESS_EDGES && extremes.any(|&value| stepper.diverges(value, live)) {
            // The whole graph is infinite, so it is refused as needing unlimited memory.
            job.check(Estimate::memory(f64::INFINITY))
                .map_err(|error| error.with_remedy(Remedy::TighterBounds))?;
        }
        room = room.saturating_mul(8);
    };
    if !graph.is_in_range {
        // This reports that a value has too many digits.
        checked(i128::MAX)?;
    }
    let mut counts: Vec<_> = starts.into_iter().map(|(_, count)| count).collect();
    counts.resize(graph.values.len(), N::Value::default());
    let (mut ends, mut held) = (Vec::new(), graph.memory());
    for from in order {
        let count = std::mem::take(&mut counts[from]);
        let (bits, edges) = (numbers.bits([&count]), graph.edges_from(from));
        for &(to, step) in edges {
            held.bytes -= numbers.bytes(numbers.bits([&counts[to]]));
            stepper.add_ways(numbers, step as usize, &count, &mut counts[to]);
            held.bytes += numbers.bytes(numbers.bits([&counts[to]]));
        }
        if scope.wanted_offset(graph.values[from]).is_some() {
            ends.push((graph.values[from], count));
        } else {
            held.bytes -= numbers.bytes(bits) - numbers.bytes(0.0);
        }
        job.advance(edges.len() as f64 * numbers.price(bits).add)?;
        job.check(held)?;
    }
    Ok(ends)
}
