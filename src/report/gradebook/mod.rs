//! A class's grades on several tasks, in each format.

mod sheets;
pub mod text;

use castout_judge::grade::Grade;
use castout_judge::gradebook::{LeftOut, Mark, Reason, Row};
use castout_judge::messages::{Message, count, gradebook as say};
use serde_json::{Value, json};

use super::grade::json::points;

pub struct Gradebook<'a> {
    /// The tasks' titles, which must be escaped before they are printed.
    pub tasks: Vec<&'a str>,
    pub rows: Vec<Row<'a>>,
    pub left_out: &'a [LeftOut],
}

/// One source that a student handed in for a task.
pub struct Version<'a> {
    student: &'a str,
    task: &'a str,
    pub grade: &'a Grade<'a>,
    /// Whether its score is the student's score for the task.
    counts: bool,
}

impl<'a> Gradebook<'a> {
    pub fn versions(&'a self) -> impl Iterator<Item = Version<'a>> {
        self.marks().flat_map(|(student, task, mark)| {
            (mark.versions().iter().enumerate()).map(move |(place, grade)| Version {
                student,
                task,
                grade,
                counts: place == 0 && grade.is_graded(),
            })
        })
    }

    pub fn json(&self) -> impl Iterator<Item = Value> {
        self.rows.iter().map(|row| {
            let scores = row.marks.iter().map(|mark| mark.score().map(points));
            let files = row.marks.iter().map(|mark| match mark {
                Mark::Missing | Mark::InDoubt => None,
                Mark::Unreadable(archive) => Some(archive),
                Mark::Versions(versions) => Some(&versions[0].program),
            });
            json!({
                "student": row.student,
                "scores": scores.collect::<Vec<_>>(),
                "total": row.total().map(points),
                "files": files.collect::<Vec<_>>(),
            })
        })
    }

    /// Every mark, with its student and its task.
    fn marks(&'a self) -> impl Iterator<Item = (&'a str, &'a str, &'a Mark<'a>)> {
        self.rows.iter().flat_map(|row| {
            (self.tasks.iter().zip(&row.marks)).map(|(&task, mark)| (&*row.student, task, mark))
        })
    }

    fn left_out_as(&self, reason: Reason) -> impl Iterator<Item = &str> {
        let files = self
            .left_out
            .iter()
            .filter(move |file| file.reason == reason);
        files.map(|file| file.file.as_str())
    }

    fn build_products(&self) -> Option<Message> {
        let files = self.left_out_as(Reason::BuildProduct).count();
        (files > 0).then(|| say::build_products(count::files(files)))
    }
}
