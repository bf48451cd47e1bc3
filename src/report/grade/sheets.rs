//! Grades as the sheets of a workbook.

use castout_judge::grade::Grade;
use castout_judge::messages::{Message, grade as say, verdict};

use super::{mebibytes, scores, seconds, subtasks};
use crate::report::workbook::{Cell, Sheet};

pub fn all(grades: &[Grade]) -> Vec<Sheet> {
    let mut summary = by_program(grades);
    for (row, grade) in summary.rows.iter_mut().zip(grades) {
        if !grade.is_graded() {
            row[1] = Cell::NoNumber(verdict::not_graded());
        }
    }
    vec![summary, by_test(grades)]
}

/// A row for each program, under titles that a script can rely on.
pub fn for_csv(grades: &[Grade]) -> Sheet {
    let mut header = vec!["program".into(), "score".into()];
    header.extend(subtasks(grades).map(|number| format!("subtask_{number}").into()));
    header.extend(["verdict", "time_seconds", "memory_mib", "detail"].map(Message::from));
    Sheet {
        header,
        ..by_program(grades)
    }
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
    let mut header = vec![say::program(), say::score()];
    header.extend(subtasks(grades).map(say::subtask_column));
    header.extend(outcome_header());
    let row = |grade: &Grade| {
        let mut cells = vec![Cell::text(&grade.program)];
        cells.extend(scores(grade).map(Cell::from));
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
                Cell::text(&grade.program),
                Cell::text(&grade.problem.tests[index].name),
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
