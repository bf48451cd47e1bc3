//! Matching inputs with answers, and naming the tests.

use std::collections::{HashMap, HashSet};

use crate::disk::listing::File;
use crate::problem::Test;
use crate::{Content, Error, Result};

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Input,
    Answer,
}

/// One half of a test: a file that is named like an input or like an answer.
pub struct Half<'a> {
    pub file: &'a File,
    pub side: Side,
    /// What it has in common with the other file of its test.
    pub key: String,
    /// The test's name, with its folders.
    pub name: String,
    /// Whether it may be something else, as `a.out` may. Such a file is used only to complete a
    /// pair.
    pub is_doubtful: bool,
}

pub struct Pair<'a> {
    pub name: String,
    pub input: &'a File,
    pub answer: &'a File,
}

/// The pairs in natural order, and the files that have no partner.
pub fn pair(mut halves: Vec<Half<'_>>) -> Result<(Vec<Pair<'_>>, Vec<Half<'_>>)> {
    halves.sort_by_key(|half| half.is_doubtful);
    let mut tests: HashMap<String, [Option<Half>; 2]> = HashMap::new();
    for half in halves {
        match &mut tests.entry(half.key.clone()).or_default()[half.side as usize] {
            Some(_) if half.is_doubtful => {}
            Some(first) => {
                let sides = ["inputs", "answers"][half.side as usize];
                let problem = format!("its test has two {sides}: this, and {}", first.file.name);
                let help = "remove one of them";
                return Err(Error::in_file(&half.file.path, problem).with_help(help));
            }
            empty => *empty = Some(half),
        }
    }
    // Among other tests, a bare `input.txt` and `output.txt` are left from a program's run.
    let is_whole = |halves: &&[Option<Half>; 2]| halves.iter().all(Option::is_some);
    if tests.values().filter(is_whole).count() > 1 {
        tests.remove("");
    }
    let mut tests: Vec<_> = tests.into_iter().collect();
    tests.sort_by(|(a, _), (b, _)| alphanumeric_sort::compare_str(a, b).then(a.cmp(b)));
    let (mut pairs, mut unpaired) = (Vec::new(), Vec::new());
    for (_, halves) in tests {
        match halves {
            [Some(input), Some(answer)] => pairs.push(Pair {
                name: input.name,
                input: input.file,
                answer: answer.file,
            }),
            [input, answer] => unpaired.extend(input.or(answer).filter(|half| !half.is_doubtful)),
        }
    }
    Ok((pairs, unpaired))
}

/// The pairs, or an error if any file has no partner.
pub fn pair_all(halves: Vec<Half<'_>>) -> Result<Vec<Pair<'_>>> {
    let (pairs, unpaired) = pair(halves)?;
    let Some(Half { file, side, .. }) = unpaired.first() else {
        return Ok(pairs);
    };
    Err(match side {
        Side::Input => Error::in_file(&file.path, "this input has no answer")
            .with_help("add its answer, or move it out of the folder"),
        Side::Answer => Error::in_file(&file.path, "this answer has no input")
            .with_help("add its input, or move it out of the folder"),
    })
}

impl Pair<'_> {
    /// A test without points.
    pub fn test(&self) -> Result<Test> {
        let content = |File { path, .. }: &File| match path.metadata() {
            Ok(metadata) if metadata.is_file() => Ok(Content::File(path.clone())),
            Ok(_) => Err(Error::in_file(path, "it is not a regular file")),
            Err(error) => Err(Error::io("read", path, &error)),
        };
        let test = Test::new(&self.name, content(self.input)?);
        Ok(Test {
            answer: Some(content(self.answer)?),
            is_example: names_example(&self.name),
            ..test
        })
    }
}

/// Only a whole word counts, since a judge would show `counterexample.in` to everyone.
pub fn names_example(name: &str) -> bool {
    const WORDS: [&str; 7] = [
        "example", "examples", "sample", "samples", "exemplu", "exemplul", "exemple",
    ];
    (name.split(|c: char| !c.is_alphabetic()))
        .any(|word| WORDS.iter().any(|known| word.eq_ignore_ascii_case(known)))
}

/// Drops as many leading folders from the tests' names as leaves them all different.
pub fn shorten_names(tests: &mut [Test]) {
    fn end(name: &str, folders: usize) -> &str {
        let slash = name.rmatch_indices('/').nth(folders);
        &name[slash.map_or(0, |(at, _)| at + 1)..]
    }
    let depths = tests.iter().map(|test| test.name.matches('/').count());
    let folders = (0..=depths.max().unwrap_or(0)).find(|&folders| {
        let mut seen = HashSet::new();
        (tests.iter()).all(|test| seen.insert(end(&test.name, folders)))
    });
    for (number, test) in (1..).zip(tests) {
        test.name = match folders {
            Some(folders) => end(&test.name, folders).to_owned(),
            None => format!("{number}-{}", test.name),
        };
    }
}
