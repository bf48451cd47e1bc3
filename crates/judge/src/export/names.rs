//! Users' names, made fit for a path or a line of settings.

use std::collections::HashSet;

const MAX_LENGTH: usize = 60;

/// The name with one space for each run of blanks and of characters that YAML refuses.
pub fn one_line(name: &str) -> String {
    let is_gap =
        |c: char| c.is_whitespace() || c.is_control() || ('\u{fffe}'..='\u{ffff}').contains(&c);
    let words: Vec<_> = name.split(is_gap).filter(|word| !word.is_empty()).collect();
    Some(words.join(" "))
        .filter(|line| !line.is_empty())
        .unwrap_or_else(|| "task".to_owned())
}

/// ASCII letters, digits and `_`, with `-` for all else. It is empty if the name has none.
pub fn plain(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join("-").chars().take(MAX_LENGTH).collect()
}

/// A test's plain name after its number, which has the width of the greatest.
pub fn numbered(number: usize, greatest: usize, name: &str) -> String {
    let name = plain(name);
    let (first, rest) = name.split_once('-').unwrap_or((&name, ""));
    let is_numbered = first.parse() == Ok(number);
    let rest = if is_numbered { rest } else { &name };
    let width = greatest.to_string().len().max(2);
    let name = format!("{number:0width$}-{rest}");
    name.trim_end_matches('-').to_owned()
}

/// The names used in one folder, which must differ in more than case.
#[derive(Default)]
pub struct Names(HashSet<String>);

impl Names {
    /// Reserves and returns a plain name that is not used yet.
    pub fn take(&mut self, stem: &str, extension: &str) -> String {
        let stem = Some(plain(stem)).filter(|stem| !stem.is_empty());
        let stem = stem.unwrap_or_else(|| "file".to_owned());
        let (mut name, mut copies) = (format!("{stem}.{extension}"), 1);
        while !self.0.insert(name.to_lowercase()) {
            copies += 1;
            name = format!("{stem}-{copies}.{extension}");
        }
        name
    }
}
