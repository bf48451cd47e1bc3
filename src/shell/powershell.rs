//! Quoting for PowerShell, including the version 5.1 that comes with Windows.

use std::ffi::OsStr;

use castout_tasks::printable;

/// PowerShell takes the curly quotes for the straight ones.
const SINGLE_QUOTES: &str = "'‘’‚‛";
const SPECIAL_IN_DOUBLE_QUOTES: &str = "\"“”„$`";

/// The text that starts the program called `name`. A quoted name alone would only be printed.
pub fn command(name: &OsStr) -> String {
    match quote(name) {
        plain if *plain == *name => plain,
        quoted => format!("& {quoted}"),
    }
}

/// A command that prints `text`, which is ASCII, into a pipe. It can print only whole lines.
pub fn print_command(text: &str) -> Option<String> {
    let lines: Vec<_> = text.strip_suffix('\n')?.split('\n').map(string).collect();
    Some(lines.join(", "))
}

/// `word` as one argument, in characters that are safe to print.
pub fn quote(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref().to_string_lossy();
    let is_plain = |c: char| c.is_ascii_alphanumeric() || r"_-+./\:".contains(c);
    // A word such as `-a.in` is split at its dot.
    let is_split = word.starts_with('-') && word != "-";
    match !word.is_empty() && word.chars().all(is_plain) && !is_split {
        true => word.into_owned(),
        false => string(&word),
    }
}

fn string(text: &str) -> String {
    if printable(text) == text {
        let escape = |c: char| match SINGLE_QUOTES.contains(c) {
            true => format!("{c}{c}"),
            false => c.to_string(),
        };
        return format!("'{}'", text.chars().map(escape).collect::<String>());
    }
    let escape = |c: char| match c.to_string() {
        special if SPECIAL_IN_DOUBLE_QUOTES.contains(c) => format!("`{special}"),
        shown if printable(&shown) == shown => shown,
        hidden => (hidden.encode_utf16())
            .map(|unit| format!("$([char]{unit:#x})"))
            .collect(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_stays_text() {
        for (word, quoted) in [
            (r"C:\lab\a-1.cpp", r"C:\lab\a-1.cpp"),
            ("-", "-"),
            ("-a.in", "'-a.in'"),
            ("a,b", "'a,b'"),
            ("@a", "'@a'"),
            ("coș $HOME `n; (x).c", "'coș $HOME `n; (x).c'"),
            ("it's ‘a’ ‚b‛ „c”", "'it''s ‘‘a’’ ‚‚b‛‛ „c”'"),
            ("$a`\u{202e}„b”'", "\"`$a``$([char]0x202e)`„b`”'\""),
            ("\u{e0001}", "\"$([char]0xdb40)$([char]0xdc01)\""),
        ] {
            assert_eq!(quote(word), quoted);
        }
    }

    #[test]
    fn a_quoted_command_is_called() {
        assert_eq!(command(r".\castout.exe".as_ref()), r".\castout.exe");
        assert_eq!(command(r"C:\Ș T\c.exe".as_ref()), r"& 'C:\Ș T\c.exe'");
    }

    #[test]
    fn only_whole_lines_are_fed() {
        assert_eq!(
            print_command("2\n\n-1 it's\n").unwrap(),
            "'2', '', '-1 it''s'"
        );
        assert_eq!([print_command("2"), print_command("")], [None, None]);
    }
}
