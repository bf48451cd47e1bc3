//! Grades for a person to read: one program test by test, or many in a table.

use std::io::{self, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use castout_judge::grade::{Grade, Outcome, rounded};
use castout_judge::problem::{Layout, Problem};
use castout_judge::wording::{counted, size};
use castout_judge::{Run, Verdict};
use castout_tasks::printable;
use unicode_width::UnicodeWidthStr;

use super::mebibytes;
use crate::io::terminal::BAD;

const GOOD: Style = AnsiColor::Green.on_default();
const VERDICT_WIDTH: usize = "runtime error".len();

/// What was found, in one line: `24 tests in 5 groups, 1 s, 256 MiB, checker check.cpp`.
pub fn overview(problem: &Problem) -> String {
    let mut tests = counted(problem.tests.len(), "test");
    if !problem.groups.is_empty() {
        tests += &format!(" in {}", counted(problem.groups.len(), "group"));
    }
    let mut parts = vec![
        tests,
        format!("{} s", problem.time.as_secs_f64()),
        size(problem.memory),
    ];
    if let Some(files) = &problem.files {
        parts.extend(files.input.as_ref().map(|name| format!("reads {name}")));
        parts.extend(files.output.as_ref().map(|name| format!("writes {name}")));
    }
    let rules = problem.comparison;
    if let Some(checker) = &problem.checker {
        parts.push(format!(
            "checker {}",
            checker.path.file_name().unwrap_or_default().display()
        ));
    } else {
        parts.push(
            match rules.layout {
                Layout::Tokens => "compared by tokens",
                Layout::Lines => "compared by lines",
                Layout::Exact => "compared exactly",
            }
            .to_owned(),
        );
        let error = rules.absolute_error.or(rules.relative_error);
        parts.extend(error.map(|error| format!("tolerance {error:e}")));
        parts.extend(rules.ignores_case.then(|| "ignoring case".to_owned()));
    }
    parts.join(", ")
}

/// Each test of one program, under its subtask.
pub fn report(out: &mut dyn Write, grade: &Grade) -> io::Result<()> {
    let passes_none = !grade
        .runs()
        .iter()
        .flatten()
        .any(|run| run.judgement.is_accepted());
    match (&grade.outcome, first_failure(grade)) {
        (_, Some((_, run))) if passes_none && run.judgement.verdict == Verdict::WrongChannel => {
            writeln!(out, "{BAD}{}{BAD:#}", run.judgement)?;
        }
        (Outcome::Ran { limits, .. }, _) => {
            writeln!(out, "Limits: {:?}, {}", limits.time, size(limits.memory))?;
            sections(out, grade)?;
            first_crash(out, grade)?;
        }
        _ => writeln!(out, "{}", styled(&grade.verdict(), 0))?,
    }
    let [score, full] = [grade.score(), grade.problem.score(|_| 1.0)].map(rounded);
    writeln!(out, "Score: {score}/{full}")
}

/// The examples, the subtasks, and the tests that score alone. A test is shown where it first counts.
fn sections(out: &mut dyn Write, grade: &Grade) -> io::Result<()> {
    let problem = grade.problem;
    let first_group = |test| problem.first_group(test);
    let loose = (0..problem.tests.len()).filter(|&test| first_group(test).is_none());
    let (alone, examples): (Vec<_>, Vec<_>) =
        loose.partition(|&test| problem.tests[test].points.is_some());
    if !examples.is_empty() {
        writeln!(out, "Examples")?;
        rows(out, grade, &examples, false)?;
    }
    for (index, group) in problem.groups.iter().enumerate() {
        let name = group
            .name
            .as_ref()
            .map_or(String::new(), |name| format!(" ({})", printable(name)));
        let [score, points] = [grade.group_score(group), problem.points_of(group)].map(rounded);
        writeln!(out, "Subtask {}{name}: {score}/{points}", index + 1)?;
        let all = group.tests.iter().copied();
        let (own, shared): (Vec<_>, Vec<_>) =
            all.partition(|&test| first_group(test) == Some(index));
        rows(out, grade, &own, true)?;
        let needed = shared.len() + group.prerequisites.len();
        if needed > 0 {
            let failure = grade.first_failure(shared.into_iter().chain(grade.unmet(group)));
            let failure = failure.map(|(name, _)| format!(", and fails {}", printable(name)));
            let count = counted(needed, "test");
            writeln!(
                out,
                "  also needs {count} of other subtasks{}",
                failure.unwrap_or_default()
            )?;
        }
    }
    if let Some(points) = alone.first().and_then(|&test| problem.tests[test].points) {
        let are_equal = alone
            .iter()
            .all(|&test| problem.tests[test].points == Some(points));
        match are_equal {
            true => writeln!(out, "Tests, {} points each", rounded(points))?,
            false => writeln!(out, "Tests")?,
        }
        rows(out, grade, &alone, !are_equal)?;
    }
    if problem.free_points > 0.0 {
        writeln!(
            out,
            "Given to every program: {}",
            rounded(problem.free_points)
        )?;
    }
    Ok(())
}

fn rows(out: &mut dyn Write, grade: &Grade, tests: &[usize], shows_points: bool) -> io::Result<()> {
    let all = &grade.problem.tests;
    let width = all
        .iter()
        .map(|test| test.name.chars().count())
        .max()
        .unwrap_or(0);
    for &test in tests {
        let Some(run) = &grade.runs()[test] else {
            continue;
        };
        let name = printable(&all[test].name);
        let verdict = styled(&run.judgement.verdict.to_string(), VERDICT_WIDTH);
        let [time, memory] = usage(run.time, run.memory);
        let points = all[test]
            .points
            .filter(|_| shows_points)
            .map_or(String::new(), |points| {
                format!(
                    "{:>5}/{:<5}",
                    rounded(points * run.judgement.share),
                    rounded(points)
                )
            });
        let detail = run.judgement.detail.as_deref().unwrap_or_default();
        let line = format!("  {name:width$}  {verdict}{points}  {time:>7}  {memory:>9}  {detail}");
        writeln!(out, "{}", line.trim_end())?;
    }
    match tests
        .iter()
        .filter(|&&test| grade.runs()[test].is_none())
        .count()
    {
        0 => Ok(()),
        skipped => writeln!(out, "  {skipped} skipped"),
    }
}

/// What the program said at its first crash, such as a failed assertion or a traceback.
fn first_crash(out: &mut dyn Write, grade: &Grade) -> io::Result<()> {
    let said_why =
        |run: &Run| run.judgement.verdict == Verdict::RuntimeError && !run.stderr.is_empty();
    let crashes =
        (0..grade.runs().len()).filter(|&test| grade.runs()[test].as_ref().is_some_and(said_why));
    let Some((name, run)) = grade.first_failure(crashes) else {
        return Ok(());
    };
    writeln!(out, "The end of standard error on {}", printable(name))?;
    (run.stderr.lines()).try_for_each(|line| writeln!(out, "  {}", printable(line)))
}

/// A row a program, with its points for each subtask.
pub fn table(out: &mut dyn Write, grades: &[Grade]) -> io::Result<()> {
    let subtasks = grades.first().map_or(0, |grade| grade.problem.groups.len());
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
    let mut cells = vec![printable(&grade.program)];
    cells.extend(
        super::scores(grade).map(|score| score.map_or_else(blank, |score| score.to_string())),
    );
    cells.extend((grade.usage()).map_or([blank(), blank()], |(time, memory)| usage(time, memory)));
    cells
}

fn summary(grade: &Grade) -> String {
    let verdict = styled(&grade.verdict(), 0);
    match first_failure(grade) {
        Some((_, run)) if run.judgement.verdict == Verdict::WrongChannel => {
            format!("{verdict}: {}", grade.detail().unwrap_or_default())
        }
        Some((test, _)) => format!("{verdict} on {}", printable(test)),
        None => verdict,
    }
}

fn first_failure<'a>(grade: &'a Grade) -> Option<(&'a str, &'a Run)> {
    grade.first_failure(0..grade.runs().len())
}

fn usage(time: Duration, memory: u64) -> [String; 2] {
    [
        format!("{:.2} s", time.as_secs_f64()),
        format!("{:.1} MiB", mebibytes(memory)),
    ]
}

fn styled(verdict: &str, width: usize) -> String {
    let style = if verdict == Verdict::Accepted.to_string() {
        GOOD
    } else {
        BAD
    };
    format!("{style}{verdict:width$}{style:#}")
}
