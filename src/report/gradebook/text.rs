//! The gradebook for a person to read.

use std::io;

use castout_judge::Verdict;
use castout_judge::grade::{Grade, Outcome, rounded};
use castout_judge::gradebook::{Mark, Reason};
use castout_judge::messages::{Message, count, gradebook as say, verdict};
use castout_tasks::printable;

use super::Gradebook;
use crate::report::printer::{Printer, some_of};
use crate::report::workbook::Cell;

/// How many of the files that are no sources are named.
const NAMED: usize = 5;

pub fn report(printer: &mut Printer, book: &Gradebook) -> io::Result<()> {
    let printed = |cell| match cell {
        Cell::Empty => "-".into(),
        Cell::Number(score) => score.into(),
        Cell::Text(text) | Cell::NoNumber(text) => text.map(printable),
    };
    // The last column is never aligned, so an empty one is added after the totals.
    let cells = |row: Vec<Cell>| row.into_iter().map(printed).chain(["".into()]).collect();
    printer.table(book.by_student().into_rows().map(cells))?;

    let choices = book.marks().filter_map(|(_, _, mark)| choice(mark));
    section(printer, say::several_versions(), choices.collect())?;
    let compile_errors = book.versions().filter_map(|version| {
        let is_error = version.counts && matches!(version.grade.outcome, Outcome::CompileError(_));
        is_error.then(|| compile_error(version.grade))
    });
    section(printer, say::compile_errors(), compile_errors.collect())?;
    let channels = (book.tasks.iter()).filter_map(|task| wrong_channel(book, task));
    section(printer, say::wrong_channels(), channels.collect())?;
    section(printer, say::left_out(), left_out(book))
}

/// The files that were not graded: a line for each piece of work, and one for each other kind.
pub fn left_out(book: &Gradebook) -> Vec<Message> {
    let work = book.left_out.iter().filter_map(|file| match &file.reason {
        Reason::Work(reason) => Some(Message::from(&file.file) + ": " + reason.clone()),
        _ => None,
    });
    let mut lines: Vec<_> = work.collect();
    lines.extend(some_of(book.left_out_as(Reason::NotASource), NAMED).map(say::not_sources));
    let copies = book.left_out_as(Reason::Copy).count();
    lines.extend((copies > 0).then(|| say::copies(count::files(copies))));
    lines.extend(book.build_products());
    lines
}

/// A line of [`left_out`] that has no heading above it.
pub fn as_note(line: Message) -> Message {
    say::left_out().map(str::to_lowercase) + ": " + line
}

fn section(printer: &mut Printer, title: Message, lines: Vec<Message>) -> io::Result<()> {
    if !lines.is_empty() {
        printer.line(Message::from("\n") + title)?;
    }
    (lines.iter()).try_for_each(|line| printer.line(Message::from("  ") + line.map(printable)))
}

/// `Ana/sum_v2.cpp (100), over sum.cpp (40)`, where there was a choice.
fn choice(mark: &Mark) -> Option<Message> {
    let (best, others) = mark.versions().split_first()?;
    let folder = best.program.trim_end_matches(|c| c != '/');
    let scored = |name: &str, grade: &Grade| {
        let score = match grade.outcome {
            Outcome::Ran { .. } => rounded(grade.score()).into(),
            Outcome::CompileError(_) => verdict::compile_error(),
            Outcome::NotGraded(_) => verdict::not_graded(),
        };
        Message::from(name) + " (" + score + ")"
    };
    let beside = |grade: &Grade| {
        let name = grade.program.strip_prefix(folder);
        scored(name.unwrap_or(&grade.program), grade)
    };
    (best.is_graded() && !others.is_empty()).then(|| {
        let others = Message::join(others.iter().map(beside), ", ");
        say::best_of(scored(&best.program, best), others)
    })
}

/// One line for all the sources of a task that use the wrong files or streams. If the task does not
/// name its files, that can be the whole class.
fn wrong_channel(book: &Gradebook, task: &str) -> Option<Message> {
    let mut mistaken = book.versions().filter(|version| {
        let has_it = version.grade.verdict() == verdict::name(Verdict::WrongChannel);
        version.task == task && version.counts && has_it
    });
    let first = mistaken.next()?.grade;
    let (file, mistake) = (&first.program, first.detail()?);
    Some(match mistaken.count() {
        0 => Message::from(file) + ": " + mistake,
        others => say::such_as(task, count::sources(1 + others), file, mistake),
    })
}

/// The compiler's message, after the file's name unless it starts with that.
fn compile_error(grade: &Grade) -> Message {
    let detail = grade.detail().unwrap_or_default();
    match detail.en.starts_with(&grade.program) {
        true => detail,
        false => Message::from(&grade.program) + ": " + detail,
    }
}
