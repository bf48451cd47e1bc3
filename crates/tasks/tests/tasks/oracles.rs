//! Each solver against its literal oracle.

use castout_core::Options;
use castout_tasks::{CEALALTA, COSULETE, Input, SUPREMA, Task};
use fastrand::Rng;

use crate::support::list;

/// The answer, once the solver and the oracle agree on it.
fn agreed(task: &Task, input: &Input) -> String {
    let solved = String::from_utf8(task.solve(input, &Options::new()).unwrap()).unwrap();
    let literal = String::from_utf8(task.oracle(input).unwrap()).unwrap();
    assert_eq!(solved, literal, "on\n{input}");
    solved
}

#[test]
fn cealalta_on_all_511_sets_of_residues() {
    let mut largest = 0;
    for set in 1..512 {
        let values = (1..=9)
            .filter(|value| set & (1 << (value - 1)) != 0)
            .collect();
        let input = Input::new(&CEALALTA.shape, [values, (0..=9).collect()]).unwrap();
        for cost in agreed(&CEALALTA, &input).split_whitespace() {
            largest = largest.max(cost.parse().unwrap());
        }
    }
    assert_eq!(largest, 8);
}

#[test]
fn cealalta_on_random_input() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..400 {
        // Eight products of such values stay within the oracle's 128 bits.
        let lists = [list(&mut rng, 3, 12), list(&mut rng, 5, 30)];
        agreed(&CEALALTA, &Input::new(&CEALALTA.shape, lists).unwrap());
    }
}

#[test]
fn suprema_on_random_input() {
    let mut rng = Rng::with_seed(2);
    for round in 0..600 {
        let base = rng.u64(2..=[4, 12, 300][round % 3]);
        let bits = [4, 64][round % 2];
        let fields = [
            vec![base],
            vec![rng.u64(0..=5)],
            list(&mut rng, 5, bits),
            list(&mut rng, 6, bits),
        ];
        agreed(&SUPREMA, &Input::new(&SUPREMA.shape, fields).unwrap());
    }
}

#[test]
fn cosulete_on_random_input() {
    let mut rng = Rng::with_seed(3);
    for round in 0..600 {
        let balls = list(&mut rng, 80, [6, 30, 64][round % 3]);
        let mut divisors = list(&mut rng, 60, [4, 4, 8, 64][round % 4]);
        divisors
            .iter_mut()
            .for_each(|divisor| *divisor = (*divisor).max(1));
        agreed(
            &COSULETE,
            &Input::new(&COSULETE.shape, [balls, divisors]).unwrap(),
        );
    }
}

#[test]
fn cosulete_at_full_size() {
    let mut rng = Rng::with_seed(4);
    let balls = (0..1000).map(|_| rng.u64(1..=1_000_000_000)).collect();
    agreed(
        &COSULETE,
        &Input::new(&COSULETE.shape, [balls, (1..=1000).collect()]).unwrap(),
    );
}

#[test]
fn whole_moduli_change_no_answer_up_to_64_bits() {
    for task in [&CEALALTA, &SUPREMA] {
        let example = &task.examples[0];
        let mut input = task.shape.read(example.input.as_bytes()).unwrap().value;
        let modulus = task.modulus(&input).unwrap();
        for name in ["v", "x"] {
            input.edit(task.shape.find(name).unwrap(), |values| {
                values
                    .iter_mut()
                    .for_each(|value| *value += (u64::MAX - *value) / modulus * modulus);
            });
        }
        assert_eq!(
            task.solve(&input, &Options::new()).unwrap(),
            example.output.as_bytes()
        );
    }
}

#[test]
fn an_oracle_declines_what_it_cannot_list() {
    let fields = [vec![10], vec![1_000_000_000], vec![1, 2], vec![0]];
    assert_eq!(
        SUPREMA.oracle(&Input::new(&SUPREMA.shape, fields).unwrap()),
        None
    );
}
