//! Grading a whole class on several tasks.
//!
//! `tree` reads the files and `owners` tells whose they are. `files` tells which tasks their paths
//! mention, with the help of `names` and `catalogue`. `work` sorts the sources by student and task.

pub(crate) mod catalogue;
pub(crate) mod files;
mod names;
pub(crate) mod owners;
pub(crate) mod tree;
mod work;

pub use work::{Class, LeftOut, Reason, TaskNames};

use crate::grade::{Grade, Outcome, grade_each, rounded};
use crate::{Error, Judge, Options, Progress, Result, interrupt};
use work::Source;

pub struct Row<'a> {
    /// Not yet safe to print.
    pub student: String,
    /// For each task.
    pub marks: Vec<Mark<'a>>,
}

/// What a student has for a task.
pub enum Mark<'a> {
    Missing,
    /// No source was found, but one of the files that were left out may be the work.
    InDoubt,
    /// No source was found, but it may be in this archive, which cannot be read.
    Unreadable(String),
    /// The grades of one or more sources, the best first.
    Versions(Vec<Grade<'a>>),
}

impl<'a> Mark<'a> {
    pub fn versions(&self) -> &[Grade<'a>] {
        match self {
            Self::Versions(versions) => versions,
            Self::Missing | Self::InDoubt | Self::Unreadable(_) => &[],
        }
    }

    /// The best score, rounded as it is reported.
    pub fn score(&self) -> Option<f64> {
        let best = self.versions().first()?;
        best.is_graded().then(|| rounded(best.score()))
    }
}

impl Row<'_> {
    /// The sum of its scores, if it has any.
    pub fn total(&self) -> Option<f64> {
        let scores = self.marks.iter().filter_map(Mark::score);
        scores.reduce(|sum, score| rounded(sum + score))
    }
}

/// Grades with a judge for each task. Students are finished in order, so an interruption leaves
/// whole rows.
pub fn grade<'a>(
    class: &Class,
    judges: &[Judge<'a>],
    options: &Options,
    all_tests: bool,
    progress: Progress,
) -> Result<Vec<Row<'a>>> {
    let mut programs = Vec::new();
    for (judge, work) in (class.students.iter()).flat_map(|own| judges.iter().zip(&own.work)) {
        programs.extend(work.sources.iter().map(|source| (judge, &*source.path)));
    }
    let mut grades = grade_each(&programs, options, all_tests, progress)?.into_iter();
    let mut mark = |work: &work::Work| match (&work.sources[..], &work.unreadable) {
        ([], None) if work.is_in_doubt => Mark::InDoubt,
        ([], None) => Mark::Missing,
        ([], Some(archive)) => Mark::Unreadable(archive.clone()),
        (sources, _) => {
            let versions = sources.iter().zip(&mut grades).map(as_handed_in);
            Mark::Versions(best_first(versions.collect()))
        }
    };
    let row = |student: &work::Student| Row {
        student: student.name.clone(),
        marks: student.work.iter().map(&mut mark).collect(),
    };
    Ok(class.students.iter().map(row).collect())
}

/// The grade with the path that the student handed in, in place of the temporary one.
fn as_handed_in<'a>((source, mut grade): (&Source, Grade<'a>)) -> Grade<'a> {
    if let Outcome::CompileError(text) | Outcome::NotGraded(Error { problem: text, .. }) =
        &mut grade.outcome
    {
        *text = text.replace(&grade.program, &source.shown);
    }
    grade.program.clone_from(&source.shown);
    grade
}

/// Sorts by score. Among equal scores, a version that compiles comes first.
fn best_first(mut versions: Vec<Grade>) -> Vec<Grade> {
    // After Ctrl-C, a version that was not reached could have been the best.
    let is_cut_short = interrupt::check().is_err() && !versions.iter().any(Grade::is_perfect);
    versions.sort_by(|a, b| {
        let place = |grade: &Grade| grade.is_graded() == is_cut_short;
        (place(a).cmp(&place(b)))
            .then(b.score().total_cmp(&a.score()))
            .then(a.runs().is_empty().cmp(&b.runs().is_empty()))
    });
    versions
}
