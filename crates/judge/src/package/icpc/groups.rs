//! Turning a package's groups into a problem's, whichever version of the format scored them.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use super::data::Folder;
use crate::disk::listing::split_folder;
use crate::disk::unzip::Archives;
use crate::error::Result;
use crate::package::pairs::Pair;
use crate::problem::{Group, Problem, Scoring};

/// Tests whose score is added to the rest.
pub struct Part<'a> {
    pub folder: &'a Folder<'a>,
    pub tests: Vec<&'a Pair<'a>>,
    /// The tests that must be accepted first. They are samples, or those of other parts.
    pub required: Vec<&'a Pair<'a>>,
    pub worth: Worth,
}

#[derive(Clone, Copy)]
pub enum Worth {
    Together(f64),
    Each(f64),
}

pub struct Builder<'a> {
    pub problem: &'a mut Problem,
    /// Whether the checker gives a test its points.
    pub checker_scores: bool,
    archives: &'a Archives,
    /// The tests without points of their own, by their real files.
    shared: HashMap<[PathBuf; 2], usize>,
    indices: HashMap<String, usize>,
}

impl<'a> Builder<'a> {
    pub fn new(problem: &'a mut Problem, archives: &'a Archives, checker_scores: bool) -> Self {
        Self {
            problem,
            checker_scores,
            archives,
            shared: HashMap::new(),
            indices: HashMap::new(),
        }
    }

    /// Adds a folder's tests without points.
    pub fn add_examples(&mut self, folder: Option<&Folder>) -> Result {
        let mut tests = folder.into_iter().flat_map(Folder::all_tests);
        tests.try_for_each(|pair| self.add(pair, None).map(drop))
    }

    pub fn add_parts(&mut self, parts: &[Part]) -> Result {
        // No groups are made if the score is just a sum of tests, or if each group is named after
        // its only test.
        let is_bare = |part: &Part| {
            let is_named_alike = |test: &Pair| split_folder(&test.name).1 == part.folder.own_name();
            part.required.is_empty()
                && match part.worth {
                    Worth::Each(_) => parts.len() == 1,
                    Worth::Together(_) => matches!(part.tests[..], [test] if is_named_alike(test)),
                }
        };
        let has_groups = !parts.iter().all(is_bare);
        let mut members = Vec::new();
        for part in parts {
            let points = match part.worth {
                Worth::Together(_) if has_groups => None,
                Worth::Together(points) | Worth::Each(points) => Some(points),
            };
            let tests = part.tests.iter().map(|pair| self.add(pair, points));
            members.push(tests.collect::<Result<BTreeSet<_>>>()?);
        }
        for (part, tests) in parts.iter().zip(members).filter(|_| has_groups) {
            let required = part.required.iter().map(|pair| self.indices[&pair.name]);
            let name = &part.folder.name;
            let name = name.split_once('/').map_or(&**name, |(_, rest)| rest);
            self.problem.groups.push(Group {
                name: Some(name.to_owned()),
                tests: tests.into_iter().collect(),
                prerequisites: required.collect::<BTreeSet<_>>().into_iter().collect(),
                scoring: match part.worth {
                    Worth::Together(points) => Scoring::Weakest(points),
                    Worth::Each(_) => Scoring::Sum,
                },
            });
        }
        Ok(())
    }

    /// Adds a test and returns its index. Links to the same files become one test, unless its
    /// points depend on its group.
    fn add(&mut self, pair: &Pair, points: Option<f64>) -> Result<usize> {
        let next = self.problem.tests.len();
        let mut index = next;
        if points.is_none() && !self.checker_scores {
            let files = [pair.input, pair.answer].map(|file| self.archives.original(&file.path));
            index = *self.shared.entry(files).or_insert(next);
        }
        if index == next {
            let mut test = pair.test()?;
            test.points = points;
            self.problem.tests.push(test);
        }
        self.indices.insert(pair.name.clone(), index);
        Ok(index)
    }
}
