//! The shrinker, against wrong solvers that run in this process.

use std::collections::HashSet;

use castout_tasks::{CEALALTA, COSULETE, Input, SUPREMA, Task};

use crate::support::{answers, values};

type Fails = fn(&'static Task, &Input) -> bool;

/// Each mistake, with the fewest list values that can show it.
const MISTAKES: &[(&str, &Task, usize, Fails)] = &[
    ("only additions", &CEALALTA, 2, |task, input| {
        answers(task, input) != fewest_steps(input, false, 9)
    }),
    ("too few rounds", &CEALALTA, 2, |task, input| {
        answers(task, input) != fewest_steps(input, true, 1)
    }),
    ("modulo B", &SUPREMA, 2, |task, input| {
        differs_after(task, input, "B", |base| base[0] += 1)
    }),
    ("the residue's sign", &SUPREMA, 2, |task, input| {
        let modulus = values(input, "B")[0] - 1;
        differs_after(task, input, "x", |starts| {
            starts.iter_mut().for_each(|x| *x = modulus - *x % modulus);
        })
    }),
    ("duplicates merged", &SUPREMA, 3, |task, input| {
        differs_after(task, input, "v", merge)
    }),
    ("equal balls merged", &COSULETE, 3, |_, input| {
        has_repeats(values(input, "A"))
    }),
    ("the last ball unread", &COSULETE, 3, |task, input| {
        differs_after(task, input, "A", |balls| {
            balls.truncate((balls.len() - 1).max(1));
        })
    }),
];

fn merge(values: &mut Vec<u64>) {
    values.sort_unstable();
    values.dedup();
}

fn has_repeats(values: &[u64]) -> bool {
    values.iter().collect::<HashSet<_>>().len() < values.len()
}

fn differs_after(
    task: &Task,
    input: &Input,
    name: &str,
    mistake: impl FnOnce(&mut Vec<u64>),
) -> bool {
    let mut misread = input.clone();
    misread.edit(task.shape.find(name).unwrap(), mistake);
    answers(task, input) != answers(task, &misread)
}

fn fewest_steps(input: &Input, multiplies: bool, rounds: usize) -> Vec<u64> {
    let steps: HashSet<usize> = (values(input, "v").iter().map(|&v| v as usize % 9)).collect();
    let mut cost = [0, 99, 99, 99, 99, 99, 99, 99, 99];
    for _ in 0..rounds {
        let old = cost;
        for (x, v) in (0..9).flat_map(|x| steps.iter().map(move |v| (x, v))) {
            let product = if multiplies { old[x * v % 9] } else { 99 };
            cost[x] = cost[x].min(1 + old[(x + v) % 9].min(product));
        }
    }
    (values(input, "x").iter().map(|&x| cost[x as usize % 9])).collect()
}

fn is_valid(task: &'static Task, input: &Input) -> bool {
    (task.validate(&input.to_bytes(), None)).is_ok_and(|test| test.notes.is_empty())
}

/// A valid input with lists of about `length` large values, and numbers below 1000.
fn random(task: &'static Task, length: usize, rng: &mut fastrand::Rng) -> Input {
    let shape = &task.shape;
    let given = (shape.fields.iter().enumerate())
        .filter(|&(id, _)| shape.list_counted_by(id).is_none())
        .map(|(_, field)| {
            let Some(counter) = field.length() else {
                return vec![rng.u64(2..1000)];
            };
            let length = length.min(*shape.fields[counter].bounds.end() as usize);
            let mut list: Vec<_> = (0..length).map(|_| rng.u64(field.bounds.clone())).collect();
            if field.distinct {
                merge(&mut list);
                rng.shuffle(&mut list);
            } else if rng.bool() {
                list[0] = list[length - 1];
            }
            list
        });
    Input::new(shape, given).unwrap()
}

/// The result and the number of runs, having checked what the predicate is promised.
fn shrink(task: &'static Task, start: Input, fails: impl Fn(&Input) -> bool) -> (Input, usize) {
    assert!(fails(&start));
    let mut seen = HashSet::new();
    let checked = |input: &Input| {
        assert!(input.is_within_bounds());
        assert!(seen.insert(input.to_bytes()), "ran twice on {input}");
        fails(input)
    };
    let shrunk = task.shrink(start, checked, || false);
    assert!(shrunk.minimal && is_valid(task, &shrunk.input) && fails(&shrunk.input));
    (shrunk.input, seen.len())
}

fn assert_minimal(task: &'static Task, input: &Input, fails: Fails) {
    for (id, (field, values)) in input.fields().enumerate() {
        for (index, &value) in values.iter().enumerate() {
            let removal = field.length().map(|_| None);
            for lower in (0..value).map(Some).chain(removal) {
                let mut smaller = input.clone();
                smaller.edit(id, |values| drop(values.splice(index..=index, lower)));
                let is_better =
                    smaller != *input && is_valid(task, &smaller) && fails(task, &smaller);
                assert!(!is_better, "{input}could be\n{smaller}");
            }
        }
    }
}

#[test]
fn a_logic_error_ends_with_the_fewest_values_and_none_above_ten() {
    let mut rng = fastrand::Rng::with_seed(1);
    for &(name, task, fewest, fails) in MISTAKES {
        let mut shrunk = 0;
        while shrunk < 20 {
            let mut start = random(task, rng.usize(1..12), &mut rng);
            if task.name == "cosulete" {
                // Large random divisors divide nothing.
                let divisor = *values(&start, "A").last().unwrap();
                start.edit(task.shape.find("X").unwrap(), |all| all.push(divisor));
            }
            if !fails(task, &start) {
                continue;
            }
            let (input, runs) = shrink(task, start.clone(), |input| fails(task, input));
            let lists = input.fields().filter(|(field, _)| field.length().is_some());
            let count: usize = lists.map(|(_, values)| values.len()).sum();
            let largest = input.fields().flat_map(|(_, values)| values).max();
            let report = format!("{name}: {runs} runs from\n{start}to\n{input}");
            assert!(
                count == fewest && largest <= Some(&10) && runs < 600,
                "{report}"
            );
            assert_minimal(task, &input, fails);
            shrunk += 1;
        }
    }
}

#[test]
fn two_needles_among_200_000_values_take_few_runs() {
    let start = random(&CEALALTA, 200_000, &mut fastrand::Rng::with_seed(2));
    let needles = [31_337, 170_001].map(|index| values(&start, "v")[index]);
    let fails = |input: &Input| needles.iter().all(|v| values(input, "v").contains(v));
    let (input, runs) = shrink(&CEALALTA, start, fails);
    let (low, high) = (needles[0].min(needles[1]), needles[0].max(needles[1]));
    assert_eq!(input.to_string(), format!("2\n{low} {high}\n1\n1\n"));
    assert!(runs < 1000, "{runs}");
}

#[test]
fn an_array_that_is_too_short_gives_its_exact_size() {
    for (name, length) in [("v", 100_001), ("x", 501)] {
        let start = random(&CEALALTA, 200_000, &mut fastrand::Rng::with_seed(3));
        let (input, runs) = shrink(&CEALALTA, start, |input| {
            values(input, name).len() >= length
        });
        assert_eq!(values(&input, name).len(), length);
        // Only where the values must differ does each have its own removal to try.
        assert!(runs < if name == "v" { 200 } else { 3 * length }, "{runs}");
    }
}

#[test]
fn an_overflow_gives_its_exact_threshold_and_keeps_a_residue() {
    let start = Input::new(&CEALALTA.shape, [vec![5, 999_999_997, 12], vec![77]]).unwrap();
    let overflows = |v: &u64| v * v > i32::MAX as u64 && v % 9 == 7;
    let fails = |input: &Input| values(input, "v").iter().any(overflows);
    // 46341 is the first whose square passes 2^31 − 1, and 9 divides it.
    assert_eq!(
        shrink(&CEALALTA, start, fails).0.to_string(),
        "1\n46348\n1\n1\n"
    );
}

#[test]
fn a_removal_that_needs_a_lowering_is_found() {
    let start = Input::new(&COSULETE.shape, [vec![1; 4], vec![4]]).unwrap();
    let fails = |input: &Input| values(input, "A").len() as u64 == values(input, "X")[0];
    assert_eq!(shrink(&COSULETE, start, fails).0.to_string(), "1 1\n1\n1\n");
}

#[test]
fn a_stopped_search_keeps_its_last_failure() {
    let start = random(&SUPREMA, 100, &mut fastrand::Rng::with_seed(4));
    let (mut last, mut attempts) = (start.clone(), 0..5);
    let fails = |input: &Input| {
        let long = values(input, "v").len() > 5;
        if long {
            last = input.clone();
        }
        long
    };
    let shrunk = SUPREMA.shrink(start.clone(), fails, || attempts.next().is_none());
    assert!(!shrunk.minimal && shrunk.input == last && last != start);
}
