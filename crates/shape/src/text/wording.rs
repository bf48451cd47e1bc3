//! Helpers for the wording of messages.

/// The word of `known` that `typed` is most likely a typo of, if any is close enough.
pub fn closest_word<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Each comparison takes time in the product of the lengths.
    let typed: String = typed.to_lowercase().chars().take(32).collect();
    let distance = |word: &&str| strsim::osa_distance(&typed, &word.to_lowercase());
    let nearest = known.into_iter().min_by_key(distance)?;
    (distance(&nearest) <= typed.chars().count() / 3).then_some(nearest)
}

/// Joins names as in `a, b and c`.
pub fn listed(names: &[String], conjunction: &str) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => {
            format!("{} {conjunction} {last}", others.join(", "))
        }
        _ => names.concat(),
    }
}
