//! Plain random inputs, such as a judge's own tests are.

use std::ops::RangeInclusive;

use fastrand::Rng;

pub const BILLION: i64 = 1_000_000_000;

pub fn join(values: impl IntoIterator<Item = i64>) -> String {
    let words: Vec<_> = values.into_iter().map(|it| it.to_string()).collect();
    words.join(" ") + "\n"
}

pub fn list(rng: &mut Rng, n: i64, values: RangeInclusive<i64>) -> String {
    join((0..n).map(|_| rng.i64(values.clone())))
}

/// Up to 30 values, after their count.
pub fn counted(rng: &mut Rng, values: RangeInclusive<i64>) -> String {
    let n = rng.i64(1..=30);
    format!("{n}\n{}", list(rng, n, values))
}

pub fn lines(n: i64, mut line: impl FnMut() -> String) -> String {
    (0..n).map(|_| line()).collect()
}

pub fn word(rng: &mut Rng, n: i64, letters: &str) -> String {
    let letters = (0..n).map(|_| rng.choice(letters.as_bytes()).unwrap());
    letters
        .map(|&letter| letter as char)
        .chain(['\n'])
        .collect()
}

pub fn range(rng: &mut Rng, n: i64) -> String {
    let (a, b) = (rng.i64(1..=n), rng.i64(1..=n));
    join([a.min(b), a.max(b)])
}

pub fn shuffled(rng: &mut Rng, n: i64) -> Vec<i64> {
    let mut values: Vec<_> = (1..=n).collect();
    rng.shuffle(&mut values);
    values
}

/// A tree with up to `more` other edges, all different, in any order and direction.
pub fn edges(rng: &mut Rng, n: i64, more: usize) -> Vec<[i64; 2]> {
    let mut pairs: Vec<_> = (1..n as usize).map(|v| [rng.usize(..v), v]).collect();
    for _ in 0..more {
        let v = rng.usize(1..n as usize);
        pairs.push([rng.usize(..v), v]);
    }
    pairs.sort_unstable();
    pairs.dedup();
    rng.shuffle(&mut pairs);
    pairs.iter_mut().for_each(|pair| rng.shuffle(pair));
    let names = shuffled(rng, n);
    pairs.iter().map(|pair| pair.map(|v| names[v])).collect()
}

pub fn plain(edges: &[[i64; 2]]) -> String {
    edges.iter().copied().map(join).collect()
}

pub fn weighted(rng: &mut Rng, edges: &[[i64; 2]]) -> String {
    let line = |&[u, v]: &[i64; 2]| join([u, v, rng.i64(1..=BILLION)]);
    edges.iter().map(line).collect()
}

pub fn tree(rng: &mut Rng) -> String {
    let n = rng.i64(2..=30);
    format!("{n}\n{}", plain(&edges(rng, n, 0)))
}

pub fn permutation(rng: &mut Rng) -> String {
    let n = rng.i64(1..=30);
    format!("{n}\n{}", join(shuffled(rng, n)))
}
