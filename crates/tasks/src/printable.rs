//! Text that is safe to show in a terminal.

/// `text` with its control, invisible and direction-changing characters written as escapes.
///
/// ```
/// assert_eq!(castout_tasks::printable("coș\x1b[2J\u{202e}"), r"coș\u{1b}[2J\u{202e}");
/// ```
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\\' | '\'' | '"' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}
