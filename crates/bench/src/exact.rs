//! An exact product through the binary, beside the same product modulo a 64-bit prime.

use crate::inputs::{self, joined};
use crate::outcome::Outcome;
use crate::process::{self, Program};
use crate::report::{millis, ratio};
use crate::timing::best_times;

const TERMS: usize = 1_000_000;
const PRIME: u64 = u64::MAX - 58;

/// The times include reading both files and printing every coefficient.
pub fn product() -> Outcome {
    let castout = Program::castout()?.with("convolve input.txt other.txt");
    let folder = process::folder()?;
    let folder = folder.path();
    for (seed, name) in [(1, "input.txt"), (2, "other.txt")] {
        let terms = inputs::random(seed, TERMS, u64::MAX);
        std::fs::write(folder.join(name), joined(&terms, "\n"))?;
    }
    println!(
        "\n| convolve, 10^6 terms of 64 bits | exact ms | MiB | modulo 2^64 − 59 ms | MiB | ratio |"
    );
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    for (cores, threads) in [("one core", 1), ("two cores", 2)] {
        let exact = castout.with(&format!("--threads {threads}"));
        let modular = exact.with(&format!("--answer-mod {PRIME}"));
        let checked = |program: &Program| -> Outcome<_> {
            let peak = program.run(folder)?.peak_mib;
            let output = std::fs::read_to_string(folder.join("output.txt"))?;
            Ok((peak, Vec::from_iter(output.lines().map(reduced))))
        };
        let ((exact_mib, ours), (modular_mib, theirs)) = (checked(&exact)?, checked(&modular)?);
        assert!(
            ours.len() == 2 * TERMS - 1 && ours == theirs,
            "the products differ"
        );
        let time = |program: &Program| program.run(folder).expect("it ran before").time;
        let times = best_times(15, [&mut || time(&exact), &mut || time(&modular)]);
        let [exact_ms, modular_ms] = times.map(millis);
        println!(
            "| {cores} | {exact_ms:.0} | {exact_mib:.0} | {modular_ms:.0} | {modular_mib:.0} | {:.2} |",
            ratio(times)
        );
    }
    Ok(())
}

/// A decimal number of any length, modulo the prime.
fn reduced(digits: &str) -> u128 {
    digits.as_bytes().chunks(18).fold(0, |value, digits| {
        let append = |value, digit: &u8| 10 * value + u128::from(digit - b'0');
        digits.iter().fold(value, append) % u128::from(PRIME)
    })
}
