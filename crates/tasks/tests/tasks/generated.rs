//! The sets of tests and the random inputs.

use std::collections::HashSet;

use castout_core::Options;
use castout_tasks::{Group, Input, TASKS, Task};

fn assert_valid(input: &Input, name: &str) {
    assert!(input.is_within_bounds(), "{name}");
    for (_, values) in input.fields().filter(|(field, _)| field.distinct) {
        assert_eq!(
            HashSet::<&u64>::from_iter(values).len(),
            values.len(),
            "{name}"
        );
    }
}

#[test]
fn every_test_belongs_to_its_subtask() {
    for task in TASKS {
        for test in [0, 1, u64::MAX]
            .into_iter()
            .flat_map(|seed| task.tests(seed))
        {
            let input = test.input();
            assert_valid(&input, &test.name);
            if let Group::Subtask(index) = test.group {
                assert!(task.subtasks[index].admits(&input), "{}", test.name);
            }
        }
    }
}

#[test]
fn a_set_starts_with_the_examples_and_is_worth_100_points() {
    for task in TASKS {
        let tests = task.tests(0);
        assert!(tests.is_sorted_by_key(|test| &test.name));
        let (examples, scored) = tests.split_at(task.examples.len());
        for (test, example) in examples.iter().zip(task.examples) {
            assert_eq!(test.group, Group::Examples);
            assert_eq!(test.input().to_string(), example.input);
        }
        assert!(scored.len() >= 20);
        let points = scored
            .chunk_by(|a, b| a.group == b.group)
            .map(|tests| match tests[0].group {
                Group::Examples => 0,
                Group::Subtask(index) => task.subtasks[index].points,
                Group::Alone { points } => points * tests.len() as u32,
            });
        assert_eq!(points.sum::<u32>(), 100, "{}", task.name);
    }
}

#[test]
fn a_set_reaches_both_bounds_of_every_field() {
    for task in TASKS {
        let inputs: Vec<Input> = task.tests(0).iter().map(|test| test.input()).collect();
        for (id, field) in task.shape.fields.iter().enumerate() {
            for bound in [field.bounds.start(), field.bounds.end()] {
                let reached = inputs.iter().any(|input| input.values(id).contains(bound));
                assert!(reached, "{}: {} = {bound}", task.name, field.name);
            }
        }
    }
}

#[test]
fn random_inputs_are_valid_and_grow_with_their_size() {
    for task in TASKS {
        for size in (0..=Task::LARGEST_SIZE).chain([u32::MAX]) {
            let level = size.min(Task::LARGEST_SIZE);
            let (longest, greatest) = (2 << level, 9 * 3u64.pow(level));
            let mut seen = 0;
            for seed in 0..if size < 8 { 200 } else { 6 } {
                let input = task.random_input(seed, size);
                assert_valid(&input, task.name);
                for (_, values) in input.fields() {
                    assert!(values.len() <= longest);
                    seen = values.iter().copied().fold(seen, u64::max);
                }
            }
            assert!((greatest / 3..=greatest).contains(&seen), "{}", task.name);
        }
    }
}

#[test]
fn the_oracle_confirms_the_small_tests() {
    for task in TASKS {
        let mut confirmed = 0;
        for test in task.tests(0) {
            let input = test.input();
            let small = input.fields().all(|(_, values)| values.len() <= 100);
            if small && let Some(literal) = task.oracle(&input) {
                assert_eq!(
                    task.solve(&input, &Options::new()).unwrap(),
                    literal,
                    "{}",
                    test.name
                );
                confirmed += 1;
            }
        }
        assert!(confirmed >= 8, "{}: {confirmed}", task.name);
    }
}
