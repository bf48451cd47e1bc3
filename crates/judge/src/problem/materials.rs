//! What a package holds beside tests: statements and programs.

use std::path::PathBuf;

use castout_shape::internal::Verdict;

use crate::content::Content;

pub enum Statement {
    /// Markdown, whose pictures lie beside it.
    File(PathBuf),
    Finished(Texts),
}

/// A statement in the form that each judge takes. Only the Markdown may name the task's files,
/// since the ICPC format has none.
#[derive(Clone)]
pub struct Texts {
    pub markdown: String,
    pub latex: String,
    pub text: String,
}

#[derive(Clone)]
pub struct Solution {
    /// Its file, or just a name for one.
    pub path: PathBuf,
    pub source: Content,
    /// The same program for a judge that has only the standard streams.
    pub for_streams: Option<Content>,
    pub expected: Option<Expected>,
}

/// What a program earns.
#[derive(Clone, Copy)]
pub struct Expected {
    /// The verdict of the first test that it fails.
    pub verdict: Verdict,
    pub has_points: bool,
    /// Whether it comes from a run on these tests, and is not merely declared.
    pub is_sure: bool,
}

impl Solution {
    pub(crate) fn at(path: PathBuf, expected: Option<Expected>) -> Self {
        Self {
            source: Content::File(path.clone()),
            for_streams: None,
            path,
            expected,
        }
    }
}
