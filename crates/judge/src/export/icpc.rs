//! The ICPC problem package in its `legacy` version, the one whose groups problemtools scores.

use std::collections::HashSet;

use castout_shape::internal::cpp_validator;
use sha2::{Digest, Sha256};

use super::draft::{Draft, Format};
use super::points::{self, Part};
use super::{checker, programs, statements};
use crate::error::Result;
use crate::problem::{Comparison, Layout, WORTH_FLAG};

const MIB: u64 = 1 << 20;
/// The limit on output of a package that states none.
const USUAL_OUTPUT: u64 = 8 * MIB;

pub fn fill(draft: &mut Draft) -> Result {
    let problem = draft.problem;
    let mut parts = points::parts(draft)?;
    parts.retain(|part| part.points > 0.0);
    let examples = points::left_out(&parts, draft.tests.len());
    let samples = different(draft, &examples)?;
    if samples.is_empty() {
        draft.note("the task has no examples: name one `example.in`, or put it in `examples/`");
    }
    let is_scoring = draft.format == Format::IcpcScoring;
    if is_scoring && problem.free_points != 0.0 {
        let points = problem.free_points;
        draft.note(format!(
            "the format has no free points, so every score is {points} lower"
        ));
    }
    statements::add(draft)?;
    add_input_validator(draft);
    try_input_validator(draft)?;

    let mut metadata = metadata(draft);
    let mut takes_worth = false;
    match checker::make(draft)? {
        Some(checker) => {
            takes_worth = is_scoring && checker.is_adapted;
            metadata +=
                ["validation: custom\n", "validation: custom score\n"][usize::from(takes_worth)];
            let path = format!("output_validators/checker/{}", checker.file);
            draft.add(path, checker.source);
        }
        None => metadata += &flags(problem.comparison),
    }
    draft.add("problem.yaml", metadata);
    // This version of `problem.yaml` has no time limit. DOMjudge reads it here.
    draft.add(".timelimit", format!("{}\n", problem.time.as_secs_f64()));

    for &test in &samples {
        draft.add_test("data/sample", test, "ans");
    }
    let order = if is_scoring {
        add_groups(draft, &parts, !samples.is_empty(), takes_worth)
    } else {
        let is_secret = |test: &usize| examples.binary_search(test).is_err();
        let secret: Vec<_> = (0..draft.tests.len()).filter(is_secret).collect();
        for &test in &secret {
            draft.add_test("data/secret", test, "ans");
        }
        [samples, secret].concat()
    };
    programs::add(draft, &order)
}

/// `tests` without those that repeat an earlier input. A folder that `gen` wrote has copies of the
/// examples.
fn different(draft: &Draft, tests: &[usize]) -> Result<Vec<usize>> {
    let (mut kept, mut seen) = (Vec::new(), HashSet::new());
    for &test in tests {
        let input = draft.problem.tests[test].read()?;
        kept.extend(seen.insert(input).then_some(test));
    }
    Ok(kept)
}

fn metadata(draft: &mut Draft) -> String {
    // A JSON string is one in YAML too.
    let name = serde_json::Value::from(draft.name.as_str());
    let mut metadata = format!(
        "problem_format_version: legacy\nname: {name}\nuuid: {}\n",
        uuid(&draft.name)
    );
    metadata += match draft.format {
        Format::IcpcPassFail => "type: pass-fail\n",
        _ => "type: scoring\ngrading:\n  show_test_data_groups: true\n",
    };
    let memory = draft.problem.memory.div_ceil(MIB);
    if memory * MIB != draft.problem.memory {
        draft.note(format!(
            "the format counts whole MiB, so the memory limit is {memory} MiB"
        ));
    }
    metadata += &format!("limits:\n  memory: {memory}\n");
    let answers = draft.tests.iter().filter_map(|test| test.answer.size());
    let needed = (answers.max().map(|size| 2 * size)).filter(|&size| size > USUAL_OUTPUT);
    if let Some(output) = draft.options.output_limit.or(needed) {
        metadata += &format!("  output: {}\n", output.div_ceil(MIB));
    }
    metadata
}

/// A name-based UUID (RFC 9562, version 8), by which a judge knows a new export of the same task.
fn uuid(name: &str) -> String {
    let mut bytes = Sha256::digest(format!("castout {name}"));
    bytes[6] = bytes[6] & 0x0f | 0x80;
    bytes[8] = bytes[8] & 0x3f | 0x80;
    let hex = format!("{bytes:x}");
    [0..8, 8..12, 12..16, 16..20, 20..32]
        .map(|part| &hex[part])
        .join("-")
}

/// The line that tells the format's own output validator how to compare.
fn flags(comparison: Comparison) -> String {
    let tolerance = |name, error: Option<f64>| error.map(|error| format!("{name} {error:e}"));
    let flags = [
        (!comparison.ignores_case).then(|| "case_sensitive".to_owned()),
        (comparison.layout == Layout::Exact).then(|| "space_change_sensitive".to_owned()),
        tolerance("float_absolute_tolerance", comparison.absolute_error),
        tolerance("float_relative_tolerance", comparison.relative_error),
    ];
    match Vec::from_iter(flags.into_iter().flatten()).join(" ") {
        flags if flags.is_empty() => flags,
        flags => format!("validator_flags: {flags}\n"),
    }
}

fn add_input_validator(draft: &mut Draft) {
    let problem = draft.problem;
    let source = match &problem.shape {
        Some(shape) => cpp_validator(shape, &problem.subtasks),
        None => {
            draft.note("the input has no declared layout, so its validator takes any text");
            include_str!("any_text.cpp").to_owned()
        }
    };
    draft.add("input_validators/validate.cpp", source);
    if let Some(path) = &problem.validator {
        let path = path.display();
        draft.note(format!("the package's input validator does not run {path}"));
    }
}

/// Notes the stored tests that the package's validator will reject, since it is stricter about
/// blanks than grading is.
fn try_input_validator(draft: &mut Draft) -> Result {
    let problem = draft.problem;
    let Some(shape) = problem.shape.as_ref().filter(|_| !problem.tests_grow) else {
        return Ok(());
    };
    let mut faults = Vec::new();
    for test in &problem.tests {
        let fault = shape.validate(&test.read()?).err();
        faults.extend(fault.map(|fault| format!("{}: {fault}", test.name)));
    }
    if let Some(first) = faults.first() {
        draft.note(format!(
            "the package's validator will reject {} of its tests, such as {first}",
            faults.len()
        ));
    }
    Ok(())
}

/// Adds a folder for each part, and returns the secret tests in the order that a judge runs them. A
/// test is copied into each of its groups, since many tools that unpack a zip cannot make links.
fn add_groups(
    draft: &mut Draft,
    parts: &[Part],
    has_samples: bool,
    takes_worth: bool,
) -> Vec<usize> {
    let worth = |points: f64| match takes_worth {
        true => format!("output_validator_flags: {WORTH_FLAG}{points}\n"),
        false => String::new(),
    };
    // Groups add up, and a program that passes any of them keeps its points.
    let total = points::total(parts);
    let all = format!("on_reject: continue\nrange: 0 {total}\ngrader_flags:");
    draft.add("data/testdata.yaml", format!("{all} ignore_sample\n"));
    let secret = format!("{all} first_error accept_if_any_accepted\n");
    draft.add("data/secret/testdata.yaml", secret);
    if has_samples {
        let rules = "on_reject: continue\nrange: 0 0\naccept_score: 0\ngrader_flags: first_error\n";
        draft.add("data/sample/testdata.yaml", rules.to_owned() + &worth(0.0));
    }

    let problem = draft.problem;
    let width = problem.groups.len().to_string().len();
    let mut folders = Vec::new();
    for part in parts {
        let folder = match part.group {
            Some(group) => format!("data/secret/subtask{:0width$}", group + 1),
            None => format!("data/secret/{}", draft.tests[part.owner].name),
        };
        let points = part.points;
        let mut rules = format!(
            "on_reject: break\naccept_score: {points}\nrange: 0 {points}\ngrader_flags: min\n"
        );
        if let Some(subtask) = part.group.filter(|&group| group < problem.subtasks.len()) {
            rules += &format!("input_validator_flags: --subtask {}\n", subtask + 1);
        }
        draft.add(format!("{folder}/testdata.yaml"), rules + &worth(points));
        for &test in &part.tests {
            draft.add_test(&folder, test, "ans");
        }
        folders.push((folder, &part.tests));
    }
    folders.sort();
    let tests = folders.into_iter().flat_map(|(_, tests)| tests);
    tests.copied().collect()
}
