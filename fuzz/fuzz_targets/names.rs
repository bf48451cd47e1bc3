//! Paths, one a line, as the entries of a zip, the tests of a task and the work of a class. None of
//! them is created or opened.

#![no_main]

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path};

use castout_judge::fuzzing::{Catalogue, Entry, File, Kind, divide, halves, inside, list, pair};

/// Sorting a class takes more than linear time in both, and file systems limit a name's length.
const MAX_PATHS: usize = 100;
const MAX_PATH_BYTES: usize = 255;

const TASKS: [&str; 3] = ["sum", "sum2", "max"];

libfuzzer_sys::fuzz_target!(|text: &str| {
    text.lines().for_each(zip_entry);
    let is_path = |line: &&str| line.len() <= MAX_PATH_BYTES && !line.split('/').any(str::is_empty);
    let paths: BTreeSet<_> = text.lines().filter(is_path).take(MAX_PATHS).collect();
    let paths = Vec::from_iter(paths);
    assert_eq!(
        tests(&paths, str::to_owned),
        tests(&paths, str::to_ascii_uppercase)
    );
    class(&paths, text);
});

fn zip_entry(name: &str) {
    let root = Path::new("root");
    if let Some(path) = inside(root, &root.join("folder"), name) {
        let is_plain = |part| matches!(part, Component::Normal(_));
        assert!(path.starts_with(root) && path.components().all(is_plain));
    }
}

/// The input and the answer of each test, when the paths are spelled by `spell`.
fn tests(paths: &[&str], spell: fn(&str) -> String) -> Option<Vec<[String; 2]>> {
    let file = |&path: &&str| File {
        path: path.into(),
        name: spell(path),
        lower: path.to_ascii_lowercase(),
    };
    let files: Vec<_> = paths.iter().map(file).collect();
    let (pairs, _) = pair(halves(&Vec::from_iter(&files))).ok()?;
    let pairs = pairs.iter().map(|pair| [pair.input, pair.answer]);
    let tests: Vec<_> = pairs
        .map(|files| files.map(|file| file.path.display().to_string()))
        .collect();
    let used = BTreeSet::from_iter(tests.as_flattened());
    assert_eq!(used.len(), 2 * tests.len(), "a file is used twice");
    Some(tests)
}

/// Asserts that every file is listed once, whoever it is taken to belong to.
fn class(paths: &[&str], source: &str) {
    let entries = tree(paths, "");
    for count in [1, TASKS.len()] {
        let catalogue = Catalogue::new(TASKS.into_iter().enumerate(), count == 1);
        let parts = divide(&Vec::from_iter(&entries), "9A", &catalogue);
        let files = list(&parts, &catalogue);
        let mut listed: Vec<_> = files.iter().map(|file| &*file.entry.shown).collect();
        listed.sort_unstable();
        assert_eq!(listed, paths);
        let input =
            (files.first()).and_then(|file| file.foreign_input(source.as_bytes(), 0, &catalogue));
        assert!(input.is_none_or(|name| source.contains(&name)));
    }
}

/// The entries of `folder`, given the paths below it.
fn tree(paths: &[&str], folder: &str) -> Vec<Entry> {
    let entry = |name: &str, title: &str, kind| Entry {
        title: title.to_owned(),
        shown: format!("{folder}{name}"),
        kind,
    };
    let (mut entries, mut folders) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for &path in paths {
        if let Some((name, rest)) = path.split_once('/') {
            folders.entry(name).or_default().push(rest);
            continue;
        }
        let (title, kind) = match path.rsplit_once('.') {
            Some((title, "cpp")) => (title, Kind::Source(path.into())),
            Some((title, "cbp")) => (title, Kind::Project),
            Some((title, "rar")) => (title, Kind::Unreadable("unreadable".into())),
            _ => (path, Kind::Other),
        };
        entries.push(entry(path, title, kind));
    }
    for (name, paths) in folders {
        let children = tree(&paths, &format!("{folder}{name}/"));
        entries.push(match name.strip_suffix(".zip") {
            Some(title) => entry(name, title, Kind::Zip(children)),
            None => entry(name, name, Kind::Folder(children)),
        });
    }
    entries
}
