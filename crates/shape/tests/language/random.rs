//! What must hold of every declaration.

use castout_shape::internal::TaskFile;
use castout_shape::{Error, Input, Shape};
use fastrand::Rng;

use crate::compiled::Validators;
use crate::declarations::declaration;

/// Lengths and magnitudes.
const SCALES: [(u64, u64); 3] = [(2, 2), (5, 10), (8, u64::MAX)];

/// A random task, with a subtask for each further constraint that is not refused.
fn task(seed: u64) -> (String, TaskFile) {
    let (mut text, further) = declaration(&mut Rng::with_seed(seed));
    let shape: Shape = text.parse().unwrap_or_else(|error| panic!("{text}{error}"));
    let together = further.join("; ");
    for constraints in further.iter().chain([&together]) {
        if shape.narrowed(constraints).is_ok() {
            text += &format!("subtask 1: {constraints}\n");
        }
    }
    let task = text.parse().unwrap();
    (text, task)
}

fn inputs(text: &str, shape: &Shape, seed: u64) -> [Input; 3] {
    let generate = |(length, magnitude)| shape.generate(seed, length, magnitude);
    SCALES.map(|scale| generate(scale).unwrap_or_else(|error| panic!("{text}{error}")))
}

/// The task's shape and then each subtask's, with inputs if it is known to have some.
fn shapes<'a>(text: &str, task: &'a TaskFile) -> Vec<(&'a Shape, Vec<Input>)> {
    let whole = task.shape.as_ref().unwrap();
    let known: Vec<_> = (1..5).flat_map(|seed| inputs(text, whole, seed)).collect();
    let with_inputs = |shape: &'a Shape| match known.iter().any(|input| whole.is_in(shape, input)) {
        true => (shape, inputs(text, shape, 0).into()),
        false => (shape, Vec::new()),
    };
    let subtasks = task.subtasks.iter().map(|subtask| &subtask.shape);
    [whole]
        .into_iter()
        .chain(subtasks)
        .map(with_inputs)
        .collect()
}

#[test]
fn what_is_generated_validates_reads_back_and_stays_valid_while_it_shrinks() {
    let (mut subtasks, mut met, mut steps) = (0, 0, 0);
    for seed in 0..100 {
        let (text, task) = task(seed);
        for (subtask, (shape, mut inputs)) in shapes(&text, &task).into_iter().enumerate() {
            let check = |input: &Input| {
                let bytes = input.to_bytes();
                let valid = shape.validate(&bytes).map_err(Error::from);
                for found in [valid, shape.read(&bytes[..])] {
                    let found = found.map(|found| found.value);
                    assert_eq!(found.as_ref(), Ok(input), "{text}subtask {subtask}");
                }
            };
            inputs.iter().for_each(check);
            subtasks += 1;
            let Some(input) = inputs.pop() else { continue };
            met += 1;
            let (mut random, mut attempts) = (Rng::with_seed(seed), 0..300);
            let fails = |smaller: &Input| {
                check(smaller);
                steps += 1;
                random.u8(..4) == 0
            };
            check(&input.shrink(fails, || attempts.next().is_none()).input);
        }
    }
    assert!(
        met * 10 > subtasks * 7 && steps > 5000,
        "{met} of {subtasks}, {steps} steps"
    );
}

/// A copy with one byte or one word changed, which may still be valid.
fn damaged(input: &Input, random: &mut Rng) -> Vec<u8> {
    let text = input.to_string();
    let mut words: Vec<_> = text
        .split_inclusive([' ', '\n'])
        .map(str::to_owned)
        .collect();
    let [at, other] = [(); 2].map(|()| random.usize(..words.len()));
    let (word, blank) = words[at].split_at(words[at].len() - 1);
    words[at] = match (random.u8(..8), word.parse::<i128>()) {
        (0..3, Ok(number)) => format!("{}{blank}", number + random.choice([-1, 1]).unwrap()),
        (0..6, _) => format!("{}{blank}", words[other].trim_end()),
        (6, _) => format!(
            "{}{word}{blank}",
            random.choice(["0", "-", "+", " ", "a", "\0", "é"]).unwrap()
        ),
        _ => format!(
            "{word}{}",
            random
                .choice(["", " ", "\n", "\r\n", "\t", " \n", "\n\n"])
                .unwrap()
        ),
    };
    words.concat().into_bytes()
}

/// The validator in C++ knows nothing of a subtask's bounds, so this also shows that they are sound.
#[test]
fn the_validator_in_cpp_agrees_on_generated_and_damaged_inputs() {
    let tasks: Vec<_> = (1000..1030).map(task).collect();
    let validators = Validators::new(tasks.iter().map(|(_, task)| task));
    let (mut random, mut verdicts) = (Rng::with_seed(1), [0, 0]);
    for (number, (text, task)) in tasks.iter().enumerate() {
        let of_task = inputs(text, task.shape.as_ref().unwrap(), 1);
        for (subtask, (shape, own)) in shapes(text, task).into_iter().enumerate() {
            for input in own.iter().chain(&of_task) {
                for bytes in [input.to_bytes(), damaged(input, &mut random)] {
                    let ours = shape.validate(&bytes).map(|_| ());
                    assert_eq!(
                        validators.accepts(number, subtask, &bytes),
                        ours.is_ok(),
                        "{text}subtask {subtask}:\n{}{ours:?}",
                        String::from_utf8_lossy(&bytes)
                    );
                    verdicts[usize::from(ours.is_ok())] += 1;
                }
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 300), "{verdicts:?}");
}
