//! What `stress` prints.

use std::io::{self, Write};

use castout_judge::Verdict;
use castout_judge::stress::{Effort, Shrinking, Shrunk, Trial};
use castout_judge::wording::{counted, excerpt};
use serde_json::{Value, json};

use super::grade::json::identifier;
use super::replay::Commands;

/// How much of a file is shown.
const LINES: usize = 20;
const WIDTH: usize = 100;

/// A failure, with how many numbers and letters its input has.
pub enum Report {
    Replayed {
        trial: Trial,
        size: usize,
    },
    /// There is no effort where the input was given.
    Shrunk {
        shrunk: Shrunk,
        size: usize,
        effort: Option<Effort>,
    },
}

impl Report {
    pub fn trial(&self) -> &Trial {
        match self {
            Self::Replayed { trial, .. } => trial,
            Self::Shrunk { shrunk, .. } => &shrunk.trial,
        }
    }

    pub fn write(&self, out: &mut dyn Write, commands: Option<&Commands>) -> io::Result<()> {
        let Trial {
            input,
            expected,
            run,
            output,
        } = self.trial();
        writeln!(out, "{}", run.judgement)?;
        section(out, "input", input)?;
        if let Some(expected) = expected {
            section(out, "expected", expected)?;
        }
        section(out, "got", output)?;
        if !run.stderr.is_empty() {
            section(out, "standard error", run.stderr.as_bytes())?;
        }
        if let Self::Shrunk { shrunk, size, .. } = self {
            writeln!(out, "\n{}", how_small(shrunk, *size))?;
        }
        if let Some(Commands { replay, explain }) = commands {
            writeln!(out, "replay: {replay}")?;
            explain
                .iter()
                .try_for_each(|explain| writeln!(out, "explain: {explain}"))?;
        }
        Ok(())
    }

    pub fn to_json(&self, commands: Option<&Commands>) -> Value {
        let Trial {
            input,
            expected,
            run,
            output,
        } = self.trial();
        let (size, shrunk, effort) = match self {
            Self::Replayed { size, .. } => (size, None, None),
            Self::Shrunk {
                shrunk,
                size,
                effort,
            } => (size, Some(shrunk), effort.as_ref()),
        };
        let shrinking = shrunk.map(|shrunk| match shrunk.shrinking {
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
            "detail": run.judgement.detail,
            "input": String::from_utf8_lossy(input),
            "size": size,
            "expected": expected.as_deref().map(String::from_utf8_lossy),
            "output": String::from_utf8_lossy(output),
            "stderr": run.stderr,
            "shrinking": shrinking,
            "shrinking_runs": shrunk.map(|shrunk| shrunk.runs),
            "replay": commands.map(|commands| &commands.replay),
            "explain": commands.and_then(|commands| commands.explain.as_ref()),
            "tried": effort.map(tried),
        })
    }
}

fn how_small(shrunk: &Shrunk, size: usize) -> String {
    match shrunk.shrinking {
        Shrinking::Minimal if matches!(shrunk.trial.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit) => {
            "This input is locally minimal among those that are well over the limit. A slightly smaller one may fail too.".to_owned()
        }
        Shrinking::Minimal => "This input is locally minimal: no one value can be removed or made a step simpler.".to_owned(),
        Shrinking::OutOfTime(budget) => format!(
            "Shrinking stopped after {budget:?}, at {size} of {} values. --shrink-time allows more.",
            shrunk.from
        ),
        Shrinking::Interrupted => format!("Shrinking was interrupted, at {size} of {} values.", shrunk.from),
        Shrinking::NearLimit => {
            "The program is close to the limit here, so this input is not shrunk and may pass on another run.".to_owned()
        }
        Shrinking::Flaky { failures, runs } => format!(
            "The program is flaky: its results on this input differ, and {failures} of {runs} runs failed.\n\
             Look for an uninitialised variable, an index out of range, or a use of the clock."
        ),
        Shrinking::NoShape => "This input is not shrunk. That needs a task file that lays the input out.".to_owned(),
        Shrinking::NoAnswer => "A smaller input may fail too. To tell, castout needs a --reference that is quick enough for it.".to_owned(),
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
        writeln!(out, "  {}", excerpt(line, WIDTH))?;
    }
    match lines.count() {
        0 => Ok(()),
        more => writeln!(out, "  ... ({} lines in all)", LINES + more),
    }
}

/// What to say when nothing failed. Without an effort, the input was given.
pub fn success(effort: Option<&Effort>, is_checked: bool, has_reference: bool) -> String {
    let Some(effort) = effort else {
        let unchecked = "no crash, and within the limits";
        return match (is_checked, has_reference) {
            (true, _) => "accepted".to_owned(),
            (false, true) => format!(
                "{unchecked}; the output is not checked, as the reference goes over its limits on this input"
            ),
            (false, false) => format!("{unchecked}; there is no answer to compare with"),
        };
    };
    let (random, tests) = (
        counted(effort.random, "random input"),
        counted(effort.tests, "test"),
    );
    let mut words = format!(
        "no failure in {random} and {tests}, of up to {}",
        counted(effort.longest, "value")
    );
    if effort.unchecked == effort.random + effort.tests && effort.unchecked > 0 {
        words += "; only crashes and limits were looked for";
    } else if effort.unchecked > 0 {
        words += &format!(
            "; answers were compared up to {}, and in {} only crashes and limits were looked for",
            counted(effort.longest_checked, "value"),
            counted(effort.unchecked, "input")
        );
    }
    if effort.unchecked > 0 && has_reference {
        words += ", as the reference went over its limits";
    }
    if effort.rejected > 0 {
        words += &format!("; the validator rejected {} more", effort.rejected);
    }
    if effort.repeated > 10 * (effort.random + effort.rejected) {
        words += "; the generator mostly repeats itself: see that it takes its seed from its first argument";
    }
    if effort.out_of_time {
        words += "; --search-time cut the search short";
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
