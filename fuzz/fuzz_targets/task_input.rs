//! An input under any task file. The parts are the task file, the text of `--where` and the input.

#![no_main]

use castout_fuzz::{assert_fit_to_show, assert_harmless, is_utf16, parts, read_every_way};
use castout_shape::Shape;
use castout_shape::internal::TaskFile;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [task, constraints, text] = parts(data);
    let Some(shape) = TaskFile::read(task).ok().and_then(|task| task.shape) else {
        return;
    };
    // Broken UTF-16 decodes differently when it comes in pieces.
    if is_utf16(text) {
        return;
    }
    let is_valid = check(&shape, text);
    match shape.narrowed(&String::from_utf8_lossy(constraints)) {
        Ok(narrowed) => assert!(!check(&narrowed, text) || is_valid, "`--where` let more in"),
        Err(error) => assert_harmless(&error.problem),
    }
});

/// Asserts that the reader and the validator agree, and returns whether the text is valid.
fn check(shape: &Shape, text: &[u8]) -> bool {
    let input = read_every_way(text, |text| shape.read(text)).ok();
    let input = input.map(|input| input.value);
    if let Some(input) = &input {
        let clean = input.to_bytes();
        assert_eq!(shape.read(&*clean).unwrap().value, *input);
        assert_eq!(shape.validate(&clean).unwrap().value, *input);
    }
    match shape.validate(text) {
        Ok(test) => {
            assert_eq!(test.value.to_bytes(), text);
            assert_eq!(Some(test.value), input);
            true
        }
        Err(violation) => {
            assert_fit_to_show(&violation.into(), str::from_utf8(text).ok());
            false
        }
    }
}
