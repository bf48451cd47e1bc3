//! The values that can be reached, with the steps between them: sequences of any length.

use foldhash::HashMap;

use super::layer::{Layer, Stepper};
use super::live::Values;
use super::sheet::{Ends, Sheet};
use crate::count::numbers::Numbers;
use crate::job::{Estimate, Job};
use crate::window::{LIMIT, Window, checked};
use crate::{Error, Remedy, Result};

const EDGE_NANOS: f64 = 60.0;
/// A value in the lists and in the map, each of which may be in the middle of growing.
const VALUE_BYTES: f64 = 160.0;
const EDGE_BYTES: f64 = 24.0;
/// Among values that are known to have no end, the search for a cycle stops after this many edges.
const MOST_ENDLESS_EDGES: usize = 1 << 19;

pub(super) struct Graph {
    /// The starts come first.
    pub values: Vec<i128>,
    /// The place of the value that each edge leads to, and its step.
    edges: Vec<(usize, u32)>,
    /// Where the edges of each value begin. Values past these have none.
    first_edges: Vec<usize>,
    /// Whether no edge was left out for want of room.
    pub is_complete: bool,
    /// Whether no edge was left out for leading past the limit on values.
    pub is_in_range: bool,
}

impl Graph {
    /// Breadth first, until there are `most_values` or `most_edges`.
    pub fn explore<V: Clone + Default>(
        job: &mut Job,
        stepper: &Stepper<V>,
        starts: &Layer<V>,
        live: &Values,
        (most_values, most_edges): (usize, usize),
    ) -> Result<Self> {
        let values: Vec<_> = starts.iter().map(|start| start.0).collect();
        let mut places: HashMap<i128, usize> = values.iter().copied().zip(0..).collect();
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
                        let place = *places.entry(to).or_insert_with(|| {
                            graph.values.push(to);
                            graph.values.len() - 1
                        });
                        graph.edges.push((place, step as u32));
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

    fn edges_from(&self, place: usize) -> &[(usize, u32)] {
        let first = |place| {
            self.first_edges
                .get(place)
                .copied()
                .unwrap_or(self.edges.len())
        };
        &self.edges[first(place)..first(place + 1)]
    }

    /// The places with each edge leading forwards. Those that a cycle leads to are left out, and
    /// are an error if they are wanted.
    fn order(&self, sheet: &Sheet) -> Result<Vec<usize>> {
        let mut waiting = vec![0usize; self.values.len()];
        self.edges.iter().for_each(|&(to, _)| waiting[to] += 1);
        let mut order: Vec<_> = (0..waiting.len())
            .filter(|&place| waiting[place] == 0)
            .collect();
        let mut done = 0;
        while let Some(&from) = order.get(done) {
            for &(to, _) in self.edges_from(from) {
                waiting[to] -= 1;
                if waiting[to] == 0 {
                    order.push(to);
                }
            }
            done += 1;
        }
        let endless = (0..waiting.len()).filter(|&place| waiting[place] > 0);
        let Some(end) = endless
            .clone()
            .find(|&place| sheet.place(self.values[place]).is_some())
        else {
            return Ok(order);
        };
        // Each of them has an edge from another, so going back far enough ends on a cycle.
        let mut before = vec![0; waiting.len()];
        for from in endless.rev() {
            self.edges_from(from)
                .iter()
                .for_each(|&(to, _)| before[to] = from);
        }
        let on_cycle = self.values[(0..before.len()).fold(end, |place, _| before[place])];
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
    live: &Values,
    sheet: &Sheet,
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
        let order = graph.order(sheet)?;
        if graph.is_complete {
            break (graph, order);
        }
        let extremes = [graph.values.iter().min(), graph.values.iter().max()];
        let mut extremes = extremes.into_iter().flatten();
        if room >= MOST_ENDLESS_EDGES && extremes.any(|&value| stepper.runs_away(value, live)) {
            job.check(Estimate::memory(f64::INFINITY))
                .map_err(|error| error.with_remedy(Remedy::TighterBounds))?;
        }
        room = room.saturating_mul(8);
    };
    if !graph.is_in_range {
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
            stepper.carry(numbers, step as usize, &count, &mut counts[to]);
            held.bytes += numbers.bytes(numbers.bits([&counts[to]]));
        }
        if sheet.place(graph.values[from]).is_some() {
            ends.push((graph.values[from], count));
        } else {
            held.bytes -= numbers.bytes(bits) - numbers.bytes(0.0);
        }
        job.advance(edges.len() as f64 * numbers.price(bits).add)?;
        job.check(held)?;
    }
    Ok(ends)
}
