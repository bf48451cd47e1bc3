//! Explaining why a program failed: the line of the student's source, and what happened there.
//!
//! Nothing here can fail or change a verdict. If a step goes wrong, the cause is simply not found.

pub(crate) mod fault;
mod finding;
pub(crate) mod portability;
mod sanitizer;
pub(crate) mod source;
pub(crate) mod warnings;

pub use finding::{Basis, Finding, Line};
pub(crate) use sanitizer::Sanitized;

use std::path::Path;

use castout_shape::internal::{Language, Verdict};

use crate::language::Toolchain;
use crate::messages::{cause as say, verdict};
use crate::{Content, Judge, Problem, Run};
use portability::WindowsIdiom;
use source::Source;

/// At most this many findings are kept for each [`Basis`].
const MAX_FINDINGS: usize = 2;

/// The findings about one failure, the most certain first. Often there are none.
#[derive(Default)]
pub struct Cause {
    pub findings: Vec<Finding>,
}

impl Cause {
    /// Looks into a program that failed on `input` with `run`.
    pub(crate) fn of_failure(judge: &Judge, path: &Path, input: &Content, run: &Run) -> Self {
        let Some(source) = Source::read(path) else {
            return Self::new(pascal_error(path, run));
        };
        let verdict = run.judgement.verdict;
        let mut findings = idioms(&source, judge.problem, |idiom| match (idiom, verdict) {
            (WindowsIdiom::Case, Verdict::WrongChannel)
            | (WindowsIdiom::Format { is_printed: true }, Verdict::WrongLayout) => {
                Some(Basis::Certain)
            }
            (WindowsIdiom::Header, _) | (_, Verdict::WrongChannel) => None,
            _ => Some(Basis::Suspected),
        });
        // A program that finds no input goes wrong in ways that tell nothing.
        if verdict != Verdict::WrongChannel
            && let Some(sanitized) = Sanitized::build(path, judge.options)
        {
            let fault = sanitized.fault(judge, input, run);
            findings.extend(
                fault.and_then(|fault| fault.finding(&source, |calls| sanitized.places(calls))),
            );
            findings.extend(warnings::suspicions(&sanitized.warnings, &source));
        }
        Self::new(findings)
    }

    pub(crate) fn of_compile_error(problem: &Problem, path: &Path) -> Self {
        let basis = |idiom| (idiom == WindowsIdiom::Header).then_some(Basis::Certain);
        Self::of_source(problem, path, basis)
    }

    /// What would fail on Linux, in a program that has passed here.
    pub(crate) fn of_success(problem: &Problem, path: &Path) -> Self {
        Self::of_source(problem, path, |_| None)
    }

    fn of_source(
        problem: &Problem,
        path: &Path,
        basis: impl Fn(WindowsIdiom) -> Option<Basis>,
    ) -> Self {
        let findings = Source::read(path).map(|source| idioms(&source, problem, basis));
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

/// Findings for the Windows-only code in a source. For code that does not work on this system,
/// `basis` tells whether it explains the failure.
fn idioms(
    source: &Source,
    problem: &Problem,
    basis: impl Fn(WindowsIdiom) -> Option<Basis>,
) -> Vec<Finding> {
    let finding = |(idiom, line, what): (WindowsIdiom, _, _)| {
        let basis = match idiom.works_here() {
            true => Basis::Elsewhere,
            false => basis(idiom)?,
        };
        Some(source.finding(basis, Some(line), what))
    };
    let idioms = portability::find(source, &problem.files.clone().unwrap_or_default());
    idioms.into_iter().filter_map(finding).collect()
}

/// Free Pascal gives only the number of a run-time error.
fn pascal_error(path: &Path, run: &Run) -> Option<Finding> {
    Toolchain::of(path).filter(|toolchain| toolchain.language == Language::Pascal)?;
    let errors = [
        (200, verdict::division_by_zero()),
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
