//! Telling inputs and answers from other files, by their names alone.

use std::collections::HashSet;

use super::pairs::Half;
use super::pairs::Side::{self, Answer, Input};
use crate::disk::listing::{File, split_extension, split_folder};

const EXTENSIONS: [(&str, Side); 8] = [
    ("in", Input),
    ("input", Input),
    ("out", Answer),
    ("output", Answer),
    ("ok", Answer),
    ("sol", Answer),
    ("ans", Answer),
    ("a", Answer),
];

/// Words that begin the name of a test's file, or are the name of its folder.
const WORDS: [(&str, Side); 10] = [
    ("inputs", Input),
    ("input", Input),
    ("in", Input),
    ("outputs", Answer),
    ("output", Answer),
    ("out", Answer),
    ("answers", Answer),
    ("answer", Answer),
    ("ans", Answer),
    ("ok", Answer),
];

const SEPARATORS: [char; 4] = ['.', '_', '-', ' '];

pub fn halves<'a>(files: &[&'a File]) -> Vec<Half<'a>> {
    let sources = files.iter().filter(|file| file.is_source());
    let programs: HashSet<_> = sources.map(|file| split_extension(&file.lower).0).collect();
    // A file called `01` is an input only if answers are named like `01.a`. Otherwise it may be a
    // compiled `01.cpp`.
    let has_bare_inputs =
        (files.iter()).any(|file| file.extension() == "a" && is_number(file.stem()));
    let half = |&file: &&'a File| {
        let mut half = classify(file, has_bare_inputs)?;
        half.is_doubtful |=
            file.extension() == "out" && programs.contains(split_extension(&file.lower).0);
        Some(half)
    };
    files.iter().filter_map(half).collect()
}

/// What a folder such as `input` holds.
pub fn side_of_folder(name: &str) -> Option<Side> {
    side_in(&WORDS, name)
}

fn classify(file: &File, has_bare_inputs: bool) -> Option<Half<'_>> {
    let (folder, base) = split_folder(&file.lower);
    let base = base.strip_suffix(".txt").unwrap_or(base);
    let (stem, extension) = split_extension(base);
    // The test's name is the bytes `start..end` of the file's.
    let (side, start, end, is_doubtful) = if let Some(side) = side_in(&EXTENSIONS, extension) {
        let is_built = matches!(base, "a.out" | "makefile.in" | "config.h.in")
            || extension == "a" && stem.starts_with("lib");
        (side, 0, stem.len(), is_built)
    } else if extension.starts_with(char::is_alphabetic) {
        return None;
    } else if let Some((side, rest)) = after_word(base) {
        let is_numbered = rest.starts_with(|c: char| c.is_ascii_digit());
        let start = match rest {
            "" => 0,
            _ => base.len() - rest.len(),
        };
        (side, start, base.len(), !is_numbered)
    } else if let Some(side) = folder.rsplit('/').find_map(side_of_folder) {
        let is_numbered = base.contains(|c: char| c.is_ascii_digit());
        (side, 0, base.len(), !is_numbered)
    } else if has_bare_inputs && is_number(file.base()) {
        (Input, 0, base.len(), false)
    } else {
        return None;
    };
    // `input1.in` goes with `output1.out`, but `ok1.in` is a test of its own beside `1.in`.
    let has_word = side_in(&EXTENSIONS, extension).is_none()
        || stem.starts_with("input")
        || stem.starts_with("output");
    let own_key = after_word(&base[..end])
        .filter(|_| has_word)
        .map_or(&base[..end], |(_, rest)| rest);
    let (folder, base) = split_folder(&file.name);
    let folders = folder.split_inclusive('/');
    let folder: String = folders
        .filter(|name| side_of_folder(name.trim_end_matches('/')).is_none())
        .collect();
    Some(Half {
        file,
        side,
        key: folder.to_ascii_lowercase() + own_key,
        name: folder + &base[start..end],
        is_doubtful,
    })
}

/// What follows a first word such as `input`.
fn after_word(name: &str) -> Option<(Side, &str)> {
    WORDS.iter().find_map(|&(word, side)| {
        let rest = name.strip_prefix(word)?;
        (!rest.starts_with(char::is_alphabetic))
            .then(|| (side, rest.trim_start_matches(SEPARATORS)))
    })
}

fn side_in(table: &[(&str, Side)], word: &str) -> Option<Side> {
    let mut rows = table.iter();
    rows.find_map(|&(known, side)| known.eq_ignore_ascii_case(word).then_some(side))
}

fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}
