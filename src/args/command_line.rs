//! The words of the command line, adjusted before clap parses them.

use std::env;
use std::ffi::{OsStr, OsString};

pub fn words() -> Vec<OsString> {
    let mut words: Vec<_> = env::args_os().collect();
    // The shells of Windows leave `*.cpp` to the program. Only a command that takes many files
    // expands it, because elsewhere a star multiplies.
    if cfg!(windows) && find_command(&words, &["grade", "gradebook", "validate"]).is_some() {
        let expand = |word: OsString| matching_files(&word).unwrap_or(vec![word]);
        words = words.into_iter().flat_map(expand).collect();
    }
    // A step such as `-x+1` would be taken for a flag. If clap let any word with a hyphen be a
    // step, it would take the flags after the steps for steps too.
    if let Some(command) = find_command(&words, &["reach", "count"]) {
        hide_leading_minus(&mut words[command..], "x");
    }
    // A negative range is an error, but the message should be about the range.
    if let Some(command) = find_command(&words, &["digits"]) {
        hide_leading_minus(&mut words[command..], "..");
    }
    words
}

/// The index of the first word after the program's name that is one of `names`.
fn find_command(words: &[OsString], names: &[&str]) -> Option<usize> {
    (1..words.len()).find(|&index| names.iter().any(|name| words[index] == *name))
}

/// Puts a space before each word that contains `marker`, and starts with a minus and then a digit
/// or `x`. The space is trimmed when the value is read.
fn hide_leading_minus(words: &mut [OsString], marker: &str) {
    for word in words {
        if let Some(text) = word.to_str()
            && let [b'-', b'x' | b'0'..=b'9', ..] = text.as_bytes()
            && text.contains(marker)
        {
            *word = format!(" {text}").into();
        }
    }
}

/// The files that a word with `*` or `?` names, if any. Brackets are part of a name, as in `a[1].c`.
fn matching_files(word: &OsStr) -> Option<Vec<OsString>> {
    let pattern = word.to_str().filter(|word| word.contains(['*', '?']))?;
    let any_case = glob::MatchOptions {
        case_sensitive: false,
        ..Default::default()
    };
    let paths = glob::glob_with(&pattern.replace('[', "[[]"), any_case).ok()?;
    let paths: Vec<_> = paths.flatten().map(OsString::from).collect();
    (!paths.is_empty()).then_some(paths)
}
