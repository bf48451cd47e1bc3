//! Noticing that a program uses files where the task has standard streams, or the reverse.
//!
//! Such a program finds no input, so it may crash, loop or print anything. It shows itself on a
//! small test, when the input is offered in every place at once.

use std::io;
use std::time::Duration;

use castout_shape::internal::printable;

use super::execution::{Execution, Setup};
use crate::error::Result;
use crate::messages::{Message, verdict};
use crate::problem::Files;
use crate::process::{Exit, Stream};

/// The time limit of these extra runs, which is enough for an example.
const MAX_TIME: Duration = Duration::from_secs(1);

/// The mistake in words, if the program of `setup` makes it. `has_the_values` tells whether an
/// output is right but for its layout. Unless the task `states_files`, the words suggest `--files`.
pub fn wrong_channel(
    mut setup: Setup,
    states_files: bool,
    has_the_values: impl Fn(&Execution) -> Result<bool>,
) -> Result<Option<Message>> {
    setup.limits.time = setup.limits.time.min(MAX_TIME);
    let Setup { program, files, .. } = setup;
    let cannot_run = |error| program.cannot_run(error);

    let stated = setup.execute()?;
    if has_the_values(&stated)? {
        return Ok(None);
    }
    let (was_silent, ignores_stdin) = (is_silent(&stated), !stated.ending.read_stdin);
    drop(stated);

    let names = program.input_names();
    let offered = setup.execute_offering(&names)?;
    let reads_stdin = offered.ending.read_stdin;
    let (mistake, written) = if has_the_values(&offered)? {
        let place = match (&files.input, reads_stdin) {
            (Some(_), true) => verdict::standard_input(),
            (Some(_), false) => verdict::another_file(),
            (None, _) if ignores_stdin => verdict::a_file(),
            (None, _) => return Ok(None),
        };
        (verdict::reads(place), None)
    } else if was_silent
        && is_silent(&offered)
        && let Some(place) = other_output(files, &offered, &names).map_err(cannot_run)?
    {
        (verdict::writes_to(output_name(&place)), place)
    } else {
        return Ok(None);
    };

    let from = (files.input.as_ref()).map_or_else(verdict::standard_input, Message::from);
    let mut words = verdict::wrong_channel(mistake, from, output_name(&files.output));
    if !states_files {
        let stem = |name: &str| name.split('.').next().map(str::to_lowercase);
        let is_twin = |name: &&String| written.as_deref().map(stem) == Some(stem(name));
        let read = (names.iter().find(is_twin).or(names.first())).filter(|_| !reads_stdin);
        let [read, written] = [read, written.as_ref()].map(|name| name.map_or("-", String::as_str));
        words += verdict::give_files(read, written);
    }
    Ok(Some(words.map(printable)))
}

fn output_name(file: &Option<String>) -> Message {
    (file.as_ref()).map_or_else(verdict::standard_output, Message::from)
}

/// Where the answer went: a file, or `Some(None)` for standard output. What a failing program
/// wrote may be only a log, unless its name tells.
fn other_output(
    files: &Files,
    execution: &Execution,
    offered: &[String],
) -> io::Result<Option<Option<String>>> {
    let ended_well = execution.ending.exit == Exit::Code(0);
    let has_text = |stream: Stream| execution.workspace.size(stream) > 0;
    if files.output.is_some() && ended_well && has_text(Stream::Output) {
        return Ok(Some(None));
    }
    let stated = [&files.input, &files.output];
    let mut names = execution.workspace.file_names()?;
    names.retain(|name| {
        !offered.contains(name) && stated.iter().all(|file| file.as_ref() != Some(name))
    });
    let is_answer = |name: &String| match has_text(Stream::File(name)) {
        true => ended_well || name.ends_with(".out"),
        // A program that reads standard input may open an output file only because its template
        // does.
        false => name.ends_with(".out") && !execution.ending.read_stdin,
    };
    Ok(names.into_iter().find(is_answer).map(Some))
}

fn is_silent(execution: &Execution) -> bool {
    let start = execution.workspace.text(execution.channel, 4 << 10);
    start.is_ok_and(|text| text.trim().is_empty())
}
