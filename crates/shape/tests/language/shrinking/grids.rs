//! Students' mistakes on strings and grids.

use super::starts::{lines, list, word};
use super::{Bug, numbers};

#[test]
fn brackets_that_are_only_counted() {
    Bug {
        shape: "n\ns\nwhere\n1 <= n <= 1e6\ns in [()]\n|s| = n",
        start: |rng| {
            let n = rng.i64(1..=30);
            format!("{n}\n{}", word(rng, n, "()"))
        },
        fails: |text| {
            let steps = text.lines().nth(1).unwrap().bytes();
            let (depth, least) = steps.fold((0, 0), |(depth, least), bracket| {
                let depth = depth + if bracket == b'(' { 1 } else { -1 };
                (depth, depth.min(least))
            });
            depth == 0 && least < 0
        },
    }
    .ends_as("2\n)(\n", 60);
}

#[test]
fn a_search_that_never_steps_back() {
    // It finds a pattern of one letter, and one that starts the text.
    Bug {
        shape: "s\nt\nwhere\ns, t in [a-z]\n1 <= |t| <= |s| <= 1e6",
        start: |rng| word(rng, 30, "xyz") + &word(rng, 4, "xyz"),
        fails: |text| {
            let (s, t) = text.trim_end().split_once('\n').unwrap();
            let mut matched = 0;
            let is_found = s.bytes().any(|letter| {
                matched = (matched + 1) * usize::from(t.as_bytes()[matched] == letter);
                matched == t.len()
            });
            is_found != s.contains(t)
        },
    }
    .ends_as("aab\nab\n", 250);
}

#[test]
fn rooms_that_are_joined_only_upwards_and_leftwards() {
    // A room is counted at each floor with a wall or the edge above it and to its left.
    Bug {
        shape: "h w\nh lines: s\nwhere\n1 <= h, w <= 1000\ns in [.#]\n|s| = w",
        start: |rng| {
            let (h, w) = (rng.i64(1..=30), rng.i64(1..=30));
            format!("{h} {w}\n{}", lines(h, || word(rng, w, "..#")))
        },
        fails: |text| {
            let rows = text.lines().skip(1).zip(0..);
            let cells = rows.flat_map(|(row, y)| row.bytes().zip(0..).map(move |it| (y, it)));
            let floors = cells.filter_map(|(y, (cell, x))| (cell == b'.').then_some((y, x)));
            let mut floors: std::collections::BTreeSet<(i32, i32)> = floors.collect();
            let is_corner =
                |&&(y, x): &&_| !floors.contains(&(y - 1, x)) && !floors.contains(&(y, x - 1));
            let (corners, mut rooms) = (floors.iter().filter(is_corner).count(), 0);
            while let Some(first) = floors.pop_first() {
                let mut stack = vec![first];
                while let Some((y, x)) = stack.pop() {
                    let around = [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)];
                    stack.extend(around.into_iter().filter(|cell| floors.remove(cell)));
                }
                rooms += 1;
            }
            corners != rooms
        },
    }
    .ends_as("2 2\n#.\n..\n", 60);
}

#[test]
fn a_cell_of_a_square_grid_that_a_query_names() {
    // Only a tree with a tree above it, and none to its left, is miscounted.
    Bug {
        shape: "n q\nn lines: s\nq lines: y x\nwhere\n1 <= n, q <= 1000\n\
                s in [.*]\n|s| = n\n1 <= y, x <= n",
        start: |rng| {
            let (n, q) = (rng.i64(1..=30), rng.i64(1..=30));
            let grid = lines(n, || word(rng, n, ".*"));
            format!("{n} {q}\n{grid}{}", lines(q, || list(rng, 2, 1..=n)))
        },
        fails: |text| {
            let rows: Vec<_> = text.lines().collect();
            let is_tree = |y: i64, x: i64| rows[y as usize].as_bytes()[x as usize - 1] == b'*';
            let queries = rows[1 + numbers(rows[0])[0] as usize..].iter();
            queries.map(|query| numbers(query)).any(|query| {
                let (y, x) = (query[0], query[1]);
                y > 1 && x > 1 && is_tree(y, x) && is_tree(y - 1, x) && !is_tree(y, x - 1)
            })
        },
    }
    .ends_as("2 1\n.*\n.*\n2 2\n", 120);
}

#[test]
fn a_greedy_path_through_a_matrix() {
    // One step ahead is all that there is to see in two rows of two.
    Bug {
        shape: "h w\nh lines: a[1..w]\nwhere\n1 <= h, w <= 1000\n0 <= a <= 1e9",
        start: |rng| {
            let (h, w) = (rng.i64(1..=30), rng.i64(1..=30));
            format!("{h} {w}\n{}", lines(h, || list(rng, w, 0..=1000)))
        },
        fails: |text| {
            let a: Vec<_> = text.lines().skip(1).map(numbers).collect();
            let mut best = vec![0; a[0].len() + 1];
            for row in &a {
                (0..row.len()).for_each(|x| best[x + 1] = row[x] + best[x].max(best[x + 1]));
            }
            let at = |&(y, x): &(usize, usize)| a.get(y)?.get(x);
            let step = |&(y, x): &_| [(y + 1, x), (y, x + 1)].into_iter().max_by_key(at);
            let way = std::iter::successors(Some((0, 0)), step).map_while(|cell| at(&cell));
            way.sum::<i64>() != best[a[0].len()]
        },
    }
    .ends_with(8, 300);
}
