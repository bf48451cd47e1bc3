//! Noticing that a program uses files where the task has standard streams, or the reverse.
//!
//! Such a program finds no input, so it may crash, loop or print anything. It shows itself on a
//! small test, when the input is offered in every place at once.

use std::io;
use std::time::Duration;

use castout_shape::internal::printable;

use super::execution::{Execution, Setup};
use crate::error::{Error, Result};
use crate::messages::{Message, verdict};
use crate::problem::Files;
use crate::process::{Exit, Stream};

/// Enough for an example.
const MAX_TIME: Duration = Duration::from_secs(1);
/// The most files that the input is offered in.
const MAX_NAMES: usize = 16;

/// The mistake in words, if the program of `setup` makes it. `has_the_values` tells whether an
/// output is right but for its layout. Unless the task `states_files`, the words suggest `--files`.
pub fn wrong_channel(
    mut setup: Setup,
    states_files: bool,
    has_the_values: impl Fn(&Execution) -> Result<bool>,
) -> Result<Option<Message>> {
    setup.limits.time = setup.limits.time.min(MAX_TIME);
    let Setup { program, files, .. } = setup;
    let cannot_run = |error| Error::io("run", &program.path, &error);

    let stated = setup.execute().map_err(cannot_run)?;
    if has_the_values(&stated)? {
        return Ok(None);
    }
    let (was_silent, ignores_stdin) = (is_silent(&stated), !stated.ending.read_stdin);
    drop(stated);

    let names = input_names(&program.text());
    let offered = setup.execute_offering(&names).map_err(cannot_run)?;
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
        let name = place
            .as_ref()
            .map_or_else(verdict::standard_output, Message::from);
        (verdict::writes_to(name), place)
    } else {
        return Ok(None);
    };

    let from = (files.input.as_ref()).map_or_else(verdict::standard_input, Message::from);
    let to = (files.output.as_ref()).map_or_else(verdict::standard_output, Message::from);
    let mut words = verdict::wrong_channel(mistake, from, to);
    if !states_files {
        let stem = |name: &str| name.split('.').next().map(str::to_lowercase);
        let twin = |name: &&String| {
            written
                .as_deref()
                .is_some_and(|out| stem(name) == stem(out))
        };
        let read = names
            .iter()
            .find(twin)
            .or(names.first())
            .filter(|_| !reads_stdin);
        let [read, written] = [read, written.as_ref()].map(|name| name.map_or("-", String::as_str));
        words += verdict::give_files(read, written);
    }
    Ok(Some(words.map(printable)))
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
    let found = names
        .into_iter()
        .find(|name| match has_text(Stream::File(name)) {
            true => ended_well || name.ends_with(".out"),
            // A program that reads standard input may only have a stream left over from a template.
            false => name.ends_with(".out") && !execution.ending.read_stdin,
        });
    Ok(found.map(Some))
}

fn is_silent(execution: &Execution) -> bool {
    let start = execution.workspace.text(execution.channel, 4 << 10);
    start.is_ok_and(|text| text.trim().is_empty())
}

/// The names in a program's text that an input file might have, the likeliest first.
pub fn input_names(text: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(text);
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || "_-.".contains(c);
    let is_name = |word: &&str| {
        word.starts_with(|c: char| c.is_ascii_alphanumeric()) && word.chars().all(is_in_name)
    };
    let is_input = |word: &&str| {
        let word = word.to_ascii_lowercase();
        let suggests_input = word.contains("in") || word.contains("dat");
        word.ends_with(".in") || (word.ends_with(".txt") && suggests_input)
    };
    let words = text.split(|c| !is_in_name(c)).filter(is_name);
    let mut names: Vec<_> = words.filter(is_input).map(str::to_owned).collect();
    // A name may be put together, as in `TASK ".in"`.
    if text.contains("\".in\"") || text.contains("'.in'") || text.contains("}.in") {
        let quoted = text
            .split(['"', '\''])
            .filter(is_name)
            .filter(|word| !word.contains('.'));
        names.extend(quoted.map(|stem| format!("{stem}.in")));
    }
    let mut seen = std::collections::HashSet::new();
    names.retain(|name| name != "System.in" && seen.insert(name.clone()));
    names.truncate(MAX_NAMES);
    names
}
