//! The largest inputs, checked by identities.

use castout_tasks::{CEALALTA, Input, SUPREMA, Task};
use fastrand::Rng;

use crate::run::{Run, castout};

const LONGEST: usize = 200_000;
const P: u64 = 998_244_353;

fn solve<const FIELDS: usize>(task: &'static Task, fields: [Vec<u64>; FIELDS]) -> Vec<u64> {
    let input = Input::new(&task.shape, fields).unwrap();
    let answer = castout("solve")
        .arg(task.name)
        .feed(input.to_bytes())
        .answer();
    answer
        .split_whitespace()
        .map(|word| word.parse().unwrap())
        .collect()
}

fn random_list(rng: &mut Rng) -> Vec<u64> {
    (0..LONGEST).map(|_| rng.u64(1..=1_000_000_000)).collect()
}

#[test]
fn cealalta_with_values_that_all_leave_1_can_only_count_up() {
    let mut rng = Rng::with_seed(1);
    let values = random_list(&mut rng)
        .iter()
        .map(|value| value / 9 * 9 + 1)
        .collect();
    let starts = random_list(&mut rng);
    let expected: Vec<u64> = starts.iter().map(|start| (9 - start % 9) % 9).collect();
    assert_eq!(solve(&CEALALTA, [values, starts]), expected);
}

/// `counts` to the power `times`, cyclically and modulo P, by schoolbook products.
fn cyclic_power(counts: &[u64], times: u64) -> Vec<u64> {
    let len = counts.len();
    let product = |a: &[u64], b: &[u64]| -> Vec<u64> {
        let coefficient = |r| (0..len).fold(0, |sum, i| (sum + a[i] * b[(r + len - i) % len]) % P);
        (0..len).map(coefficient).collect()
    };
    (0..times.ilog2())
        .rev()
        .fold(counts.to_vec(), |power, bit| {
            let square = product(&power, &power);
            if (times >> bit) & 1 == 1 {
                product(&square, counts)
            } else {
                square
            }
        })
}

/// Adding up the counts modulo a divisor of B − 1 answers the same question modulo that divisor.
/// For the divisor 1, this says that the counts add up to N^K.
#[test]
fn suprema_folds_to_the_answers_for_the_divisors_of_its_modulus() {
    const MODULUS: u64 = 9 * 41 * 271;
    const TIMES: u64 = 805_306_367;
    let values = random_list(&mut Rng::with_seed(2));
    // Query i asks for the sums that leave i.
    let starts = (0..LONGEST as u64).map(|i| 10_000 * MODULUS - i).collect();
    let counts = solve(
        &SUPREMA,
        [vec![MODULUS + 1], vec![TIMES], values.clone(), starts],
    );
    assert_eq!(counts.len(), LONGEST);
    assert!(counts[MODULUS as usize..] == counts[..LONGEST - MODULUS as usize]);

    for divisor in [1, 9, 41, 271] {
        let (mut tally, mut folded) = (vec![0; divisor], vec![0; divisor]);
        values
            .iter()
            .for_each(|&value| tally[value as usize % divisor] += 1);
        for (sum, count) in counts[..MODULUS as usize].iter().enumerate() {
            folded[sum % divisor] = (folded[sum % divisor] + count) % P;
        }
        assert_eq!(folded, cyclic_power(&tally, TIMES), "modulo {divisor}");
    }
}
