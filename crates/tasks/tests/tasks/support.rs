//! What several files of tests share.

use castout_core::Options;
use castout_tasks::{Input, Task};
use fastrand::Rng;

/// The values of the field called `name`.
pub fn values<'a>(input: &'a Input, name: &str) -> &'a [u64] {
    input.values(input.shape().find(name).unwrap())
}

/// The solver's answers.
pub fn answers(task: &Task, input: &Input) -> Vec<u64> {
    let text = String::from_utf8(task.solve(input, &Options::new()).unwrap()).unwrap();
    let words = text.split_whitespace();
    words.map(|word| word.parse().unwrap()).collect()
}

/// Up to `longest` values of up to `bits` bits, with zeros, repeats and the greatest among them.
pub fn list(rng: &mut Rng, longest: usize, bits: u32) -> Vec<u64> {
    let greatest = u64::MAX >> (64 - bits);
    (0..rng.usize(1..=longest))
        .map(|_| (rng.u64(..=greatest) | [0, 0, 0, greatest][rng.usize(..4)]) >> rng.u32(..bits))
        .collect()
}
