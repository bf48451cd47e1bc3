//! One word as a size, a time, a tolerance, a range or a congruence.

#![no_main]

use std::ops::Bound::Included;
use std::time::Duration;

use castout_notation::word::Fault;
use castout_notation::{range, word};
use castout_shape::internal::{bytes, duration, memory_limit, tolerance};

libfuzzer_sys::fuzz_target!(|text: &str| {
    quantities(text);
    ranges(text);
    if let Some((modulus, residue)) = value(text, word::congruence) {
        assert!(residue < modulus);
        let clean = format!("{modulus}={residue}");
        assert_eq!(word::congruence(&clean), Ok((modulus, residue)));
    }
});

fn quantities(text: &str) {
    let (size, time) = (bytes(text), duration(text));
    assert_ne!(size, Ok(0));
    assert_ne!(time, Ok(Duration::ZERO));
    assert_eq!(bytes(&text.to_ascii_uppercase()), size);
    assert_eq!(duration(&text.to_ascii_uppercase()), time);
    if let Ok(limit) = memory_limit(text) {
        assert_eq!(Ok(limit), size);
    }
    if let Ok(number @ 1..) = text.parse::<u32>().map(u64::from) {
        assert_eq!(memory_limit(&format!("{text} MiB")), Ok(number << 20));
        assert_eq!(
            duration(&format!("{text}min")),
            Ok(Duration::from_secs(60 * number))
        );
    }
    if let Ok(error) = tolerance(text) {
        assert!(error.is_finite() && error >= 0.0);
    }
}

/// Each kind of range is a range of any integers that meets a further condition.
fn ranges(text: &str) {
    let signed = value(text, range::signed);
    assert!(signed.iter().all(|range| range.start() <= range.end()));
    let unsigned = signed.filter(|range| *range.start() >= 0_i128.into());
    assert_eq!(value(text, range::unsigned), unsigned);
    let ends = unsigned.map(|range| range.into_inner());
    let small = ends.as_ref().and_then(|(first, last)| {
        let [first, last] = [first, last].map(|end| u64::try_from(end.to_i128()?).ok());
        Some((Included(first?), Included(last?)))
    });
    assert!(value(text, range::lengths) == small || text == "any");
    let closed = ends.map(|(first, last)| (Included(first), Included(last)));
    assert!(value(text, range::open_ended) == closed || text.ends_with(".."));
}

/// What `read` gives, if anything. Otherwise its fault must point at whole characters of `text`.
fn value<T>(text: &str, read: impl Fn(&str) -> Result<T, Fault>) -> Option<T> {
    let check = |(span, problem): Fault| {
        assert!(text.get(span.clone()).is_some(), "{span:?}: {problem}");
        castout_fuzz::assert_harmless(&problem);
    };
    read(text).map_err(check).ok()
}
