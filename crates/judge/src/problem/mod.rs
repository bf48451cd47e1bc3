//! A task as plain data. After it is loaded, no code asks where it came from.

mod materials;
mod score;

pub use crate::content::Content;
pub use castout_shape::internal::{Checker, CheckerKind, Files, Layout, Settings, Subtask};
pub use materials::{Expected, Solution, Statement, Texts};

use std::io::{self, BufRead};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use castout_shape::Shape;
use tempfile::TempDir;

use crate::error::{Error, Result};
use crate::interrupt;

/// What tests share when no points are stated.
pub const FULL_SCORE: f64 = 100.0;

#[derive(Default)]
pub struct Problem {
    pub name: String,
    /// The task file, by the name that a message gives it.
    pub file: Option<String>,
    /// The folder or zip that the task file names for its tests.
    pub stored_in: Option<PathBuf>,
    /// What its inputs look like, if that is declared.
    pub shape: Option<Shape>,
    /// If there are any, each is the group of the same index.
    pub subtasks: Vec<Subtask>,
    /// A program that accepts an input by status 0, for a guarantee that the shape cannot state.
    pub validator: Option<PathBuf>,
    /// Gives random inputs in place of the shape.
    pub generator: Option<Generator>,
    pub tests: Vec<Test>,
    pub groups: Vec<Group>,
    /// Points that every program gets.
    pub free_points: f64,
    /// Whether the tests are built in. They are then ordered from the smallest, so a program
    /// that is too slow for the first ones is too slow for all.
    pub tests_grow: bool,
    /// Gives the answers that tests lack.
    pub reference: Option<Reference>,
    pub comparison: Comparison,
    /// Takes the place of the comparison.
    pub checker: Option<Checker>,
    pub checker_points: CheckerPoints,
    /// What follows the checker's own arguments.
    pub checker_arguments: Vec<String>,
    /// CPU time for a test.
    pub time: Duration,
    pub memory: u64,
    /// `None` if the task does not say, which counts as the standard streams.
    pub files: Option<Files>,
    /// Each with the code of its language.
    pub statements: Vec<(String, Statement)>,
    /// Right and wrong programs, for a package.
    pub solutions: Vec<Solution>,
    /// Notes for the user, such as one about a file that was ignored.
    pub notes: Vec<String>,
    /// Where its archive was unpacked. The folder is removed with the problem.
    pub unpacked: Option<TempDir>,
}

pub struct Test {
    /// Differs from every other test's.
    pub name: String,
    pub input: Content,
    /// `None` if a reference function gives it, or if no answer is known.
    pub answer: Option<Content>,
    /// What it is worth by itself, beside its part in any group. An example has none.
    pub points: Option<f64>,
    /// Whether its name or a folder's calls it an example.
    pub is_example: bool,
}

/// A subtask. A test may be in several.
pub struct Group {
    /// The package's own name for it, if that is more than its number.
    pub name: Option<String>,
    /// Indices into [`Problem::tests`], in ascending order.
    pub tests: Vec<usize>,
    /// Tests that must be accepted for it to score at all.
    pub prerequisites: Vec<usize>,
    pub scoring: Scoring,
}

#[derive(Clone, Copy)]
pub enum Scoring {
    /// These points, times the least share that any of its tests earns.
    Weakest(f64),
    /// The sum of its tests' points, which then count nowhere else. A test is in at most one such
    /// group.
    Sum,
}

/// A function from an input to its answer.
pub type Solver = Arc<dyn Fn(&[u8]) -> Result<Vec<u8>> + Send + Sync>;

/// A function from a seed, and the most values that a list may have, to an input.
pub type Sampler = Arc<dyn Fn(u64, u64) -> Vec<u8> + Send + Sync>;

pub enum Generator {
    Function(Sampler),
    /// It prints an input for the seed in its first argument.
    Program(PathBuf),
}

pub enum Reference {
    Function(Solver),
    Program(PathBuf),
}

/// When an output counts as equal to its answer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub layout: Layout,
    /// A number may be within either error of the right one.
    pub absolute_error: Option<f64>,
    pub relative_error: Option<f64>,
    pub ignores_case: bool,
}

/// What it means when a testlib checker gives points, or a Kattis one writes a score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CheckerPoints {
    /// A share of the test if it is at most 1, and otherwise points.
    #[default]
    Unstated,
    /// Points, out of what the test or its group is worth.
    Points,
    Percent,
}

/// An input with its answer.
#[derive(Clone)]
pub struct Case {
    /// What a message calls it.
    pub name: String,
    pub input: Content,
    /// `None` if no answer is known, so that only crashes and limits are checked.
    pub answer: Option<Content>,
    /// The full score of the test, for a checker that gives points.
    pub worth: f64,
}

/// A flag for the checker adapters of `export`, followed by a group's points. An adapter scales its
/// score to those points, and without the flag gives a share from 0 to 1.
pub(crate) const WORTH_FLAG: &str = "castout_worth=";

impl Group {
    /// A group with no name and no prerequisites.
    pub fn new(tests: Vec<usize>, scoring: Scoring) -> Self {
        Self {
            name: None,
            tests,
            prerequisites: Vec::new(),
            scoring,
        }
    }
}

impl Test {
    /// A test with no answer and no points, which is not an example.
    pub fn new(name: impl Into<String>, input: Content) -> Self {
        Self {
            name: name.into(),
            input,
            answer: None,
            points: None,
            is_example: false,
        }
    }

    pub(crate) fn open(&self) -> Result<Box<dyn BufRead>> {
        self.with_input(Content::open)
    }

    pub(crate) fn read(&self) -> Result<Vec<u8>> {
        self.with_input(Content::read)
    }

    fn with_input<T>(&self, read: fn(&Content) -> io::Result<T>) -> Result<T> {
        let input = interrupt::check().and_then(|()| read(&self.input));
        input.map_err(|error| Error::unreadable_test(&self.name, &error))
    }

    pub fn is_in(&self, folder: &Path) -> bool {
        let real = |path: &Path| path.canonicalize().ok();
        (self.input.path().and_then(real).zip(real(folder)))
            .is_some_and(|(path, folder)| path.parent() == Some(&folder))
    }
}

impl Problem {
    /// One without tests, and with the usual limits.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            time: Duration::from_secs(1),
            memory: 256 << 20,
            ..Self::default()
        }
    }

    /// Applies every setting but the folder of tests. Paths in `settings` must already be resolved.
    pub fn apply(&mut self, settings: &Settings) {
        let settings = settings.clone();
        self.name = settings.name.unwrap_or_else(|| self.name.clone());
        self.time = settings.time.unwrap_or(self.time);
        self.memory = settings.memory.unwrap_or(self.memory);
        self.files = settings.files.or(self.files.take());
        self.reference = (settings.reference.map(Reference::Program)).or(self.reference.take());
        self.validator = settings.validator.or(self.validator.take());
        self.generator = (settings.generator.map(Generator::Program)).or(self.generator.take());
        let comparison = &mut self.comparison;
        comparison.layout = settings.compare.unwrap_or(comparison.layout);
        comparison.absolute_error = settings.tolerance.or(comparison.absolute_error);
        comparison.relative_error = settings.tolerance.or(comparison.relative_error);
        comparison.ignores_case = settings.ignore_case.unwrap_or(comparison.ignores_case);
        let compares = settings.compare.is_some()
            || settings.tolerance.is_some()
            || settings.ignore_case.is_some();
        if settings.checker.is_some() || compares {
            self.checker = settings.checker;
            self.checker_arguments.clear();
        }
    }

    /// Replaces the tests, and all that goes with them, by those of `other`.
    pub fn take_tests(&mut self, other: Self) {
        (self.tests, self.groups) = (other.tests, other.groups);
        (self.free_points, self.tests_grow) = (other.free_points, other.tests_grow);
        (self.notes, self.unpacked) = (other.notes, other.unpacked);
    }

    /// The paths of its own programs, each with what a message calls it.
    pub fn helper_programs(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        let reference = match &self.reference {
            Some(Reference::Program(path)) => Some(path),
            _ => None,
        };
        let generator = match &self.generator {
            Some(Generator::Program(path)) => Some(path),
            _ => None,
        };
        let checker = self.checker.as_ref().map(|checker| &checker.path);
        let all = [
            ("the reference", reference),
            ("the generator", generator),
            ("the checker", checker),
            ("the validator", self.validator.as_ref()),
        ];
        all.into_iter()
            .filter_map(|(role, path)| Some((role, path?.as_path())))
    }

    /// The stored answer of `test`, or else what a reference function gives for its `input`.
    pub(crate) fn answer(&self, test: &Test, input: &Content) -> Result<Option<Content>> {
        let (None, Some(Reference::Function(solve))) = (&test.answer, &self.reference) else {
            return Ok(test.answer.clone());
        };
        let input = input
            .read()
            .map_err(|error| Error::unreadable_test(&test.name, &error))?;
        Ok(Some(solve(&input)?.into()))
    }

    pub fn checker_path(&self) -> Option<&Path> {
        self.checker.as_ref().map(|checker| &*checker.path)
    }

    /// The error for work that needs to know what the inputs look like.
    pub fn no_shape(&self) -> Error {
        let problem = format!("{} does not say what its input looks like", self.name);
        Error::new(problem).with_help(
            "lay the input out in a task file; `castout new NAME` writes one to start from",
        )
    }

    pub(crate) fn error_in_file(&self, error: castout_shape::Error) -> Error {
        Error::in_text(self.file.as_ref().unwrap_or(&self.name), error)
    }

    /// The index of the first group that holds the test at `index`.
    pub fn first_group(&self, index: usize) -> Option<usize> {
        self.groups_of(index).next().map(|(group, _)| group)
    }

    /// The groups that hold the test at `index`, each with its own index.
    pub fn groups_of(&self, index: usize) -> impl Iterator<Item = (usize, &Group)> {
        let groups = self.groups.iter().enumerate();
        groups.filter(move |(_, group)| group.tests.binary_search(&index).is_ok())
    }
}
