//! What `stress` prints.

use std::io;

use castout_judge::Verdict;
use castout_judge::cause::Cause;
use castout_judge::messages::{Message, cause::seen, count, stress as say, verdict};
use castout_judge::stress::{Effort, Shrinking, Shrunk, Trial};
use castout_judge::wording::excerpt;
use serde_json::{Value, json};

use super::grade::json::identifier;
use super::printer::Printer;
use super::replay::Commands;

/// How much of a file is shown.
const LINES: usize = 20;
const WIDTH: usize = 100;

/// A failure.
pub struct Report<'a> {
    pub trial: &'a Trial,
    /// How many numbers and letters its input has.
    pub size: usize,
    pub cause: Cause,
    /// `None` for a replay, which shrinks nothing and suggests no commands.
    pub shrunk: Option<&'a Shrunk>,
    pub commands: Option<Commands>,
    /// `None` if the user gave the input, so that there was no search.
    pub effort: Option<&'a Effort>,
}

impl Report<'_> {
    pub fn write(&self, printer: &mut Printer) -> io::Result<()> {
        let (trial, run) = (self.trial, &self.trial.run);
        printer.line(run.judgement.words())?;
        section(printer, say::input(), &trial.input)?;
        if let Some(expected) = &trial.expected {
            section(printer, say::expected(), expected)?;
        }
        section(printer, say::got(), &trial.output)?;
        if !run.stderr.is_empty() {
            section(printer, say::standard_error(), run.stderr.as_bytes())?;
        }
        write_cause(printer, &self.cause)?;
        if let Some(shrunk) = self.shrunk {
            printer.line(Message::from("\n") + how_small(shrunk, self.size))?;
        }
        if let Some(Commands { replay, explain }) = &self.commands {
            printer.line(say::replay(replay))?;
            (explain.iter()).try_for_each(|explain| printer.line(say::explain(explain)))?;
        }
        Ok(())
    }

    pub fn to_json(&self) -> Value {
        let (trial, run, commands) = (self.trial, &self.trial.run, self.commands.as_ref());
        let shrinking = self.shrunk.map(|shrunk| match shrunk.shrinking {
            Shrinking::Minimal => "minimal",
            Shrinking::OutOfTime(_) => "out_of_time",
            Shrinking::Interrupted => "interrupted",
            Shrinking::NearLimit => "near_limit",
            Shrinking::Flaky { .. } => "flaky",
            Shrinking::NoShape => "no_layout",
            Shrinking::NoAnswer => "no_answer",
        });
        json!({
            "verdict": identifier(run.judgement.verdict),
            "detail": run.judgement.detail.as_ref().map(|detail| &detail.en),
            "cause": self.cause.in_english(),
            "input": String::from_utf8_lossy(&trial.input),
            "size": self.size,
            "expected": trial.expected.as_deref().map(String::from_utf8_lossy),
            "output": String::from_utf8_lossy(&trial.output),
            "stderr": run.stderr,
            "shrinking": shrinking,
            "shrinking_runs": self.shrunk.map(|shrunk| shrunk.runs),
            "replay": commands.map(|commands| &commands.replay),
            "explain": commands.and_then(|commands| commands.explain.as_ref()),
            "tried": self.effort.map(tried),
        })
    }
}

pub fn write_cause(printer: &mut Printer, cause: &Cause) -> io::Result<()> {
    super::cause::write(printer, cause, &seen(), "\n")
}

fn how_small(shrunk: &Shrunk, size: usize) -> Message {
    let from = count::values(shrunk.from);
    match shrunk.shrinking {
        Shrinking::Minimal => match shrunk.trial.verdict() {
            Verdict::TimeLimit | Verdict::MemoryLimit => say::minimal_over_limit(),
            _ => say::minimal(),
        },
        Shrinking::OutOfTime(budget) => say::shrinking_stopped(format!("{budget:?}"), size, from),
        Shrinking::Interrupted => say::shrinking_interrupted(size, from),
        Shrinking::NearLimit => say::near_limit(),
        Shrinking::Flaky { failures, runs } => say::flaky(failures, count::runs(runs)),
        Shrinking::NoShape => say::no_shape(),
        Shrinking::NoAnswer => say::no_answer(),
    }
}

/// The start of a file, indented under a heading.
fn section(printer: &mut Printer, heading: Message, text: &[u8]) -> io::Result<()> {
    printer.line("")?;
    if text.is_empty() {
        return printer.line(heading + ": " + say::nothing());
    }
    printer.line(heading + ":")?;
    let mut lines = (text.strip_suffix(b"\n").unwrap_or(text)).split(|&byte| byte == b'\n');
    for line in lines.by_ref().take(LINES) {
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        printer.line(format!("  {}", excerpt(line, WIDTH)))?;
    }
    match lines.count() {
        0 => Ok(()),
        more => printer.line(Message::from("  ") + say::in_all(count::lines(LINES + more))),
    }
}

/// What to say when nothing failed. `effort` is `None` if the user gave the input.
pub fn success(effort: Option<&Effort>, is_checked: bool, has_reference: bool) -> Message {
    let Some(effort) = effort else {
        return match (is_checked, has_reference) {
            (true, _) => verdict::name(Verdict::Accepted),
            (false, true) => say::reference_too_slow(),
            (false, false) => say::nothing_to_compare(),
        };
    };
    let mut words = say::no_failure(
        count::random_inputs(effort.random),
        count::tests(effort.tests),
        count::values(effort.longest),
    );
    if effort.unchecked == effort.random + effort.tests && effort.unchecked > 0 {
        words += say::all_unchecked();
    } else if effort.unchecked > 0 {
        let values = count::values(effort.longest_checked);
        words += say::some_unchecked(values, count::inputs(effort.unchecked));
    }
    if effort.unchecked > 0 && has_reference {
        words += say::as_reference_is_slow();
    }
    if effort.rejected > 0 {
        words += say::rejected(effort.rejected);
    }
    if effort.repeated > 10 * (effort.random + effort.rejected) {
        words += say::generator_repeats();
    }
    if effort.out_of_time {
        words += say::cut_short();
    }
    words
}

pub fn success_json(effort: Option<&Effort>, is_checked: bool) -> Value {
    let mut object = json!({"verdict": "accepted", "tried": effort.map(tried)});
    if !is_checked {
        object["expected"] = Value::Null;
    }
    object
}

fn tried(effort: &Effort) -> Value {
    json!({
        "random": effort.random,
        "tests": effort.tests,
        "unchecked": effort.unchecked,
        "longest": effort.longest,
        "out_of_time": effort.out_of_time,
    })
}
