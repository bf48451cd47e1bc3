//! Whether a list of edges is the graph that it is declared to be.

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};

use super::check::Fault;
use super::table::Input;
use crate::model::{Graph, Path};

impl Input {
    pub(super) fn check_graph(&self, graph: &Graph, path: &Path) -> Result<(), Fault> {
        let vertices = graph.vertices.each_ref();
        let [Ok(first), Ok(last)] = vertices.map(|end| self.evaluate(end, path)) else {
            return Err(("its vertices are undefined".to_owned(), None));
        };
        let rows = self.rows(graph.edges, path).size_hint().0;
        // There may be far more vertices than edges. So only the first `direct` have a fixed index,
        // and the others get one when they first appear.
        let direct = (last - first + 1).clamp(0, 2 * rows as i128);
        let (mut numbers, mut edges) = (HashMap::new(), Vec::new());
        let (mut leaders, mut merges) = (Vec::from_iter(0..direct as u32), 0);
        let may_repeat = graph.is_simple && !graph.is_tree;
        let mut seen = HashSet::with_capacity(if may_repeat { rows } else { 0 });
        for path in self.rows(graph.edges, path) {
            let [Ok(u), Ok(v)] = graph.ends.each_ref().map(|end| self.evaluate(end, &path)) else {
                continue;
            };
            let [a, b] = [u, v].map(|vertex| {
                if (first..first + direct).contains(&vertex) {
                    return (vertex - first) as u32;
                }
                *numbers.entry(vertex).or_insert_with(|| {
                    leaders.push(leaders.len() as u32);
                    leaders.len() as u32 - 1
                })
            });
            let joins = union(&mut leaders, a, b);
            merges += i128::from(joins);
            let fault = match () {
                () if u == v && (graph.is_simple || graph.is_dag) => "is a loop",
                () if graph.is_tree && !joins => "closes a cycle",
                () if may_repeat && !seen.insert((a.min(b), a.max(b))) => {
                    "joins two vertices again"
                }
                () => {
                    edges.extend(graph.is_dag.then_some((a, b)));
                    continue;
                }
            };
            let value = self.values_in(&graph.ends.each_ref(), &path).1;
            return Err((format!("the edge ({u}, {v}) {fault}"), value));
        }
        let parts = last - first + 1 - merges;
        if graph.is_connected && parts > 1 {
            Err((format!("it falls into {parts} parts"), None))
        } else if has_cycle(leaders.len(), edges) {
            Err(("it has a cycle".to_owned(), None))
        } else {
            Ok(())
        }
    }
}

/// Joins two sets, and tells whether they were apart.
fn union(leaders: &mut [u32], a: u32, b: u32) -> bool {
    let [a, b] = [a, b].map(|mut vertex| {
        while leaders[vertex as usize] != vertex {
            leaders[vertex as usize] = leaders[leaders[vertex as usize] as usize];
            vertex = leaders[vertex as usize];
        }
        vertex
    });
    leaders[a.max(b) as usize] = a.min(b);
    a != b
}

/// Removes vertices that no edge enters, until none is left or a cycle stops it.
fn has_cycle(vertices: usize, mut edges: Vec<(u32, u32)>) -> bool {
    edges.sort_unstable();
    let mut entering = vec![0u32; vertices];
    edges.iter().for_each(|&(_, to)| entering[to as usize] += 1);
    let mut free: Vec<_> = (0..vertices as u32)
        .filter(|&vertex| entering[vertex as usize] == 0)
        .collect();
    let mut left = edges.len();
    while let Some(vertex) = free.pop() {
        let start = edges.partition_point(|&(from, _)| from < vertex);
        for &(_, to) in edges[start..].iter().take_while(|edge| edge.0 == vertex) {
            left -= 1;
            entering[to as usize] -= 1;
            free.extend((entering[to as usize] == 0).then_some(to));
        }
    }
    left > 0
}
