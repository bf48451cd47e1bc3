//! A task file, and a tiny input for it and for its last subtask.

#![no_main]

use castout_shape::internal::{TaskFile, cpp_validator};
use castout_shape::{Noted, Shape};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    // CRLF could take a longer file past the limit on its size. UTF-16 is made from the text, as
    // the decoder's result depends on the cuts where that is broken or only a mark.
    if text.len() > 32_000 || matches!(text, [] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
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
