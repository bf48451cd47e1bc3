//! One step, as it is typed.

#![no_main]

use castout_core::Step;

libfuzzer_sys::fuzz_target!(|word: &str| {
    let Some(step) = castout_fuzz::parse::<Step>(word) else {
        return;
    };
    assert_eq!(step.to_string().parse(), Ok(step));
    // The parser accepts nothing that the constructor refuses.
    let built = Step::range(step.multiplier(), step.constants()).unwrap();
    assert_eq!(built.with_cost(step.cost()).with_ways(step.ways()), step);
});
