//! Grades for a person to read: one program test by test, or many in a table.

use std::io::{self, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use castout_tasks::{Group, printable};
use unicode_width::UnicodeWidthStr;

use super::score::{FULL_SCORE, Grade, Outcome, TestResult, mebibytes};
use crate::judge::{Verdict, show_size};
use crate::terminal::BAD;

const GOOD: Style = AnsiColor::Green.on_default();
const VERDICT_WIDTH: usize = "runtime error".len();

/// Each test of one program, under its subtask.
pub fn report(out: &mut dyn Write, grade: &Grade) -> io::Result<()> {
    let passes_none = !grade.tests().iter().any(TestResult::passed);
    match (&grade.outcome, grade.first_failure()) {
        (_, Some((_, run))) if passes_none && matches!(run.verdict, Verdict::WrongChannel(_)) => {
            writeln!(out, "{BAD}{}{BAD:#}", run.verdict)?;
        }
        (Outcome::Ran { limits, tests }, _) => {
            writeln!(
                out,
                "Limits: {:?}, {}",
                limits.time,
                show_size(limits.memory)
            )?;
            let width = tests.iter().map(|test| test.name.len()).max().unwrap_or(0);
            for tests in tests.chunk_by(|a, b| heading(grade, a) == heading(grade, b)) {
                writeln!(out, "{}", heading(grade, &tests[0]))?;
                group(out, tests, width)?;
            }
            last_words(out, tests)?;
        }
        _ => writeln!(out, "{}", styled(grade.verdict(), 0))?,
    }
    writeln!(out, "Score: {}/{FULL_SCORE}", grade.score())
}

fn heading(grade: &Grade, test: &TestResult) -> String {
    match test.group {
        Group::Examples => "Examples".to_owned(),
        Group::Alone { points } => format!("Tests, {points} points each"),
        Group::Subtask(index) => grade
            .subtasks()
            .nth(index)
            .map_or_else(String::new, |subtask| {
                format!(
                    "Subtask {}: {}/{}",
                    subtask.number, subtask.score, subtask.points
                )
            }),
    }
}

fn group(out: &mut dyn Write, tests: &[TestResult], width: usize) -> io::Result<()> {
    for test in tests {
        let Some(run) = &test.run else { continue };
        let verdict = styled(test.verdict(), VERDICT_WIDTH);
        let [time, memory] = usage(run.time, run.memory);
        let detail = run.verdict.detail().unwrap_or_default();
        let line = format!(
            "  {:width$}  {verdict}  {time:>7}  {memory:>9}  {detail}",
            test.name
        );
        writeln!(out, "{}", line.trim_end())?;
    }
    match tests.iter().filter(|test| test.run.is_none()).count() {
        0 => Ok(()),
        skipped => writeln!(out, "  {skipped} skipped"),
    }
}

/// What the program said at its first crash, such as a failed assertion or a traceback.
fn last_words(out: &mut dyn Write, tests: &[TestResult]) -> io::Result<()> {
    let mut runs = tests
        .iter()
        .filter_map(|test| Some((&test.name, test.run.as_ref()?)));
    let crash = runs
        .find(|(_, run)| matches!(run.verdict, Verdict::RuntimeError(_)) && !run.stderr.is_empty());
    let Some((name, run)) = crash else {
        return Ok(());
    };
    writeln!(out, "The end of standard error on {name}")?;
    run.stderr
        .lines()
        .try_for_each(|line| writeln!(out, "  {}", printable(line)))
}

/// A row a program, with its points for each subtask.
pub fn table(out: &mut dyn Write, grades: &[Grade]) -> io::Result<()> {
    let subtasks = grades.first().map_or(0, |grade| grade.task.subtasks.len());
    let mut header = vec!["program".to_owned(), "score".to_owned()];
    header.extend((1..=subtasks).map(|number| format!("#{number}")));
    header.extend(["time".to_owned(), "memory".to_owned()]);
    let mut rows = vec![(header, "verdict".to_owned())];
    rows.extend(grades.iter().map(|grade| (cells(grade), summary(grade))));

    let width = |column: usize| rows.iter().map(|(cells, _)| cells[column].width()).max();
    let widths: Vec<_> = (0..rows[0].0.len()).filter_map(width).collect();
    for (cells, last) in &rows {
        for (column, (cell, width)) in cells.iter().zip(&widths).enumerate() {
            let padding = " ".repeat(width - cell.width());
            match column {
                0 => write!(out, "{cell}{padding}  ")?,
                _ => write!(out, "{padding}{cell}  ")?,
            }
        }
        writeln!(out, "{last}")?;
    }
    Ok(())
}

fn cells(grade: &Grade) -> Vec<String> {
    let blank = || "-".to_owned();
    let scores = [grade.score()]
        .into_iter()
        .chain(grade.subtasks().map(|subtask| subtask.score));
    let mut cells = vec![printable(&grade.program)];
    cells.extend(scores.map(|score| {
        if grade.is_graded() {
            score.to_string()
        } else {
            blank()
        }
    }));
    cells.extend(
        grade
            .usage()
            .map_or([blank(), blank()], |(time, memory)| usage(time, memory)),
    );
    cells
}

fn summary(grade: &Grade) -> String {
    let verdict = styled(grade.verdict(), 0);
    match grade.first_failure() {
        Some((_, run)) if matches!(run.verdict, Verdict::WrongChannel(_)) => {
            format!("{verdict}: {}", run.verdict.detail().unwrap_or_default())
        }
        Some((test, _)) => format!("{verdict} on {}", test.name),
        None => verdict,
    }
}

fn usage(time: Duration, memory: u64) -> [String; 2] {
    [
        format!("{:.2} s", time.as_secs_f64()),
        format!("{:.1} MiB", mebibytes(memory)),
    ]
}

fn styled(verdict: &str, width: usize) -> String {
    let style = if verdict == Verdict::Accepted.name() {
        GOOD
    } else {
        BAD
    };
    format!("{style}{verdict:width$}{style:#}")
}
