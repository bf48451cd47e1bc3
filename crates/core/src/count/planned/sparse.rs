//! Step by step, keeping only the indices that are reached.

use std::collections::HashMap;

use super::stage::{Run, Space, Stage};
use crate::job::Job;
use crate::numbers::Numbers;
use crate::{Error, Result};

/// A constant that a step adds, and the sign with which the count arrives there. Only inclusion and
/// exclusion uses `Minus`.
pub(crate) enum Term {
    Plus(u128),
    Minus(u128),
}

/// One term for each map of a run, which gives the plain counts.
pub(crate) fn every_map(run: Run) -> impl Iterator<Item = Term> {
    (run.first..run.first + run.count).map(Term::Plus)
}

/// The count at each index that is reached, where `terms` says what each run of maps adds.
pub(crate) fn run<N: Numbers, Terms: Iterator<Item = Term>>(
    numbers: &N,
    job: &mut Job,
    space: Space,
    stages: &[Stage],
    nanos_per_term: f64,
    terms: impl Fn(Run) -> Terms,
) -> Result<HashMap<u128, N::Value>> {
    let mut counts = HashMap::from([(0, numbers.one())]);
    for stage in stages {
        for _ in 0..stage.times {
            let mut next: HashMap<u128, N::Value> = HashMap::new();
            reserve(&mut next, counts.len())?;
            for run in stage.runs() {
                let ways = numbers.integer(&run.ways.into());
                for (&from, count) in &counts {
                    let count = numbers.mul(count, &ways);
                    for term in terms(run) {
                        job.advance(nanos_per_term)?;
                        let (Term::Plus(constant) | Term::Minus(constant)) = term;
                        let mut index = from * u128::from(run.multiplier) + constant;
                        if index >= space.len {
                            if !space.wraps {
                                break;
                            }
                            index %= space.len;
                        }
                        reserve(&mut next, 1)?;
                        let sum = next.entry(index).or_default();
                        match term {
                            Term::Plus(_) => numbers.add(sum, &count),
                            Term::Minus(_) => numbers.sub(sum, &count),
                        }
                    }
                }
            }
            next.values_mut()
                .for_each(|count| numbers.normalize(count, &stage.total));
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

/// Upper bounds on the work of [`run`].
pub(crate) struct Size {
    /// The indices that are reached in the end.
    pub reached: f64,
    /// The terms that are taken on the way.
    pub taken: f64,
}

impl Size {
    pub fn new(space: Space, stages: &[Stage], terms: impl Fn(&Stage) -> f64) -> Self {
        let (mut in_use, mut reached, mut taken) = (1, 1.0, 0.0);
        // The indices lie in so many intervals of this width, which additions only widen.
        let (mut intervals, mut width) = (1.0, 1.0);
        for stage in stages {
            // A term may lie one past the greatest constant.
            in_use = space.after(in_use + u128::from(stage.times), stage, stage.times);
            let (terms, times) = (terms(stage), stage.times as f64);
            let spread = stage.spread(space).map(|spread| spread as f64 + 1.0);
            let after = |times| {
                let room = spread.map_or(f64::INFINITY, |by| intervals * (width + times * by));
                (reached * fan_out(terms, times, stage.commutes)).min(room.min(in_use as f64))
            };
            let mut visited = times * after(times - 1.0);
            if terms >= 2.0 {
                visited = visited.min(2.0 * reached * terms.powf(times - 1.0));
            }
            // Finding the runs of a tally costs about a term for every 64 entries.
            taken += visited * terms + times * stage.tally.len() as f64 / 64.0;
            reached = after(times);
            (intervals, width) = match spread {
                Some(by) => (intervals, width + times * by),
                None => (reached, 1.0),
            };
        }
        Self { reached, taken }
    }
}

/// An upper bound on the number of indices that `times` steps reach from one index.
fn fan_out(terms: f64, times: f64, commute: bool) -> f64 {
    if !commute {
        return terms.powf(times);
    }
    // Only how often each term is taken matters, which gives C(times + terms − 1, times). Each
    // factor below is at least 2, so 128 of them are more than any space holds.
    let (few, many) = (times.min(terms - 1.0), times.max(terms - 1.0));
    (1..=few.min(128.0) as u32)
        .map(|i| 1.0 + many / f64::from(i))
        .product()
}
