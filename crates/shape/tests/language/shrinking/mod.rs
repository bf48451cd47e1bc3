//! The shrinker: how small it gets students' bugs, in how many runs, and what it promises.

mod graphs;
mod grids;
mod moves;
mod promises;
mod sequences;
mod starts;

use std::collections::HashSet;

use castout_shape::{Input, Shape};
use fastrand::Rng;

const SEEDS: u64 = 21;

struct Bug {
    shape: &'static str,
    start: fn(&mut Rng) -> String,
    fails: fn(&str) -> bool,
}

impl Bug {
    /// Every start ends as this text, in a median of at most so many runs.
    fn ends_as(&self, least: &str, runs: usize) {
        self.ends(runs, |input| input.to_string() == least);
    }

    /// The same, for any input of this size.
    fn ends_with(&self, size: usize, runs: usize) {
        self.ends(runs, |input| input.size() == size);
    }

    fn ends(&self, most_runs: usize, is_least: impl Fn(&Input) -> bool) {
        let shape: Shape = self.shape.parse().unwrap();
        let mut counts = Vec::new();
        for mut rng in (0..SEEDS).map(Rng::with_seed) {
            let mut starts = std::iter::repeat_with(|| (self.start)(&mut rng));
            let start = starts.find(|start| (self.fails)(start)).unwrap();
            let (input, runs) = shrink(&shape, &start, self.fails);
            assert!(is_least(&input), "{start}ended as\n{input}");
            counts.push(runs);
        }
        counts.sort_unstable();
        assert!(counts[counts.len() / 2] <= most_runs, "{counts:?}");
    }
}

fn numbers(text: &str) -> Vec<i64> {
    let words = text.split_ascii_whitespace();
    words.map(|word| word.parse().unwrap()).collect()
}

/// The input that a text is, if it is valid to the letter.
fn valid(shape: &Shape, text: &str) -> Option<Input> {
    Some(shape.validate(text.as_bytes()).ok()?.value)
}

/// The result and the number of runs, having checked all that the predicate is promised.
fn shrink(shape: &Shape, start: &str, mut fails: impl FnMut(&str) -> bool) -> (Input, usize) {
    let start = valid(shape, start).unwrap_or_else(|| panic!("invalid start:\n{start}"));
    let (mut seen, mut best) = (HashSet::from([start.to_string()]), start.clone());
    let checked = |input: &Input| {
        let text = input.to_string();
        assert!(
            valid(shape, &text).as_ref() == Some(input),
            "invalid:\n{text}"
        );
        assert!(input.size() <= best.size(), "{best}grew to\n{text}");
        assert!(seen.insert(text.clone()), "ran twice:\n{text}");
        let has_failed = fails(&text);
        if has_failed {
            best = input.clone();
        }
        has_failed
    };
    let shrunk = start.shrink(checked, || false);
    assert!(shrunk.minimal && shrunk.input == best);
    (best, seen.len() - 1)
}
