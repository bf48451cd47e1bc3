//! A task's own program for judging outputs.

use std::io::{self, BufRead};

use castout_shape::internal::Verdict;

use super::words::Words;
use crate::content::Content;
use crate::error::{Error, Result};
use crate::judgement::Judgement;
use crate::messages::verdict;
use crate::options::Options;
use crate::problem::{Case, CheckerKind, CheckerPoints, Problem};
use crate::process::{Exit, Limits, Stream, Workspace};
use crate::program::Runnable;
use crate::wording::excerpt;

/// How many bytes of a checker's message are read, and how many characters are shown.
const READ: u64 = 4 << 10;
const SHOWN: usize = 160;
/// How many cases a checker is tried on.
pub const TRIAL_CASES: usize = 3;

const INPUT: &str = "input";
const ANSWER: &str = "answer";
const OUTPUT: &str = "output";

pub struct Checker<'a> {
    problem: &'a Problem,
    program: Runnable,
    kind: CheckerKind,
}

/// A judgement, or how the checker failed to give one.
type Reply = std::result::Result<Judgement, String>;

impl<'a> Checker<'a> {
    /// The problem's checker, if it has one.
    pub fn prepare(problem: &'a Problem, options: &Options) -> Result<Option<Self>> {
        let Some(checker) = &problem.checker else {
            return Ok(None);
        };
        Ok(Some(Self {
            problem,
            program: Runnable::helper(&checker.path, "checker", options)?,
            kind: checker.kind,
        }))
    }

    pub fn judge(&self, case: &Case, answer: &Content, output: &Content) -> Result<Judgement> {
        let reply = self.ask(self.kind, case, answer, output);
        let reply = reply.map_err(|error| self.cannot_run(error))?;
        reply.map_err(|failure| {
            let problem = format!("{} failed on {}: {failure}", self.name(), case.name);
            Error::new(problem)
                .with_help("the fault is in the checker or the test, and not in the program")
        })
    }

    /// Fails unless the checker accepts right answers and rejects an empty output. Without this, a
    /// checker declared as the wrong kind could pass every program, or none.
    pub fn try_on(&self, cases: &[Case]) -> Result {
        let fault_as = |kind| (self.fault(kind, cases)).map_err(|error| self.cannot_run(error));
        let Some(fault) = fault_as(self.kind)? else {
            return Ok(());
        };
        let mut help = format!("is it really of the kind `{}`?", self.kind.name());
        for (name, kind) in CheckerKind::ALL {
            if kind != self.kind && fault_as(kind)?.is_none() {
                help = format!("it behaves as the kind `{name}`: give `--checker {name} FILE`");
            }
        }
        Err(Error::new(format!("{} {fault}", self.name())).with_help(help))
    }

    /// How the checker misbehaves on `cases` when it is called as `kind`, if it does.
    fn fault(&self, kind: CheckerKind, cases: &[Case]) -> io::Result<Option<String>> {
        let (mut passes_empty, mut rejects_empty) = (None, false);
        for (index, case) in cases.iter().enumerate() {
            let Some(answer) = &case.answer else { continue };
            let name = &case.name;
            match self.ask(kind, case, answer, answer)? {
                Ok(judgement) if judgement.share == 1.0 => {}
                // An ICPC package's later answers may hold only hints for its checker.
                _ if kind == CheckerKind::Kattis && index > 0 => {}
                reply => {
                    let reply = reply.map_or_else(|failure| failure, |it| it.to_string());
                    return Ok(Some(format!("rejects the answer of {name}: {reply}")));
                }
            }
            if !has_words(answer.open()?)? {
                continue;
            }
            match self.ask(kind, case, answer, &Content::empty())? {
                Ok(reply) if reply.share == 1.0 => passes_empty = passes_empty.or(Some(name)),
                _ => rejects_empty = true,
            }
        }
        let passed = passes_empty.filter(|_| !rejects_empty);
        Ok(passed.map(|name| format!("accepts an empty output on {name}, and would pass anyone")))
    }

    fn ask(
        &self,
        kind: CheckerKind,
        case: &Case,
        answer: &Content,
        output: &Content,
    ) -> io::Result<Reply> {
        let (arguments, stdin) = match kind {
            CheckerKind::Testlib => ([INPUT, OUTPUT, ANSWER], &Content::empty()),
            CheckerKind::Cms => ([INPUT, ANSWER, OUTPUT], &Content::empty()),
            CheckerKind::KilonovaLegacy => ([OUTPUT, ANSWER, INPUT], &Content::empty()),
            CheckerKind::Kattis => ([INPUT, ANSWER, "./"], output),
        };
        let mut workspace = Workspace::new()?;
        for (name, content) in [(INPUT, &case.input), (ANSWER, answer), (OUTPUT, output)] {
            if arguments.contains(&name) {
                content.write_to(&workspace.folder().join(name))?;
            }
        }
        let mut command = self.program.command(Limits::TOOL);
        command.extend(arguments.map(Into::into));
        command.extend(self.problem.checker_arguments.iter().map(Into::into));
        let ending = workspace.run(&command, stdin, Limits::TOOL)?;
        if let Some(excess) = Judgement::of_limits(&ending, Limits::TOOL) {
            return Ok(Err(excess.to_string()));
        }

        let read = |stream: Stream| workspace.text(stream, READ);
        let scale = self.problem.checker_points;
        read_reply(kind, scale, case.worth, ending.exit, read)
    }

    fn name(&self) -> String {
        let file = self.program.path.file_name().unwrap_or_default();
        format!("the checker {}", file.display())
    }

    fn cannot_run(&self, error: io::Error) -> Error {
        Error::new(format!("cannot run {}: {error}", self.name()))
    }
}

/// What a checker of this `kind` says by its `exit` and by what it wrote, which `read` gives. The
/// test is `worth` so many points.
pub fn read_reply(
    kind: CheckerKind,
    scale: CheckerPoints,
    worth: f64,
    exit: Exit,
    read: impl Fn(Stream) -> io::Result<String>,
) -> io::Result<Reply> {
    let (stdout, stderr) = (read(Stream::Output)?, read(Stream::Error)?);
    // The full score that the checker's `points` are a part of.
    let full = |points: &str| match scale {
        CheckerPoints::Percent => 100.0,
        CheckerPoints::Unstated if points.parse().is_ok_and(|points: f64| points <= 1.0) => 1.0,
        // An example is worth nothing, so any positive score counts as full.
        _ if worth == 0.0 => points.parse().unwrap_or(0.0),
        _ => worth,
    };
    let (first_word, rest) = split_word(&stdout);
    Ok(match (kind, exit) {
        (CheckerKind::Testlib, Exit::Code(0)) => Ok(Judgement::ACCEPTED),
        (CheckerKind::Testlib, Exit::Code(1 | 8)) => Ok(rejection(Verdict::WrongAnswer, &stderr)),
        (CheckerKind::Testlib, Exit::Code(2 | 4)) => Ok(rejection(Verdict::WrongLayout, &stderr)),
        (CheckerKind::Testlib, Exit::Code(7)) => {
            let (points, message) = split_word(stderr.trim_start().trim_start_matches("points"));
            match points.parse() {
                // Zero points is a rejection even on an example, although an example is worth zero.
                Ok(0.0_f64) => Ok(rejection(Verdict::WrongAnswer, message)),
                _ => partial(points, full(points), message),
            }
        }
        (CheckerKind::Cms, Exit::Code(0)) => partial(first_word, 1.0, &stderr),
        (CheckerKind::KilonovaLegacy, Exit::Code(0)) => partial(first_word, 100.0, rest),
        (CheckerKind::Kattis, Exit::Code(status @ (42 | 43))) => {
            let message = read(Stream::File("judgemessage.txt"))? + &stderr;
            let points = read(Stream::File("score.txt"))?;
            let multiplier = read(Stream::File("score_multiplier.txt"))?;
            match (status, points.trim(), multiplier.trim()) {
                (43, ..) => Ok(rejection(Verdict::WrongAnswer, &message)),
                (_, "", "") => Ok(Judgement::ACCEPTED),
                (_, "", share) => partial(share, 1.0, &message),
                (_, points, _) => partial(points, full(points), &message),
            }
        }
        _ => {
            let failure = format!("it ended with {}", exit.words().en);
            Err(with_message(failure, &stderr))
        }
    })
}

/// The judgement on `points` out of `full`.
fn partial(points: &str, full: f64, message: &str) -> Reply {
    let shown = excerpt(points.as_bytes(), SHOWN);
    let is_in_range = |points: &f64| (0.0..=full * (1.0 + 1e-9)).contains(points);
    let Some(points) = points.parse().ok().filter(is_in_range) else {
        let failure = format!("it gave `{shown}`, and not a number from 0 to {full}");
        return Err(with_message(failure, message));
    };
    let percent = format!("{:.0}%", (100.0 * points / full).clamp(1.0, 99.0));
    Ok(match points {
        _ if points >= full * (1.0 - 1e-9) => Judgement::ACCEPTED,
        0.0 => rejection(Verdict::WrongAnswer, message),
        _ => Judgement {
            verdict: Verdict::PartiallyAccepted,
            detail: Some(with_message(percent, message).into()),
            share: points / full,
        },
    })
}

fn rejection(verdict: Verdict, message: &str) -> Judgement {
    let reason = first_line(message).map_or_else(verdict::checker_rejects, Into::into);
    Judgement::failed(verdict, reason)
}

fn with_message(words: String, message: &str) -> String {
    first_line(message).map_or(words.clone(), |line| format!("{words}: {line}"))
}

/// The first line of a checker's message, without a prefix that repeats the verdict or asks CMS to
/// translate.
fn first_line(message: &str) -> Option<String> {
    let line = message.trim().lines().next()?;
    let prefixes = ["wrong answer ", "wrong output format ", "translate:"];
    let rest = prefixes.iter().find_map(|prefix| line.strip_prefix(prefix));
    Some(excerpt(rest.unwrap_or(line).trim().as_bytes(), SHOWN))
}

fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

fn has_words(text: impl BufRead) -> io::Result<bool> {
    let mut words = Words::new(text);
    words.advance()?;
    Ok(!words.word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_checkers_points_become_a_share() {
        for (points, full, share, words) in [
            ("8", 8.0, 1.0, "accepted"),
            ("7.9999999999", 8.0, 1.0, "accepted"),
            ("8.0000000001", 8.0, 1.0, "accepted"),
            ("2", 8.0, 0.25, "partially accepted: 25%: why"),
            ("511", 512.0, 511.0 / 512.0, "partially accepted: 99%: why"),
            ("1", 512.0, 1.0 / 512.0, "partially accepted: 1%: why"),
            ("0", 8.0, 0.0, "wrong answer: why"),
        ] {
            let judgement = partial(points, full, "why").unwrap();
            assert_eq!((judgement.share, &*judgement.to_string()), (share, words));
        }
        for points in ["8.001", "-1", "nan", "inf", "ok", ""] {
            let failure = format!("it gave `{points}`, and not a number from 0 to 8: why");
            assert_eq!(partial(points, 8.0, "why"), Err(failure));
        }
    }
}
