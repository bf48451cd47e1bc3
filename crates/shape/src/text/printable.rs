//! Text that is safe to show in a terminal.

/// `text` with its control, invisible and direction-changing characters written as escapes.
///
/// ```
/// # use castout_shape::internal::printable;
/// assert_eq!(printable("coș\x1b[2J\u{202e}"), r"coș\u{1b}[2J\u{202e}");
/// // macOS spells file names with combining accents.
/// assert_eq!(printable("cos\u{326} \u{326}"), "cos\u{326} \\u{326}");
/// ```
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    let mut follows_letter = false;
    for character in text.chars() {
        match character {
            '\\' | '\'' | '"' => shown.push(character),
            '\u{300}'..='\u{333}' if follows_letter => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
        follows_letter = character.is_alphabetic();
    }
    shown
}
