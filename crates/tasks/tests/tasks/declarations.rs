//! What every task's declaration must keep to.

use castout_core::Options;
use castout_tasks::{CEALALTA, Error, Input, SUPREMA, TASKS};

#[test]
fn examples_are_written_back_solved_and_confirmed() {
    for task in TASKS {
        assert!(!task.examples.is_empty());
        for example in task.examples {
            let input = task.shape.read(example.input.as_bytes()).unwrap().value;
            assert!(input.is_within_bounds());
            assert_eq!(input.to_string(), example.input);
            assert_eq!(
                task.solve(&input, &Options::new()).unwrap(),
                example.output.as_bytes()
            );
            assert_eq!(task.oracle(&input).unwrap(), example.output.as_bytes());
        }
    }
}

#[test]
fn limits_hold_the_bounds_and_lengths_come_first() {
    for task in TASKS {
        for (id, field) in task.shape.fields.iter().enumerate() {
            assert!(field.limits.start() <= field.bounds.start());
            assert!(field.limits.end() / 10 >= *field.bounds.end());
            if let Some(length) = field.length() {
                assert!(length < id);
                assert_eq!(task.shape.list_counted_by(length), Some(id));
                assert_eq!(*task.shape.fields[length].limits.start(), 1);
            }
        }
    }
}

#[test]
fn subtasks_are_worth_100_points() {
    for task in TASKS.iter().filter(|task| !task.subtasks.is_empty()) {
        assert_eq!(
            task.subtasks
                .iter()
                .map(|subtask| subtask.points)
                .sum::<u32>(),
            100
        );
    }
}

#[test]
fn subtasks_admit_by_their_conditions() {
    let admitted = |values: Vec<u64>, queries: usize| {
        let input = Input::new(&CEALALTA.shape, [values, vec![1; queries]]).unwrap();
        CEALALTA
            .subtasks
            .iter()
            .map(|subtask| subtask.admits(&input))
            .collect::<Vec<_>>()
    };
    assert_eq!(admitted(vec![1, 18], 30), [true; 5]);
    assert_eq!(admitted(vec![1, 6], 31), [false, true, true, false, true]);
    assert_eq!(
        admitted(vec![1; 101], 30),
        [false, false, false, true, true]
    );
}

#[test]
fn values_that_do_not_fit_are_refused() {
    let good = SUPREMA
        .shape
        .read(SUPREMA.examples[0].input.as_bytes())
        .unwrap()
        .value;
    assert!(matches!(
        CEALALTA.solve(&good, &Options::new()),
        Err(Error::Unfit)
    ));
    for (name, values) in [("B", vec![1]), ("B", vec![u64::MAX]), ("v", vec![])] {
        let mut input = good.clone();
        input.edit(SUPREMA.shape.find(name).unwrap(), |old| *old = values);
        assert!(matches!(
            SUPREMA.solve(&input, &Options::new()),
            Err(Error::Unfit)
        ));
        assert_eq!(
            (SUPREMA.oracle(&input), SUPREMA.modulus(&input)),
            (None, None)
        );
    }
    assert_eq!(
        Input::new(&SUPREMA.shape, [vec![5, 5], vec![1], vec![1], vec![1]]),
        None
    );
    assert_eq!(Input::new(&CEALALTA.shape, [vec![1]]), None);
}

#[test]
fn the_task_file_says_what_the_task_does() {
    for task in TASKS {
        let file = task.declaration();
        assert_eq!(file.settings.time, Some(task.time_limit));
        assert_eq!(file.settings.memory, Some(task.memory_limit));
        assert_eq!(file.subtasks.len(), task.subtasks.len());
        let shape = file.shape.unwrap();
        for example in task.examples {
            let general = shape.validate(example.input.as_bytes()).unwrap().value;
            let input = task.shape.read(example.input.as_bytes()).unwrap().value;
            for (declared, subtask) in file.subtasks.iter().zip(task.subtasks) {
                assert_eq!(declared.points, f64::from(subtask.points));
                assert_eq!(
                    shape.is_in(&declared.shape, &general),
                    subtask.admits(&input)
                );
            }
            // A caller may pass another task's subtask.
            for subtask in TASKS.iter().flat_map(|other| other.subtasks) {
                let test = task.validate(example.input.as_bytes(), Some(subtask));
                assert_eq!(test.is_ok(), subtask.admits(&input));
            }
        }
    }
}
