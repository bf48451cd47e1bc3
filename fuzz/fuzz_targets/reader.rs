//! Task inputs, the strict validator and lists. The first byte picks which.

#![no_main]

use castout_fuzz::{assert_fit_to_show, read_every_way};
use castout_tasks::{TASKS, Task, read};

/// Small enough for the fuzzer to pass it.
const LIMIT: usize = 100;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some((&choice, text)) = data.split_first() {
        match TASKS.get(usize::from(choice) % (TASKS.len() + 1)) {
            Some(task) => task_input(task, text),
            None => list(text),
        }
    }
});

fn task_input(task: &'static Task, text: &[u8]) {
    let input = read_every_way(text, |text| task.shape.read(text)).ok();
    let input = input.map(|input| input.value);
    if let Some(input) = &input {
        let clean = input.to_bytes();
        assert_eq!(task.shape.read(&*clean).unwrap().value, *input);
        assert_eq!(
            task.validate(&clean, None).is_ok(),
            input.is_within_bounds()
        );
    }
    // A valid test is exactly what the reader would write back.
    match task.validate(text, None) {
        Ok(test) => {
            assert_eq!(test.value.to_bytes(), text);
            assert_eq!(Some(test.value), input);
        }
        Err(violation) => assert_fit_to_show(&violation.into(), str::from_utf8(text).ok()),
    }
}

fn list(text: &[u8]) {
    let signed = read_every_way(text, |text| read::signed(text, LIMIT)).ok();
    let signed = signed.map(|list| list.value);

    // This one never takes the fast path, and leaves the digits to the standard library.
    let decimals = read::decimals(text, LIMIT, |digits| {
        let value = digits.parse().ok();
        let value = value.filter(|value| (i128::from(i64::MIN)..=u64::MAX.into()).contains(value));
        value.ok_or_else(String::new)
    });
    assert_eq!(decimals.ok().map(|list| list.value), signed);

    let unsigned = read::unsigned(text, 1, LIMIT).ok();
    let unsigned = unsigned.map(|list| list.value.into_iter().map(i128::from).collect());
    let positive = signed
        .clone()
        .filter(|values| values.iter().all(|&value| value > 0));
    assert_eq!(unsigned, positive);

    if let Some(values) = signed {
        let clean: String = values.iter().map(|value| format!("{value} ")).collect();
        assert_eq!(read::signed(clean.as_bytes(), LIMIT).unwrap().value, values);
    }
}
