//! Plain ways to split values by divisors. Both return the number of groups after each divisor.

use std::collections::HashMap;

/// Real baskets: one division for each value and divisor.
pub fn baskets(values: &[u64], divisors: &[u64]) -> Vec<usize> {
    let mut baskets = vec![values.to_vec()];
    let round = |&divisor: &u64| {
        let mut next = Vec::new();
        for basket in &baskets {
            let (multiples, rest): (Vec<u64>, Vec<u64>) = basket
                .iter()
                .partition(|value| value.is_multiple_of(divisor));
            next.extend(
                [multiples, rest]
                    .into_iter()
                    .filter(|half| !half.is_empty()),
            );
        }
        baskets = next;
        baskets.len()
    };
    divisors.iter().map(round).collect()
}

/// For large input, with values from 1 to 2^32 − 1: factors each value by trial division, lists
/// the multiples of each divisor, and moves only those.
pub fn factoring(values: &[u64], divisors: &[u64]) -> Vec<usize> {
    let is_prime = |&n: &u32| (2..=n.isqrt()).all(|divisor| !n.is_multiple_of(divisor));
    let primes: Vec<u32> = (2..1 << 16).filter(is_prime).collect();
    let mut multiples: HashMap<u64, Vec<usize>> = divisors
        .iter()
        .map(|&divisor| (divisor, Vec::new()))
        .collect();
    for (item, &value) in values.iter().enumerate() {
        for divisor in own_divisors(u32::try_from(value).unwrap(), &primes) {
            if let Some(items) = multiples.get_mut(&divisor) {
                items.push(item);
            }
        }
    }
    let (mut group_of, mut sizes) = (vec![0; values.len()], vec![values.len()]);
    let round = |divisor| {
        let mut by_group: HashMap<usize, Vec<usize>> = HashMap::new();
        for item in multiples.remove(divisor).unwrap_or_default() {
            by_group.entry(group_of[item]).or_default().push(item);
        }
        for (group, items) in by_group {
            if items.len() < sizes[group] {
                sizes[group] -= items.len();
                items.iter().for_each(|&item| group_of[item] = sizes.len());
                sizes.push(items.len());
            }
        }
        sizes.len()
    };
    divisors.iter().map(round).collect()
}

fn own_divisors(mut rest: u32, primes: &[u32]) -> Vec<u64> {
    let mut divisors = vec![1];
    for &prime in primes {
        if prime * prime > rest {
            break;
        }
        let count = divisors.len();
        while rest.is_multiple_of(prime) {
            rest /= prime;
            for _ in 0..count {
                divisors.push(divisors[divisors.len() - count] * u64::from(prime));
            }
        }
    }
    if rest > 1 {
        for index in 0..divisors.len() {
            divisors.push(divisors[index] * u64::from(rest));
        }
    }
    divisors
}
