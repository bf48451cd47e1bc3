//! Files of stages and of steps, through the command's own parser.

#![no_main]

use castout_core::Step;
use castout_fuzz::read_every_way;
use castout_notation::step_file;

/// Small enough for the fuzzer to pass it.
const LIMIT: usize = 40;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(stages) = read_every_way(file, |file| step_file::stages(file, LIMIT)) {
        let stages = stages.value;
        let lines = stages
            .iter()
            .map(|(times, steps)| format!("{times} {}", line(steps)));
        let clean: String = lines.collect();
        let again = step_file::stages(clean.as_bytes(), LIMIT);
        assert_eq!(again.unwrap().value, stages);
    }
    if let Ok(lines) = step_file::steps(file, LIMIT) {
        let clean: String = lines.value.iter().map(|steps| line(steps)).collect();
        let again = step_file::steps(clean.as_bytes(), LIMIT);
        assert_eq!(again.unwrap().value, lines.value);
    }
});

fn line(steps: &[Step]) -> String {
    let words: Vec<String> = steps.iter().map(Step::to_string).collect();
    words.join(" ") + "\n"
}
