//! Plays the game with real baskets.

use super::shape::{A, N, Q, X};
use crate::Input;

/// The most times to pick up a ball for one input.
const BUDGET: u64 = 1 << 24;

pub(super) fn answers(input: &Input) -> Option<Vec<u64>> {
    if input.number(N) * input.number(Q) > BUDGET {
        return None;
    }
    let mut baskets = vec![input.values(A).to_vec()];
    let mut thrown = Vec::new();
    for &divisor in input.values(X) {
        let mut halves: Vec<Vec<u64>> = Vec::new();
        for basket in baskets {
            let (multiples, others) = basket.iter().partition(|&&ball| ball % divisor == 0);
            halves.extend([multiples, others]);
        }
        thrown.push(halves.iter().filter(|half| half.is_empty()).count() as u64);
        halves.retain(|half| !half.is_empty());
        baskets = halves;
    }
    Some(thrown)
}
