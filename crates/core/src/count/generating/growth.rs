//! Upper bounds on the bits of exact counts of sums.
//!
//! A series F with no negative coefficient has F[n] ≤ F(r) / r^n for every r > 0. With r = e^−t,
//! the logarithm of that bound is convex in t, so a ternary search finds the best.

use std::f64::consts::LN_2;

use super::coins::Coins;

/// A bound for the count of sequences with any one sum up to `sum`.
pub(super) fn sequence_bits(coins: &[Coins], sum: u128) -> f64 {
    least_bound(sum, |t| {
        let of_range = |coins: &Coins| {
            let spread = (-t * coins.count as f64).exp_m1() / (-t).exp_m1();
            coins.ways as f64 * (-t * coins.first as f64).exp() * spread
        };
        // F = 1 / (1 − P), which has no value once P reaches 1.
        -(-coins.iter().map(of_range).sum::<f64>().min(1.0)).ln_1p()
    })
}

/// A bound for the count of multisets with any one sum up to `sum`.
pub(super) fn multiset_bits(coins: &[Coins], sum: u128) -> f64 {
    least_bound(sum, |t| {
        let mut log = 0.0;
        for coins in coins {
            // Coins of nearly the same size are all treated as the least of them.
            let mut coin = coins.first;
            while coin < coins.end() {
                let alike = (1 + coin / 8).min(coins.end() - coin);
                log -= coins.ways as f64 * alike as f64 * (-(-t * coin as f64).exp_m1()).ln();
                coin += alike;
            }
        }
        log
    })
}

/// The least of the bounds in bits, given log F(e^−t).
fn least_bound(sum: u128, log_series: impl Fn(f64) -> f64) -> f64 {
    let bound = |log_t: f64| log_series(log_t.exp()) + sum as f64 * log_t.exp();
    let (mut low, mut high) = (-90.0, 6.0);
    for _ in 0..24 {
        let third = (high - low) / 3.0;
        if bound(low + third) < bound(high - third) {
            high -= third;
        } else {
            low += third;
        }
    }
    bound(high) / LN_2
}
