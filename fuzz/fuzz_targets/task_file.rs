//! A task file, and a tiny input for it and for its last subtask.

#![no_main]

use castout_shape::internal::{TaskFile, cpp_validator};
use castout_shape::{Noted, Shape};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    // With CRLF, a longer file could pass the limit on its size. Text that is already UTF-16 is
    // skipped, because broken UTF-16 decodes differently when it comes in pieces. Valid UTF-16 is
    // still tested, as `read_every_way` encodes the text.
    if text.len() > 32_000 || text.is_empty() || castout_fuzz::is_utf16(text) {
        return;
    }
    let read = castout_fuzz::read_every_way(text, |text| {
        TaskFile::read(text).map(|task| Noted::new(task.settings, Vec::new()))
    });
    let Ok(task) = read.and_then(|_| TaskFile::read(text)) else {
        return;
    };
    if let Some(shape) = &task.shape {
        assert!(cpp_validator(shape, &task.subtasks).is_ascii());
        generate(shape);
    }
    if let Some(subtask) = task.subtasks.last() {
        generate(&subtask.shape);
    }
});

fn generate(shape: &Shape) {
    if let Ok(input) = shape.generate(0, 3, 5) {
        assert_eq!(shape.validate(&input.to_bytes()).unwrap().value, input);
    }
}
