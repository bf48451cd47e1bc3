//! Students' mistakes on trees and graphs.

use super::starts::{edges, join, lines, list, plain, tree, weighted};
use super::{Bug, numbers};

const TREE: &str = "n\nn-1 lines: u v\nwhere\n1 <= n <= 2e5\n(u, v) is a tree on 1..n";
const FAR: i64 = i64::MAX / 2;

/// The distances between all pairs, where each edge is two ends and maybe a length.
fn distances<'a>(n: i64, edges: impl Iterator<Item = &'a [i64]>) -> Vec<Vec<i64>> {
    let n = n as usize + 1;
    let mut d = vec![vec![FAR; n]; n];
    (0..n).for_each(|v| d[v][v] = 0);
    for edge in edges {
        let (u, v) = (edge[0] as usize, edge[1] as usize);
        d[u][v] = d[u][v].min(*edge.get(2).unwrap_or(&1));
        d[v][u] = d[u][v];
    }
    for (k, u) in (1..n).flat_map(|k| (1..n).map(move |u| (k, u))) {
        (1..n).for_each(|v| d[u][v] = d[u][v].min(d[u][k] + d[k][v]));
    }
    d
}

#[test]
fn a_vertex_of_degree_four() {
    Bug {
        shape: TREE,
        start: tree,
        fails: |text| {
            let ends = numbers(text).split_off(1);
            (ends.iter()).any(|end| ends.iter().filter(|other| end == *other).count() >= 4)
        },
    }
    .ends_as("5\n1 2\n1 3\n1 4\n1 5\n", 24);
}

#[test]
fn a_diameter_that_must_pass_through_the_root() {
    // Below the root's one child hang two paths of two edges each.
    Bug {
        shape: TREE,
        start: tree,
        fails: |text| {
            let all = numbers(text);
            let (n, d) = (all[0] as usize, distances(all[0], all[1..].chunks(2)));
            let pairs = || (1..=n).flat_map(|u| (1..=n).map(move |v| (u, v)));
            let through_root = pairs().filter(|&(u, v)| d[u][v] == d[u][1] + d[1][v]);
            through_root.map(|(u, v)| d[u][v]).max() != pairs().map(|(u, v)| d[u][v]).max()
        },
    }
    .ends_with(11, 150);
}

#[test]
fn a_parent_that_comes_after_its_child() {
    Bug {
        shape: "n\np[2..n]\nwhere\n1 <= n <= 2e5\n(i, p) is a tree on 1..n",
        start: |rng| {
            let n = rng.i64(2..=30);
            let edges = edges(rng, n, 0);
            let d = distances(n, edges.iter().map(|edge| &edge[..]));
            let is_parent = |v: usize, p: usize| d[v][p] == 1 && d[1][p] < d[1][v];
            let parent = |v| {
                (1..=n)
                    .find(|&p| is_parent(v as usize, p as usize))
                    .unwrap()
            };
            format!("{n}\n{}", join((2..=n).map(parent)))
        },
        fails: |text| (numbers(text)[1..].iter().zip(2..)).any(|(&parent, child)| parent > child),
    }
    .ends_as("3\n3 1\n", 30);
}

#[test]
fn a_depth_that_overflows() {
    Bug {
        shape: "n\nn-1 lines: u v w\nwhere\n1 <= n <= 2e5\n(u, v) is a tree on 1..n\n1 <= w <= 1e9",
        start: |rng| {
            let n = rng.i64(2..=30);
            let edges = edges(rng, n, 0);
            format!("{n}\n{}", weighted(rng, &edges))
        },
        fails: |text| {
            let all = numbers(text);
            (distances(all[0], all[1..].chunks(3))[1][1..].iter()).any(|&depth| depth >= 1 << 31)
        },
    }
    .ends_with(10, 600);
}

#[test]
fn a_path_s_maximum_without_its_top() {
    // The top is neither end, so the path has three vertices.
    Bug {
        shape: "n q\nc[1..n]\nn-1 lines: u v\nq lines: a b\nwhere\n1 <= n, q <= 2e5\n\
                1 <= c <= 1e9\n(u, v) is a tree on 1..n\n1 <= a, b <= n",
        start: |rng| {
            let (n, q) = (rng.i64(2..=30), rng.i64(1..=30));
            let (c, tree) = (list(rng, n, 1..=1000), plain(&edges(rng, n, 0)));
            format!("{n} {q}\n{c}{tree}{}", lines(q, || list(rng, 2, 1..=n)))
        },
        fails: |text| {
            let all = numbers(text);
            let (n, c) = (all[0] as usize, &all[1..]);
            let (edges, queries) = all[2 + n..].split_at(2 * n - 2);
            let d = distances(all[0], edges.chunks(2));
            queries.chunks(2).any(|query| {
                let (a, b) = (query[0] as usize, query[1] as usize);
                let path = || (1..=n).filter(|&v| d[a][v] + d[v][b] == d[a][b]);
                let top = path().min_by_key(|&v| d[1][v]).unwrap();
                top != a && top != b && path().all(|v| v == top || c[v] < c[top])
            })
        },
    }
    .ends_with(11, 150);
}

#[test]
fn the_fewest_edges_taken_for_the_shortest_way() {
    // A simple graph has two ways between two vertices only if it has a cycle.
    Bug {
        shape: "n m\nm lines: u v w\nwhere\n2 <= n <= 1e5\nm <= 2e5\n1 <= w <= 1e9\n\
                (u, v) is a simple connected graph on 1..n\nu < v",
        start: |rng| {
            let n = rng.i64(2..=30);
            let mut edges = edges(rng, n, 20);
            edges.iter_mut().for_each(|edge| edge.sort_unstable());
            format!("{n} {}\n{}", edges.len(), weighted(rng, &edges))
        },
        fails: |text| {
            let mut all = numbers(text);
            let shortest = distances(all[0], all[2..].chunks(3))[1][all[0] as usize];
            all[2..].chunks_mut(3).for_each(|edge| edge[2] += 1 << 40);
            distances(all[0], all[2..].chunks(3))[1][all[0] as usize] % (1 << 40) != shortest
        },
    }
    .ends_with(11, 300);
}

#[test]
fn two_colours_tried_only_from_the_first_vertex() {
    Bug {
        shape: "n m\nm lines: u v\nwhere\n1 <= n <= 1e5\n0 <= m <= 2e5\n\
                (u, v) is a simple graph on 1..n",
        start: |rng| {
            let n = rng.i64(2..=30);
            let mut edges = edges(rng, n, 15);
            edges.retain(|_| rng.u8(..4) > 0);
            format!("{n} {}\n{}", edges.len(), plain(&edges))
        },
        fails: |text| {
            let all = numbers(text);
            let d = distances(all[0], all[2..].chunks(2));
            let has_odd_cycle = |from: &Vec<i64>| {
                let mut ends = all[2..]
                    .chunks(2)
                    .map(|it| [0, 1].map(|at| from[it[at] as usize]));
                ends.any(|[u, v]| u == v && u < FAR)
            };
            !has_odd_cycle(&d[1]) && d.iter().any(has_odd_cycle)
        },
    }
    .ends_as("4 3\n2 3\n2 4\n3 4\n", 150);
}

#[test]
fn a_dag_taken_in_the_order_of_its_edges() {
    Bug {
        shape: "n m\nm lines: u v\nwhere\n1 <= n <= 1e9\n0 <= m <= 2e5\n(u, v) is a dag on 1..n",
        start: |rng| {
            let mut edges = edges(rng, 30, 15);
            edges.iter_mut().for_each(|edge| edge.sort_unstable());
            let far_apart: Vec<_> = edges.iter().map(|it| it.map(|v| v * 999_983)).collect();
            format!("1000000000 {}\n{}", edges.len(), plain(&far_apart))
        },
        fails: |text| {
            let all = numbers(text);
            let edges: Vec<_> = all[2..].chunks(2).collect();
            (0..edges.len()).any(|at| edges[at..].iter().any(|later| later[1] == edges[at][0]))
        },
    }
    .ends_as("3 2\n1 2\n3 1\n", 60);
}
