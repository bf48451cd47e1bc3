//! What `stress` prints.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::replay::Commands;
use crate::report::grade::json::identifier;
use crate::stress::{Case, Effort, Shrinking, numbers_in};

/// How much of a file is shown.
const LINES: usize = 12;
const WIDTH: usize = 100;

pub struct Report {
    pub case: Case,
    /// `None` where the input was given.
    pub effort: Option<Effort>,
    /// How many numbers the input had at first, and how shrinking ended. `None` for a replay.
    pub shrunk: Option<(usize, Shrinking)>,
    pub commands: Option<Commands>,
}

impl Report {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Case {
            input,
            expected,
            run,
            output,
        } = &self.case;
        writeln!(out, "{}", run.judgement)?;
        section(out, "input", &input.to_bytes())?;
        section(out, "expected", expected)?;
        section(out, "got", output)?;
        if !run.stderr.is_empty() {
            section(out, "standard error", run.stderr.as_bytes())?;
        }
        if let Some((from, shrinking)) = &self.shrunk {
            writeln!(out, "\n{}", how_small(*from, numbers_in(input), shrinking))?;
        }
        if let Some(Commands { replay, explain }) = &self.commands {
            writeln!(out, "replay: {replay}\nexplain: {explain}")?;
        }
        Ok(())
    }

    pub fn to_json(&self) -> Value {
        let Case {
            input,
            expected,
            run,
            output,
        } = &self.case;
        let shrinking = self.shrunk.as_ref().map(|(_, shrinking)| match shrinking {
            Shrinking::Minimal => "minimal",
            Shrinking::OutOfTime(_) => "out_of_time",
            Shrinking::NearLimit => "near_limit",
            Shrinking::Flaky { .. } => "flaky",
        });
        json!({
            "verdict": identifier(run.judgement.verdict),
            "detail": run.judgement.detail,
            "input": input.to_string(),
            "expected": String::from_utf8_lossy(expected),
            "output": String::from_utf8_lossy(output),
            "stderr": run.stderr,
            "shrinking": shrinking,
            "replay": self.commands.as_ref().map(|commands| &commands.replay),
            "explain": self.commands.as_ref().map(|commands| &commands.explain),
            "tried": self.effort.as_ref().map(tried),
        })
    }
}

fn how_small(from: usize, to: usize, shrinking: &Shrinking) -> String {
    match shrinking {
        Shrinking::Minimal => "This input is minimal: no value can be removed or lowered.".to_owned(),
        Shrinking::OutOfTime(budget) => format!(
            "Shrinking stopped after {budget:?}, at {to} of {from} numbers. --shrink-time allows more."
        ),
        Shrinking::NearLimit => {
            "The program is close to the limit here, so this input is not shrunk and may pass on another run."
                .to_owned()
        }
        Shrinking::Flaky { failures, runs } => format!(
            "The program is flaky: its results on this input differ, and {failures} of {runs} runs failed.\n\
             Look for an uninitialised variable, an index out of range, or a use of the clock."
        ),
    }
}

/// The start of a file, indented under a heading.
fn section(out: &mut dyn Write, heading: &str, text: &[u8]) -> io::Result<()> {
    if text.is_empty() {
        return writeln!(out, "\n{heading}: nothing");
    }
    writeln!(out, "\n{heading}:")?;
    let mut lines = (text.strip_suffix(b"\n").unwrap_or(text)).split(|&byte| byte == b'\n');
    for line in lines.by_ref().take(LINES) {
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        writeln!(out, "  {}", castout_judge::wording::excerpt(line, WIDTH))?;
    }
    match lines.count() {
        0 => Ok(()),
        more => writeln!(out, "  ... ({} lines in all)", LINES + more),
    }
}

/// What to say when nothing failed.
pub fn success(effort: Option<&Effort>) -> String {
    let Some(effort) = effort else {
        return "accepted".to_owned();
    };
    let cut = match effort.out_of_time {
        true => "; --search-time cut the search short",
        false => "",
    };
    format!(
        "no failure in {} random inputs and {} generated tests, of up to {} numbers{cut}",
        effort.random, effort.tests, effort.longest
    )
}

pub fn success_json(effort: Option<&Effort>) -> Value {
    json!({"verdict": "accepted", "tried": effort.map(tried)})
}

fn tried(effort: &Effort) -> Value {
    json!({
        "random": effort.random,
        "tests": effort.tests,
        "longest": effort.longest,
        "out_of_time": effort.out_of_time,
    })
}
