//! The gradebook as the sheets of a workbook.

use castout_judge::grade::rounded;
use castout_judge::gradebook::{Mark, Reason, Row};
use castout_judge::messages::{grade, gradebook as say};

use super::{Gradebook, Version, in_words};
use crate::report::grade::sheets::{outcome, outcome_header};
use crate::report::workbook::{Cell, Sheet};

impl Gradebook<'_> {
    pub fn sheets(&self) -> Vec<Sheet> {
        let mut sheets = vec![self.by_student(), self.by_source()];
        sheets.extend((!self.left_out.is_empty()).then(|| self.left_out_sheet()));
        sheets
    }

    fn by_student(&self) -> Sheet {
        let cell = |mark: &Mark| {
            (mark.score()).map_or_else(|| Cell::NoNumber(in_words(mark)), Cell::Number)
        };
        let cells = |row: &Row| {
            let mut cells = vec![Cell::Text(row.student.as_str().into())];
            cells.extend(row.marks.iter().map(cell));
            cells.push(row.total().into());
            cells
        };
        Sheet {
            name: grade::grades_sheet(),
            header: self.header(),
            rows: self.rows.iter().map(cells).collect(),
        }
    }

    fn by_source(&self) -> Sheet {
        let mut header = vec![say::student(), say::task(), say::file(), say::counts()];
        header.extend([grade::score()].into_iter().chain(outcome_header()));
        let cells = |version: Version| {
            let grade = version.grade;
            let names = [version.student, version.task, &grade.program];
            let mut cells = Vec::from(names.map(|name| Cell::Text(name.into())));
            cells.push(Cell::Text(if version.counts {
                say::yes()
            } else {
                say::no()
            }));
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
            rows.push(vec![
                Cell::Text(file.file.as_str().into()),
                Cell::Text(reason),
            ]);
        }
        rows.extend(
            self.build_products()
                .map(|sum| vec![Cell::Empty, Cell::Text(sum)]),
        );
        Sheet {
            name: say::left_out(),
            header: vec![say::file(), say::reason()],
            rows,
        }
    }
}
