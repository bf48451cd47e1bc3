//! Why a program failed: the student's own line, and what happened there.
//!
//! Nothing here can fail or change a verdict. Whatever goes wrong only leaves the cause unfound.

mod checked;
mod fault;
mod source;
mod warnings;

use std::path::Path;

pub(crate) use checked::Checked;
use source::{Habit, Source};

use crate::messages::{Message, cause as say, verdict};
use crate::problem::{Content, Problem};
use crate::program::Toolchain;
use crate::{Judge, Language, Run, Verdict};

/// The most findings of one basis.
const MAX_FINDINGS: usize = 2;

/// All that was found, the surest first. It is often nothing.
#[derive(Default)]
pub struct Cause {
    pub findings: Vec<Finding>,
}

/// Its texts are safe to print.
pub struct Finding {
    pub basis: Basis,
    pub line: Option<Line>,
    what: Message,
}

pub struct Line {
    pub number: usize,
    pub text: String,
}

/// How a finding is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Basis {
    /// It is in the source, and accounts for the verdict.
    Certain,
    /// It happened on the failing input.
    Seen,
    /// It is in the source, and may have no part in this failure.
    Suspected,
    /// It does no harm on this system, but would on Linux.
    Elsewhere,
}

impl Cause {
    /// Looks into a program that failed on `input` with `run`.
    pub(crate) fn of_failure(judge: &Judge, path: &Path, input: &Content, run: &Run) -> Self {
        let Some(source) = Source::read(path) else {
            return Self::new(pascal_error(path, run));
        };
        let verdict = run.judgement.verdict;
        let mut findings = habits(&source, judge.problem, |habit| match (habit, verdict) {
            (Habit::Case, Verdict::WrongChannel)
            | (Habit::Format { is_printed: true }, Verdict::WrongLayout) => Some(Basis::Certain),
            (Habit::Header, _) | (_, Verdict::WrongChannel) => None,
            _ => Some(Basis::Suspected),
        });
        // A program that finds no input goes wrong in ways that tell nothing.
        if verdict != Verdict::WrongChannel
            && let Some(checked) = Checked::build(path, judge.options)
        {
            let fault = checked.fault(judge, input, run);
            findings.extend(fault.and_then(|fault| fault.finding(&checked, &source)));
            findings.extend(warnings::suspicions(&checked.warnings, &source));
        }
        Self::new(findings)
    }

    pub(crate) fn of_compile_error(problem: &Problem, path: &Path) -> Self {
        let basis = |habit| (habit == Habit::Header).then_some(Basis::Certain);
        Self::of_source(problem, path, basis)
    }

    /// What would fail on Linux, in a program that has passed here.
    pub(crate) fn of_success(problem: &Problem, path: &Path) -> Self {
        Self::of_source(problem, path, |_| None)
    }

    fn of_source(problem: &Problem, path: &Path, basis: impl Fn(Habit) -> Option<Basis>) -> Self {
        let findings = Source::read(path).map(|source| habits(&source, problem, basis));
        Self::new(findings.unwrap_or_default())
    }

    fn new(all: impl IntoIterator<Item = Finding>) -> Self {
        let mut findings: Vec<Finding> = Vec::new();
        for finding in all {
            let peers = || findings.iter().filter(|peer| peer.basis == finding.basis);
            if peers().count() < MAX_FINDINGS && peers().all(|peer| peer.what != finding.what) {
                findings.push(finding);
            }
        }
        findings.sort_by_key(|finding| finding.basis);
        Self { findings }
    }

    /// The findings that bear on the failure, a line each.
    pub fn in_english(&self) -> Option<String> {
        let line = |finding: &Finding| match finding.basis {
            Basis::Certain | Basis::Seen => Some(finding.words().en),
            Basis::Suspected => Some(format!("suspected: {}", finding.words().en)),
            Basis::Elsewhere => None,
        };
        let lines: Vec<_> = self.findings.iter().filter_map(line).collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }
}

impl Finding {
    pub fn words(&self) -> Message {
        match &self.line {
            Some(line) => say::on_line(line.number, self.what.clone()),
            None => self.what.clone(),
        }
    }
}

/// The habits of Windows in a source. `basis` weighs those that do not work on this system.
fn habits(
    source: &Source,
    problem: &Problem,
    basis: impl Fn(Habit) -> Option<Basis>,
) -> Vec<Finding> {
    let finding = |(habit, line, what): (Habit, _, _)| {
        let basis = match habit.works_here() {
            true => Basis::Elsewhere,
            false => basis(habit)?,
        };
        Some(source.finding(basis, Some(line), what))
    };
    let habits = source.habits(&problem.files.clone().unwrap_or_default());
    habits.into_iter().filter_map(finding).collect()
}

/// Free Pascal gives only the number of a run-time error.
fn pascal_error(path: &Path, run: &Run) -> Option<Finding> {
    Toolchain::of(path).filter(|toolchain| toolchain.language == Language::Pascal)?;
    let errors = [
        (200, say::division()),
        (201, say::out_of_range()),
        (202, say::stack_full()),
        (203, say::heap_full()),
        (215, say::arithmetic_overflow()),
        (216, verdict::bad_access()),
    ];
    let ended_with = |status| run.judgement.detail == Some(verdict::exit_status(status));
    let (_, what) = errors.into_iter().find(|&(status, _)| ended_with(status))?;
    Some(Finding {
        basis: Basis::Seen,
        line: None,
        what,
    })
}
