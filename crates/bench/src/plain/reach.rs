//! Plain searches over the residues, as a contestant would write them.
//!
//! A step is (a, b, cost) for x → a·x + b, with a and b reduced. Both go forward from `start`, so
//! they compare with `Reach::from`. M must be below 2^32.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// The fewest steps to each residue, or `u32::MAX`. It ignores costs.
pub fn breadth_first(modulus: u64, steps: &[(u64, u64, u64)], start: u64) -> Vec<u32> {
    let mut lengths = vec![u32::MAX; modulus as usize];
    let mut queue = VecDeque::from([start as u32]);
    lengths[start as usize] = 0;
    while let Some(x) = queue.pop_front() {
        let length = lengths[x as usize] + 1;
        for &(a, b, _) in steps {
            let y = ((a * u64::from(x) + b) % modulus) as usize;
            if lengths[y] == u32::MAX {
                lengths[y] = length;
                queue.push_back(y as u32);
            }
        }
    }
    lengths
}

/// The least cost to each residue, or `u64::MAX`.
pub fn dijkstra(modulus: u64, steps: &[(u64, u64, u64)], start: u64) -> Vec<u64> {
    let mut costs = vec![u64::MAX; modulus as usize];
    let mut heap = BinaryHeap::from([Reverse((0, start as u32))]);
    costs[start as usize] = 0;
    while let Some(Reverse((cost, x))) = heap.pop() {
        if cost > costs[x as usize] {
            continue;
        }
        for &(a, b, step_cost) in steps {
            let y = ((a * u64::from(x) + b) % modulus) as usize;
            if cost + step_cost < costs[y] {
                costs[y] = cost + step_cost;
                heap.push(Reverse((costs[y], y as u32)));
            }
        }
    }
    costs
}
