//! What the tests and the benchmark share.

use crate::{Count, Step};

pub const MODULI: [u64; 6] = [1, 2, 12, 998_244_353, 1_000_000_007, u64::MAX];
pub const P: u64 = 1_000_000_007;
pub const E18: u64 = 10u64.pow(18);

pub fn steps(text: &str) -> Vec<Step> {
    text.split_whitespace()
        .map(|step| step.parse().unwrap())
        .collect()
}

pub fn cyclic(modulus: u64, times: u64, text: &str) -> Count {
    Count::new(modulus).unwrap().stage(times, &steps(text))
}

pub fn sums(times: u64, text: &str) -> Count {
    Count::sums().stage(times, &steps(text))
}
