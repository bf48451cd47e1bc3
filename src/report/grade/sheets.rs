//! Grades as the sheets of a workbook.

use castout_judge::grade::Grade;
use castout_judge::messages::{Message, grade as say, verdict};

use super::{mebibytes, scores, seconds};
use crate::report::workbook::{Cell, Sheet};

pub fn all(grades: &[Grade]) -> Vec<Sheet> {
    vec![by_program(grades), by_test(grades)]
}

/// The titles of [`outcome`].
pub fn outcome_header() -> [Message; 4] {
    [
        say::verdict(),
        say::seconds(),
        say::mebibytes(),
        say::detail(),
    ]
}

/// A program's verdict, its greatest time and memory, and its first failure.
pub fn outcome(grade: &Grade) -> [Cell; 4] {
    [
        Cell::Text(grade.verdict()),
        grade.usage().map(|(time, _)| seconds(time)).into(),
        grade.usage().map(|(_, memory)| mebibytes(memory)).into(),
        grade.detail().into(),
    ]
}

fn by_program(grades: &[Grade]) -> Sheet {
    let subtasks = grades.first().map_or(0, |grade| grade.problem.groups.len());
    let mut header = vec![say::program(), say::score()];
    header.extend((1..=subtasks).map(say::subtask_column));
    header.extend(outcome_header());
    let row = |grade: &Grade| {
        let mut cells = vec![Cell::Text(grade.program.as_str().into())];
        cells.extend(scores(grade).map(Cell::from));
        if !grade.is_graded() {
            cells[1] = Cell::NoNumber(verdict::not_graded());
        }
        cells.extend(outcome(grade));
        cells
    };
    Sheet {
        name: say::grades_sheet(),
        header,
        rows: grades.iter().map(row).collect(),
    }
}

fn by_test(grades: &[Grade]) -> Sheet {
    let mut header = vec![say::program(), say::test(), say::subtask_of_test()];
    header.extend(outcome_header());
    let mut rows = Vec::new();
    for grade in grades {
        for (index, run) in grade.runs().iter().enumerate() {
            let subtask = grade.problem.first_group(index);
            let mut cells = vec![
                Cell::Text(grade.program.as_str().into()),
                Cell::Text(grade.problem.tests[index].name.as_str().into()),
                subtask.map(|group| group as f64 + 1.0).into(),
            ];
            match run {
                Some(run) => cells.extend([
                    Cell::Text(verdict::name(run.judgement.verdict)),
                    Cell::Number(seconds(run.time)),
                    Cell::Number(mebibytes(run.memory)),
                    run.judgement.detail.clone().into(),
                ]),
                None => cells.push(Cell::Text(verdict::skipped())),
            }
            rows.push(cells);
        }
    }
    Sheet {
        name: say::details_sheet(),
        header,
        rows,
    }
}
