//! Files of stages and of steps, through the command's own parser.

#![no_main]

#[path = "../../src/args/notation/word.rs"]
mod notation;
#[path = "../../src/args/steps/text.rs"]
mod text;

/// Where `text` looks for it.
mod args {
    pub(crate) use crate::notation;
}

use castout_core::Step;
use castout_fuzz::read_every_way;

/// Small enough for the fuzzer to pass it.
const LIMIT: usize = 40;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(stages) = read_every_way(file, |file| text::stages(file, LIMIT)) {
        let stages = stages.value;
        let lines = stages
            .iter()
            .map(|(times, steps)| format!("{times} {}", line(steps)));
        let clean: String = lines.collect();
        let again = text::stages(clean.as_bytes(), LIMIT);
        assert_eq!(again.unwrap().value, stages);
    }
    if let Ok(lines) = text::steps(file, LIMIT) {
        let clean: String = lines.value.iter().map(|steps| line(steps)).collect();
        let again = text::steps(clean.as_bytes(), LIMIT);
        assert_eq!(again.unwrap().value, lines.value);
    }
});

fn line(steps: &[Step]) -> String {
    let words: Vec<String> = steps.iter().map(Step::to_string).collect();
    words.join(" ") + "\n"
}
