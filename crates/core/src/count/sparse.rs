//! Step by step, keeping only the indices that are reached.

use std::collections::HashMap;

use super::numbers::Numbers;
use super::stage::{Space, Stage};
use crate::job::Job;
use crate::{Error, Result};

/// The nanoseconds to find an index in the map.
pub(super) const LOOKUP_NANOS: f64 = 60.0;

pub(super) fn run<N: Numbers>(
    numbers: &N,
    job: &mut Job,
    space: Space,
    stages: &[Stage],
    nanos_per_map: f64,
) -> Result<HashMap<u128, N::Value>> {
    let mut counts = HashMap::from([(0, numbers.whole())]);
    for stage in stages {
        for _ in 0..stage.times {
            let mut next: HashMap<u128, N::Value> = HashMap::new();
            reserve(&mut next, counts.len())?;
            for run in stage.runs() {
                let ways = numbers.integer(&run.ways.into());
                for (&index, count) in &counts {
                    let count = numbers.mul(count, &ways);
                    let first = index * u128::from(run.multiplier) + run.first;
                    for index in first..first + run.count {
                        let index = if space.wraps {
                            index % space.len
                        } else {
                            index
                        };
                        if index < space.len {
                            reserve(&mut next, 1)?;
                            numbers.add(next.entry(index).or_default(), &count);
                        }
                        job.advance(nanos_per_map)?;
                    }
                }
            }
            next.values_mut()
                .for_each(|count| numbers.share(count, &stage.total));
            counts = next;
        }
    }
    Ok(counts)
}

fn reserve<V>(counts: &mut HashMap<u128, V>, more: usize) -> Result<()> {
    let needed = 2 * (counts.len() + more) as u64 * size_of::<(u128, V)>() as u64;
    counts
        .try_reserve(more)
        .map_err(|_| Error::OutOfMemory { needed })
}

/// At least the number of indices that `times` steps of a stage reach from one.
pub(super) fn fan_out(stage: &Stage, times: u64) -> f64 {
    let (maps, times) = (stage.maps, times as f64);
    if !stage.commutes {
        return maps.powf(times);
    }
    // Only how often each map is taken matters: C(times + maps − 1, times). Each factor is at
    // least 2, so 128 of them pass any space.
    let (few, many) = (times.min(maps - 1.0), times.max(maps - 1.0));
    (1..=few.min(128.0) as u32)
        .map(|i| 1.0 + many / f64::from(i))
        .product()
}
