//! Grades for a person to read: one program test by test, or many in a table.

use std::io;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use castout_judge::grade::{Grade, Outcome, rounded};
use castout_judge::messages::{Message, cause::seen_on, count, grade as say, verdict};
use castout_judge::problem::{Layout, Problem};
use castout_judge::wording::size;
use castout_judge::{Run, Verdict};
use castout_tasks::printable;

use super::{mebibytes, scores, subtasks};
use crate::io::terminal::FAILURE;
use crate::report::cause;
use crate::report::printer::Printer;

const SUCCESS: Style = AnsiColor::Green.on_default();

/// The loaded task in one line: `24 tests in 5 groups, 1 s, 256 MiB, checker check.cpp`.
pub fn overview(problem: &Problem) -> Message {
    let mut tests = count::tests(problem.tests.len());
    if !problem.groups.is_empty() {
        tests = say::in_groups(tests, count::groups(problem.groups.len()));
    }
    let mut parts = vec![
        tests,
        format!("{} s", problem.time.as_secs_f64()).into(),
        size(problem.memory).into(),
    ];
    if let Some(files) = &problem.files {
        parts.extend(files.input.as_ref().map(verdict::reads));
        parts.extend(files.output.as_ref().map(say::writes));
    }
    let rules = problem.comparison;
    if let Some(checker) = &problem.checker {
        let name = checker.path.file_name().unwrap_or_default();
        parts.push(say::checker(name.display()));
    } else {
        parts.push(match rules.layout {
            Layout::Tokens => say::by_tokens(),
            Layout::Lines => say::by_lines(),
            Layout::Exact => say::exactly(),
        });
        let error = rules.absolute_error.or(rules.relative_error);
        parts.extend(error.map(|error| say::tolerance(format!("{error:e}"))));
        parts.extend(rules.ignores_case.then(say::ignoring_case));
    }
    Message::join(parts, ", ")
}

/// Each test of one program, under its subtask.
pub fn report(printer: &mut Printer, grade: &Grade) -> io::Result<()> {
    let passes_none = !(grade.runs().iter().flatten()).any(|run| run.judgement.is_accepted());
    match (&grade.outcome, first_failure(grade)) {
        (_, Some((_, run))) if passes_none && run.judgement.verdict == Verdict::WrongChannel => {
            printer.line(styled(&run.judgement.words(), 0))?;
        }
        (Outcome::Ran { limits, .. }, _) => {
            let time = format!("{:?}", limits.time);
            printer.line(say::limits(time, size(limits.memory)))?;
            sections(printer, grade)?;
            first_crash(printer, grade)?;
        }
        _ => printer.line(styled(&grade.verdict(), 0))?,
    }
    let test = first_failure(grade).map_or("", |(test, _)| test);
    cause::write(printer, &grade.cause, &seen_on(printable(test)), "")?;
    let [score, full] = [grade.score(), grade.problem.score(|_| 1.0)].map(rounded);
    printer.line(say::total(score, full))
}

/// The examples, the subtasks, and the tests that score alone. A test that is in several
/// subtasks is shown under the first.
fn sections(printer: &mut Printer, grade: &Grade) -> io::Result<()> {
    let problem = grade.problem;
    let first_group = |test| problem.first_group(test);
    let ungrouped = (0..problem.tests.len()).filter(|&test| first_group(test).is_none());
    let (alone, examples): (Vec<_>, Vec<_>) =
        ungrouped.partition(|&test| problem.tests[test].points.is_some());
    if !examples.is_empty() {
        printer.line(say::examples())?;
        rows(printer, grade, &examples, false)?;
    }
    for (index, group) in problem.groups.iter().enumerate() {
        let name = match &group.name {
            Some(name) => format!("{} ({})", index + 1, printable(name)),
            None => (index + 1).to_string(),
        };
        let [score, points] = [grade.group_score(group), problem.points_of(group)].map(rounded);
        printer.line(say::subtask(name, score, points))?;
        let all = group.tests.iter().copied();
        let (own, shared): (Vec<_>, Vec<_>) =
            all.partition(|&test| first_group(test) == Some(index));
        rows(printer, grade, &own, true)?;
        let needed = shared.len() + group.prerequisites.len();
        if needed > 0 {
            let failure = grade.first_failure(shared.into_iter().chain(grade.unmet(group)));
            let failure = failure.map(|(name, _)| say::and_fails(printable(name)));
            let needs = say::also_needs(count::tests(needed));
            printer.line(Message::from("  ") + needs + failure.unwrap_or_default())?;
        }
    }
    if let Some(points) = alone.first().and_then(|&test| problem.tests[test].points) {
        let are_equal = (alone.iter()).all(|&test| problem.tests[test].points == Some(points));
        printer.line(match are_equal {
            true => say::tests_worth(count::points(rounded(points))),
            false => say::tests(),
        })?;
        rows(printer, grade, &alone, !are_equal)?;
    }
    if problem.free_points > 0.0 {
        printer.line(say::free_points(rounded(problem.free_points)))?;
    }
    Ok(())
}

fn rows(
    printer: &mut Printer,
    grade: &Grade,
    tests: &[usize],
    shows_points: bool,
) -> io::Result<()> {
    let all = &grade.problem.tests;
    let width = all.iter().map(|test| test.name.chars().count()).max();
    let width = width.unwrap_or(0);
    let widest_verdict = printer.text(verdict::name(Verdict::RuntimeError));
    let (verdict_width, mut skipped) = (widest_verdict.chars().count(), 0);
    for &test in tests {
        let Some(run) = &grade.runs()[test] else {
            skipped += 1;
            continue;
        };
        let name = printable(&all[test].name);
        let verdict = printer.text(styled(&verdict::name(run.judgement.verdict), verdict_width));
        let [time, memory] = usage(run.time, run.memory);
        let points = match all[test].points {
            Some(full) if shows_points => {
                let [earned, full] = [full * run.judgement.share, full].map(rounded);
                format!("{earned:>5}/{full:<5}")
            }
            _ => String::new(),
        };
        let detail = printer.text(run.judgement.detail.clone().unwrap_or_default());
        let line = format!("  {name:width$}  {verdict}{points}  {time:>7}  {memory:>9}  {detail}");
        printer.line(line.trim_end())?;
    }
    match skipped {
        0 => Ok(()),
        skipped => printer.line(Message::from("  ") + count::skipped(skipped)),
    }
}

/// What the program said at its first crash, such as a failed assertion or a traceback.
fn first_crash(printer: &mut Printer, grade: &Grade) -> io::Result<()> {
    let has_message =
        |run: &Run| run.judgement.verdict == Verdict::RuntimeError && !run.stderr.is_empty();
    let crashes = (0..grade.runs().len())
        .filter(|&test| grade.runs()[test].as_ref().is_some_and(has_message));
    let Some((name, run)) = grade.first_failure(crashes) else {
        return Ok(());
    };
    printer.line(say::end_of_stderr(printable(name)))?;
    (run.stderr.lines()).try_for_each(|line| printer.line(format!("  {}", printable(line))))
}

/// A row for each program, with its points for each subtask.
pub fn table(printer: &mut Printer, grades: &[Grade]) -> io::Result<()> {
    let mut header = vec![say::program(), say::score()];
    header.extend(subtasks(grades).map(|number| format!("#{number}").into()));
    header.extend([say::time(), say::memory(), say::verdict()]);
    printer.table([header].into_iter().chain(grades.iter().map(cells)))
}

fn cells(grade: &Grade) -> Vec<Message> {
    let mut cells = vec![printable(&grade.program).into()];
    cells.extend(scores(grade).map(|score| score.map_or("-".into(), Message::from)));
    cells.extend(match grade.usage() {
        Some((time, memory)) => usage(time, memory).map(Message::from),
        None => ["-", "-"].map(Message::from),
    });
    cells.push(summary(grade));
    cells
}

fn summary(grade: &Grade) -> Message {
    let verdict = styled(&grade.verdict(), 0);
    match first_failure(grade) {
        Some((_, run)) if run.judgement.verdict == Verdict::WrongChannel => {
            verdict + ": " + grade.detail().unwrap_or_default()
        }
        Some((test, _)) => say::on_test(verdict, printable(test)),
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

fn styled(name: &Message, width: usize) -> Message {
    let style = match *name == verdict::name(Verdict::Accepted) {
        true => SUCCESS,
        false => FAILURE,
    };
    name.map(|name| format!("{style}{name:width$}{style:#}"))
}
