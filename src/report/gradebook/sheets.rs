//! The gradebook as the sheets of a workbook.

use castout_judge::grade::rounded;
use castout_judge::gradebook::{Mark, Reason, Row};
use castout_judge::messages::{Message, grade, gradebook as say, verdict};

use super::{Gradebook, Version};
use crate::report::grade::sheets::{outcome, outcome_header};
use crate::report::workbook::{Cell, Sheet};

impl Gradebook<'_> {
    pub fn sheets(&self) -> Vec<Sheet> {
        let mut sheets = vec![self.by_student(), self.by_source()];
        sheets.extend((!self.left_out.is_empty()).then(|| self.left_out_sheet()));
        sheets
    }

    pub fn by_student(&self) -> Sheet {
        let mut header = vec![say::student()];
        header.extend(self.tasks.iter().map(Message::from).chain([say::total()]));
        let cell = |mark: &Mark| match (mark, mark.score()) {
            (_, Some(score)) => Cell::Number(score),
            (Mark::Missing, _) => Cell::NoNumber(say::missing()),
            (Mark::InDoubt, _) => Cell::NoNumber(say::in_doubt()),
            (Mark::Unreadable(_), _) => Cell::NoNumber(say::unreadable()),
            (Mark::Versions(_), _) => Cell::NoNumber(verdict::not_graded()),
        };
        let cells = |row: &Row| {
            let mut cells = vec![Cell::text(&row.student)];
            cells.extend(row.marks.iter().map(cell));
            cells.push(row.total().into());
            cells
        };
        Sheet {
            name: grade::grades_sheet(),
            header,
            rows: self.rows.iter().map(cells).collect(),
        }
    }

    fn by_source(&self) -> Sheet {
        let mut header = vec![say::student(), say::task(), say::file(), say::counts()];
        header.extend([grade::score()].into_iter().chain(outcome_header()));
        let cells = |version: Version| {
            let grade = version.grade;
            let names = [version.student, version.task, &grade.program];
            let counts = if version.counts { say::yes } else { say::no };
            let mut cells = Vec::from(names.map(Cell::text));
            cells.push(Cell::Text(counts()));
            cells.push(grade.is_graded().then(|| rounded(grade.score())).into());
            cells.extend(outcome(grade));
            cells
        };
        Sheet {
            name: grade::details_sheet(),
            header,
            rows: self.versions().map(cells).collect(),
        }
    }

    /// The files that were not graded. Students' work comes first, and build products share a row.
    fn left_out_sheet(&self) -> Sheet {
        let mut files: Vec<_> = self.left_out.iter().collect();
        files.sort_by_key(|file| !matches!(file.reason, Reason::Work(_)));
        let mut rows = Vec::new();
        for file in files {
            let reason = match &file.reason {
                Reason::Work(reason) => reason.clone(),
                Reason::NotASource => say::not_a_source(),
                Reason::Copy => say::copy(),
                Reason::BuildProduct => continue,
            };
            rows.push(vec![Cell::text(&file.file), Cell::Text(reason)]);
        }
        rows.extend((self.build_products()).map(|sum| vec![Cell::Empty, Cell::Text(sum)]));
        Sheet {
            name: say::left_out(),
            header: vec![say::file(), say::reason()],
            rows,
        }
    }
}
