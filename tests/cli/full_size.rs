//! The largest inputs, checked by identities.

use castout_tasks::{CEALALTA, Input, Task};
use fastrand::Rng;

use crate::run::{Run, castout};

const LONGEST: usize = 200_000;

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
