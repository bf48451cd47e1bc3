//! Noticing that a program uses files where the task has standard streams, or the reverse.
//!
//! Such a program finds no input, so it may crash, loop or print anything. It shows itself on the
//! statement's example, when the input is offered in every place at once.

use std::ffi::OsString;
use std::io;
use std::time::Duration;

use castout_tasks::{Task, printable};

use super::limits::Limits;
use super::process::{Exit, Stream};
use super::trial::Trial;

/// Enough for an example.
const PATIENCE: Duration = Duration::from_secs(1);
/// Names that students give an input file, besides the task's own.
const USUAL_INPUTS: [&str; 3] = ["input.txt", "in.txt", "date.in"];

/// The mistake in words, if the program makes it.
pub fn diagnose(task: &Task, command: &[OsString], limits: Limits) -> io::Result<Option<String>> {
    let Some(example) = task.examples.first() else {
        return Ok(None);
    };
    let (input, expected) = (example.input.as_bytes(), example.output.as_bytes());
    let time = limits.time.min(PATIENCE);
    let limits = Limits { time, ..limits };

    let stated = Trial::as_stated(task, command, input, limits, false)?;
    let run = stated.judge(expected)?;
    if run.verdict.has_the_numbers() {
        return Ok(None);
    }
    let is_silent = run.output.trim_ascii().is_empty();
    let ignores_stdin = !stated.ending.read_stdin;
    drop(stated);

    let own = [task.name, task.short_name].map(|name| format!("{name}.in"));
    let names = own.iter().map(String::as_str).chain(USUAL_INPUTS);
    let names = names.chain(task.files.map(|files| files.input));
    let files: Vec<_> = names.map(|name| (name, input)).collect();
    let offered = Trial::run(task, command, input, &files, limits, false)?;
    let run = offered.judge(expected)?;

    let mistake = if run.verdict.has_the_numbers() {
        match (task.files, offered.ending.read_stdin) {
            (Some(_), true) => Some("reads standard input".to_owned()),
            (Some(_), false) => Some("reads another file".to_owned()),
            (None, _) => ignores_stdin.then(|| "reads a file".to_owned()),
        }
    } else if is_silent && run.output.trim_ascii().is_empty() {
        other_output(task, &offered, &files)?.map(|place| format!("writes to {place}"))
    } else {
        None
    };
    let (from, to) = task
        .files
        .map_or(("standard input", "standard output"), |files| {
            (files.input, files.output)
        });
    Ok(mistake.map(|mistake| format!("it {mistake}, but must read {from} and write to {to}")))
}

/// Where the answer went. What a failing program wrote may be only a log, unless its name tells.
fn other_output(task: &Task, trial: &Trial, given: &[(&str, &[u8])]) -> io::Result<Option<String>> {
    let ended_well = trial.ending.exit == Exit::Code(0);
    let has_text = |stream| {
        trial
            .workspace
            .read(stream, 1)
            .is_ok_and(|text| !text.is_empty())
    };
    if task.files.is_some() && ended_well && has_text(Stream::Output) {
        return Ok(Some("standard output".to_owned()));
    }
    let mut names = trial.workspace.file_names()?;
    names.retain(|name| {
        given.iter().all(|(input, _)| input != name)
            && task.files.is_none_or(|files| files.output != name)
    });
    let found = names
        .iter()
        .find(|name| match has_text(Stream::File(name)) {
            true => ended_well || name.ends_with(".out"),
            // A program that reads standard input may only have a stream left over from a template.
            false => name.ends_with(".out") && !trial.ending.read_stdin,
        });
    Ok(found.map(|name| printable(name)))
}
