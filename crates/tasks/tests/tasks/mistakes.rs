//! Mistakes that only a test made for them can show.

use std::collections::{BTreeSet, HashMap, HashSet};

use castout_tasks::{CEALALTA, COSULETE, Group, Input, SUPREMA, Task};

use crate::support::{answers, values};

/// The subtasks, counted from 1, in which the test called `name` has the property.
fn subtasks(task: &'static Task, name: &str, shows: impl Fn(&Input) -> bool) -> Vec<usize> {
    let tests = task.tests(0).into_iter();
    let showing = tests.filter(|test| test.name.ends_with(name) && shows(&test.input()));
    let number = |group| match group {
        Group::Subtask(index) => index + 1,
        _ => panic!("{name} is in no subtask"),
    };
    showing.map(|test| number(test.group)).collect()
}

fn random_inputs_show(task: &'static Task, size: u32, shows: impl Fn(&Input) -> bool) -> bool {
    (0..100).any(|seed| shows(&task.random_input(seed, size)))
}

/// Whether a program goes wrong if it sees only the values that `keep` leaves of the list.
fn misses(task: &Task, input: &Input, keep: impl FnOnce(&mut Vec<u64>)) -> bool {
    let mut seen = input.clone();
    seen.edit(task.shape.find("v").unwrap(), keep);
    values(&seen, "v").is_empty() || answers(task, &seen) != answers(task, input)
}

/// Whether it matters that the count of each residue is kept in `bits` bits.
fn wraps(task: &Task, input: &Input, bits: u32) -> bool {
    let modulus = task.modulus(input).unwrap();
    misses(task, input, |list| {
        let mut classes: HashMap<u64, Vec<u64>> = HashMap::new();
        for value in list.drain(..) {
            classes.entry(value % modulus).or_default().push(value);
        }
        for class in classes.values() {
            list.extend(&class[..class.len() % (1 << bits)]);
        }
    })
}

/// In subtask 3 of either task, the list is too short.
#[test]
fn a_narrow_counter_fails_wherever_it_can() {
    for (task, name, bits, lost) in [
        (&CEALALTA, "char-counter", 8, &[1, 2, 4, 5][..]),
        (&CEALALTA, "short-counter", 16, &[1, 2, 4, 5]),
        (&SUPREMA, "short-counter", 8, &[1, 4, 5]),
        (&SUPREMA, "short-counter", 16, &[1, 4, 5]),
        (&SUPREMA, "overflow", 16, &[2]),
    ] {
        let shows = |input: &Input| wraps(task, input, bits);
        assert_eq!(subtasks(task, name, shows), lost, "{name}");
    }
}

#[test]
fn random_inputs_wrap_a_narrow_counter() {
    for task in [&CEALALTA, &SUPREMA] {
        for (size, bits) in [(9, 8), (16, 16)] {
            // A large base would only make the test slow.
            let shows =
                |input: &Input| task.modulus(input) < Some(1000) && wraps(task, input, bits);
            assert!(random_inputs_show(task, size, shows), "{}", task.name);
        }
    }
}

fn residues(input: &Input) -> BTreeSet<u64> {
    values(input, "v").iter().map(|value| value % 9).collect()
}

#[test]
fn cealalta_has_every_number_of_residues() {
    let tests = CEALALTA.tests(0);
    let tests = BTreeSet::from_iter(tests.iter().map(|test| residues(&test.input()).len()));
    let random = (0..200).map(|seed| residues(&CEALALTA.random_input(seed, 4)).len());
    assert!(tests.into_iter().eq(1..=9));
    assert!(BTreeSet::from_iter(random).into_iter().eq(1..=9));
}

/// Any eight residues give the same answers as all nine.
#[test]
fn room_for_fewer_than_eight_residues_fails() {
    for room in 1..8 {
        let shows = |input: &Input| {
            let mut first = HashSet::new();
            misses(&CEALALTA, input, |list| {
                list.retain(|value| first.len() < room && first.insert(value % 9));
            })
        };
        assert_eq!(
            subtasks(&CEALALTA, "eight-residues", shows),
            [1, 2, 3, 4, 5]
        );
        assert!(random_inputs_show(&CEALALTA, 5, shows), "{room}");
    }
}

#[test]
fn a_count_of_pairs_is_exactly_the_modulus() {
    let shows = |input: &Input| {
        let modulus = SUPREMA.modulus(input).unwrap() as usize;
        let mut counts = vec![0u64; modulus];
        for &value in values(input, "v") {
            counts[value as usize % modulus] += 1;
        }
        let pairs = |&x: &u64| -> u64 {
            let partner = |first| (2 * modulus - first - x as usize % modulus) % modulus;
            (0..modulus).map(|r| counts[r] * counts[partner(r)]).sum()
        };
        values(input, "K") == [2] && values(input, "x").iter().any(|x| pairs(x) == 998_244_353)
    };
    assert_eq!(
        subtasks(&SUPREMA, "answer-is-the-modulus", shows),
        [2, 4, 5]
    );
}

/// Whether a program goes wrong if it takes balls with one hash for one basket.
fn collides(input: &Input, base: u128, modulus: u128) -> bool {
    let balls = values(input, "A");
    let (mut hashes, mut baskets) = (vec![0; balls.len()], 1);
    let thrown = values(input, "X").iter().map(|&divisor| {
        for (hash, ball) in hashes.iter_mut().zip(balls) {
            *hash = (*hash * base + u128::from(ball % divisor == 0)) % modulus;
        }
        let before = baskets;
        baskets = HashSet::<&u128>::from_iter(&hashes).len() as u64;
        2 * before - baskets
    });
    thrown.ne(answers(&COSULETE, input))
}

fn cosulete_test(name: &str, seed: u64) -> Input {
    let tests = COSULETE.tests(seed);
    let test = tests.iter().find(|test| test.name.ends_with(name));
    test.unwrap().input()
}

#[test]
fn a_hash_that_overflows_collides_for_any_odd_base() {
    let input = cosulete_test("hash-overflow", 0);
    let mut rng = fastrand::Rng::with_seed(1);
    for base in (3..200).step_by(2).chain((0..100).map(|_| rng.u64(..) | 1)) {
        assert!(collides(&input, base.into(), 1 << 64), "{base}");
    }
    assert!(!collides(&input, 31, (1 << 61) - 1));
    let shows = |input: &Input| values(input, "A").len() < 10 && collides(input, 131, 1 << 64);
    assert!(random_inputs_show(&COSULETE, 8, shows));
}

#[test]
fn a_hash_modulo_a_usual_prime_collides_for_the_usual_bases() {
    let input = cosulete_test("hash-modulo", 1);
    for prime in [998_244_353, 1_000_000_007, 1_000_000_009] {
        for base in [2, 3, 5, 7, 13, 29, 31, 37, 131, 257] {
            assert!(collides(&input, base, prime), "{base} modulo {prime}");
        }
    }
    assert!(!collides(&input, 31, (1 << 61) - 1));
}
