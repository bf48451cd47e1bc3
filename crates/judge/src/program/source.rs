//! Reading a source file as an editor saved it, and what it refers to.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use castout_shape::internal::Language;

use crate::{content, wording};

/// Far more than any judge takes.
pub const MAX_BYTES: u64 = 16 << 20;
/// The most names that [`input_names`] returns.
const MAX_NAMES: usize = 16;

/// The text of a source, in an encoding that its compiler takes.
pub fn read(path: &Path, language: Language) -> io::Result<Vec<u8>> {
    let bytes = start_of(path)?;
    if bytes.len() as u64 > MAX_BYTES {
        let most = wording::size(MAX_BYTES);
        return Err(io::Error::other(format!("a source may have {most}")));
    }
    Ok(match language {
        // These refuse a whole file for one comment in a Windows code page. Python reads its own
        // `coding` line.
        Language::Rust | Language::Java => String::from_utf8_lossy(&bytes).as_bytes().to_vec(),
        _ => bytes,
    })
}

/// The start of a file: up to one byte more than a source may have, so that an excess shows.
pub fn start_of(path: &Path) -> io::Result<Vec<u8>> {
    content::read_text(path, MAX_BYTES + 1)
}

/// The source at `path` and the files that it includes from its own folder, at any depth, with
/// their texts.
pub fn included(path: &Path, text: &[u8]) -> Vec<(PathBuf, Vec<u8>)> {
    let (mut texts, mut seen) = (Vec::new(), BTreeSet::new());
    let mut waiting = vec![(path.to_owned(), text.to_vec())];
    while let Some((includer, text)) = waiting.pop() {
        for line in String::from_utf8_lossy(&text).lines() {
            if let Some(header) = header(line, &includer, path)
                && seen.insert(header.canonicalize().ok())
                && let Ok(text) = start_of(&header)
            {
                waiting.push((header, text));
            }
        }
        texts.push((includer, text));
    }
    texts
}

/// The file that a line of `includer` includes, if it lies beside that or beside the source `main`.
pub fn header(line: &str, includer: &Path, main: &Path) -> Option<PathBuf> {
    let directive = line.trim_start().strip_prefix('#')?.trim_start();
    let rest = directive.strip_prefix("include")?;
    let (_, opened) = rest.split_once(['"', '<'])?;
    let (name, _) = opened.split_once(['"', '>'])?;
    let places = [includer, main].map(|beside| beside.with_file_name(name));
    places.into_iter().find(|header| header.is_file())
}

/// The names in a program's text that an input file might have, the likeliest first.
pub fn input_names(text: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(text);
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || "_-.".contains(c);
    let is_name = |word: &&str| {
        word.starts_with(|c: char| c.is_ascii_alphanumeric()) && word.chars().all(is_in_name)
    };
    let is_input = |word: &&str| {
        let word = word.to_ascii_lowercase();
        let suggests_input = word.contains("in") || word.contains("dat");
        word.ends_with(".in") || (word.ends_with(".txt") && suggests_input)
    };
    let words = text.split(|c| !is_in_name(c)).filter(is_name);
    let mut names: Vec<_> = words.filter(is_input).map(str::to_owned).collect();
    // A name may be put together, as in `TASK ".in"`.
    if text.contains("\".in\"") || text.contains("'.in'") || text.contains("}.in") {
        let is_stem = |word: &&str| is_name(word) && !word.contains('.');
        let quoted = text.split(['"', '\'']).filter(is_stem);
        names.extend(quoted.map(|stem| format!("{stem}.in")));
    }
    let mut seen = BTreeSet::new();
    names.retain(|name| name != "System.in" && seen.insert(name.clone()));
    names.truncate(MAX_NAMES);
    names
}

#[test]
fn an_include_names_a_header_only_once_it_is_closed() {
    let main = Path::new(env!("CARGO_MANIFEST_DIR")).join("main.cpp");
    let is_found = |line| header(line, &main, &main).is_some();
    assert!(is_found("#include \"Cargo.toml\"\n") && is_found("# include<Cargo.toml> // a"));
    assert!(!is_found("#include \"Cargo.toml") && !is_found("#include <Cargo.toml\n"));
}
