//! The witness rule, taken literally.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use crate::{Step, Witness};

/// A cost and every step taken.
pub type Answer = Option<(u128, Vec<Step>)>;

/// The answer for each residue.
pub fn from(modulus: u64, steps: &[Step], start: u64) -> Vec<Answer> {
    let mut best = explore(steps, start, |map, x| Some(apply(modulus, map, x)));
    (0..modulus).map(|x| best.remove(&x)).collect()
}

/// Goes through the sequences from `start` in the rule's order, and keeps the first to end at each
/// value. It drops only a sequence that has a beaten prefix, or that `apply` does not allow.
pub fn explore<T: Copy + Ord>(
    steps: &[Step],
    start: T,
    apply: impl Fn(&Step, T) -> Option<T>,
) -> BTreeMap<T, (u128, Vec<Step>)> {
    let maps: Vec<Step> = steps
        .iter()
        .flat_map(|step| step.constants().map(|b| step.with_constant(b)))
        .collect();
    let mut best = BTreeMap::new();
    let mut sequences = BinaryHeap::from([Reverse((0u128, 0, Vec::<usize>::new(), start))]);
    while let Some(Reverse((cost, length, taken, x))) = sequences.pop() {
        if best.contains_key(&x) {
            continue;
        }
        best.insert(x, (cost, taken.iter().map(|&map| maps[map]).collect()));
        for (place, map) in maps.iter().enumerate() {
            if let Some(y) = apply(map, x).filter(|y| !best.contains_key(y)) {
                let longer = [&taken[..], &[place]].concat();
                sequences.push(Reverse((
                    cost + u128::from(map.cost()),
                    length + 1,
                    longer,
                    y,
                )));
            }
        }
    }
    best
}

pub fn apply(modulus: u64, map: &Step, x: u64) -> u64 {
    let [a, b] =
        [map.multiplier(), *map.constants().start()].map(|n| n.rem_euclid(modulus.into()) as u128);
    ((a * u128::from(x) + b) % u128::from(modulus)) as u64
}

/// A witness with its runs written out, once they are seen to be collapsed.
pub fn spelled(witness: Option<Witness>) -> Answer {
    let witness = witness?;
    let runs = witness.runs();
    assert!(runs.iter().all(|run| run.times > 0), "{witness}");
    assert!(
        runs.windows(2).all(|pair| pair[0].step != pair[1].step),
        "{witness}"
    );
    let steps = runs
        .iter()
        .flat_map(|run| vec![run.step; run.times as usize]);
    Some((witness.cost().into(), steps.collect()))
}
