//! The checker of a package: the task's own, or one that compares as castout does where the
//! format's default differs.

mod adapter;
pub(crate) mod bundle;

use std::io::{self, Read};

use castout_shape::internal::Language;

use super::draft::{Draft, Format, TestFiles};
use super::{names, programs};
use crate::disk::listing::stem;
use crate::language::Toolchain;
use crate::problem::{Case, Checker, CheckerKind, Comparison, Layout, Problem};
use crate::process::{self, check_support};
use crate::program::source;
use crate::{Error, Result, check};

/// One file that the judge can build.
pub struct CheckerFile {
    pub file: String,
    pub source: Vec<u8>,
    pub is_adapted: bool,
}

pub fn make(draft: &mut Draft) -> Result<Option<CheckerFile>> {
    match &draft.problem.checker {
        Some(checker) => own(draft, checker).map(Some),
        None => from_comparison(draft),
    }
}

fn from_comparison(draft: &mut Draft) -> Result<Option<CheckerFile>> {
    let rules = draft.problem.comparison;
    if rules.ignores_case
        && let Some(test) = first_beyond_ascii(draft)?
    {
        draft.note(format!(
            "the package ignores the case of ASCII letters only, and the answer of {test} has others"
        ));
    }
    let by_lines = Comparison {
        layout: Layout::Lines,
        ..Comparison::default()
    };
    let is_kilonova = draft.format == Format::Kilonova;
    if is_kilonova && rules == by_lines || !is_kilonova && rules.layout != Layout::Lines {
        return Ok(None);
    }
    let settings = format!(
        "const bool FOR_KILONOVA = {is_kilonova}, BY_LINES = {}, EXACTLY = {}, IGNORES_CASE = {};\n\
         const double ABSOLUTE_ERROR = {:e}, RELATIVE_ERROR = {:e};  // A negative one allows nothing.",
        rules.layout == Layout::Lines,
        rules.layout == Layout::Exact,
        rules.ignores_case,
        rules.absolute_error.unwrap_or(-1.0),
        rules.relative_error.unwrap_or(-1.0),
    );
    let source = include_str!("compare.cpp").replace("@SETTINGS@", &settings);
    Ok(Some(CheckerFile {
        file: "checker.cpp".to_owned(),
        source: source.into(),
        is_adapted: false,
    }))
}

fn first_beyond_ascii(draft: &Draft) -> Result<Option<String>> {
    for test in &draft.tests {
        let is_notable = |byte: &io::Result<u8>| !byte.as_ref().is_ok_and(u8::is_ascii);
        let found = (test.answer.open()).and_then(|text| text.bytes().find(is_notable).transpose());
        let found = found.map_err(|error| Error::unreadable_test(&test.name, &error))?;
        if found.is_some() {
            return Ok(Some(test.name.clone()));
        }
    }
    Ok(None)
}

fn own(draft: &mut Draft, checker: &Checker) -> Result<CheckerFile> {
    let (path, kind) = (&checker.path, checker.kind);
    let unreadable = |error| Error::io("read", path, &error);
    let (Some(toolchain), Some(extension)) =
        (Toolchain::of(path), programs::extension(draft, path))
    else {
        let problem = format!("the checker {} is not a source", path.display());
        let help = "a judge builds the checker itself: name its source with `--checker KIND FILE`";
        return Err(Error::new(problem).with_help(help));
    };
    let language = toolchain.language;
    let mut text = source::read(path, language).map_err(unreadable)?;
    let mut modules = Vec::new();
    match language {
        Language::C | Language::Cpp => {
            text = bundle::with_headers(path, &text).map_err(unreadable)?
        }
        Language::Python => modules = bundle::modules(path, &text).map_err(unreadable)?,
        _ => {}
    }

    // castout reads a Kattis score as part of one test's points and the package as part of a
    // group's, so a checker that writes one needs an adapter.
    let may_score = ["score.txt", "score_multiplier.txt"]
        .map(|file| memchr::memmem::find(&text, file.as_bytes()));
    let is_native = match draft.format {
        Format::Kilonova => matches!(kind, CheckerKind::Cms | CheckerKind::KilonovaLegacy),
        _ => kind == CheckerKind::Kattis && may_score == [None; 2],
    };
    let is_adapted =
        !is_native || !modules.is_empty() || !draft.problem.checker_arguments.is_empty();
    let (adapted_kind, native) = match draft.format {
        Format::Kilonova => (CheckerKind::Cms, "`cms` or `kilonova-legacy`"),
        _ => (CheckerKind::Kattis, "`kattis`, with no score and no flags"),
    };
    let (source, kind) = match language {
        _ if !is_adapted => (text, kind),
        Language::C | Language::Cpp | Language::Python => {
            let adapted = adapter::wrap(draft, kind, language, &text, &modules)?;
            (adapted, adapted_kind)
        }
        _ => {
            let (path, name) = (path.display(), toolchain.name);
            let problem =
                format!("the checker {path} is in {name}, and cannot be adapted to this format");
            let help = format!("write it in C, C++ or Python, or make it of the kind {native}");
            return Err(Error::new(problem).with_help(help));
        }
    };
    let stem = match (kind, language) {
        (CheckerKind::KilonovaLegacy, _) => "checker_legacy".into(),
        // The file is named after its class.
        (CheckerKind::Kattis, Language::Java) => names::plain(&stem(path)),
        _ => "checker".into(),
    };
    let file = CheckerFile {
        file: format!("{stem}.{extension}"),
        source,
        is_adapted,
    };
    match check_support() {
        Ok(()) => try_out(draft, &file, kind)?,
        Err(_) => draft.note("programs cannot be run here, so the checker was not tried"),
    }
    Ok(file)
}

/// Builds the file alone, as the judge will, and tries it as `grade` does.
fn try_out(draft: &Draft, file: &CheckerFile, kind: CheckerKind) -> Result {
    let case = |(index, test): (usize, &TestFiles)| Case {
        name: draft.problem.tests[index].name.clone(),
        input: test.input.clone(),
        answer: Some(test.answer.clone()),
        worth: draft.problem.worth(index),
    };
    let first = draft.tests.iter().enumerate().take(check::TRIAL_CASES);
    let cases: Vec<_> = first.map(case).collect();
    let try_on = |problem: &Problem| {
        check::Checker::prepare(problem, draft.options)?.map_or(Ok(()), |it| it.try_on(&cases))
    };
    let written = process::scratch_file(&file.file, &file.source.clone().into());
    let path = written.map_err(|error| Error::io("keep", file.file.as_ref(), &error))?;
    let packaged = Problem {
        checker: Some(Checker { kind, path }),
        ..Problem::new("")
    };
    try_on(&packaged).or_else(|error| {
        // If the original checker fails too, that error is the clearer one.
        try_on(draft.problem)?;
        let help = "it may need a file beside it, or declare a name that <unistd.h> has";
        let problem = format!("as one file in the package, {}", error.problem);
        Err(Error { problem, ..error }.with_help(help))
    })
}
