//! Kilonova's archive.

use super::draft::Draft;
use super::points::{self, Part};
use super::{checker, names, programs, statements};
use crate::error::{Error, Result};
use crate::problem::Files;

/// The importer refuses a longer line of properties.
const MAX_LINE: usize = 64 << 10;
/// From this length on, a run of tests is written as a range.
const LONG_RUN: usize = 20;
/// Without these, Kilonova would let anyone download the checker, and would not run it.
const CHECKER_PROPERTIES: &str = "{\"visible\": false, \"private\": true, \"exec\": true}\n";

pub fn fill(draft: &mut Draft) -> Result {
    let problem = draft.problem;
    let mut properties = properties(draft)?;
    let parts = points::parts(draft)?;
    let is_one_test = |part: &Part| part.group.is_none() && part.tests.len() == 1;
    if parts.iter().all(is_one_test) {
        // The importer reads any `.txt` file as the scores, so the archive must have no other.
        draft.add("tests.txt", scores(&parts, draft.tests.len()));
    } else {
        properties += &groups(&parts, draft.tests.len())?;
    }
    if problem.free_points != 0.0 {
        properties += &format!("default_score={}\n", problem.free_points);
    }
    // Scores are otherwise rounded to whole points.
    let is_fractional = |part: &Part| part.points.fract() != 0.0;
    if problem.checker.is_some() || parts.iter().any(is_fractional) {
        properties += "score_precision=4\n";
    }
    draft.add("grader.properties", properties);
    if draft.options.output_limit.is_some() {
        draft.note("Kilonova's archive has no limit on output, so --output-limit is not in it");
    }

    for test in 0..draft.tests.len() {
        draft.add_test("tests", test, "ok");
    }
    statements::add(draft)?;
    if let Some(checker) = checker::make(draft)? {
        let path = format!("attachments/{}", checker.file);
        draft.add(format!("{path}.att_props"), CHECKER_PROPERTIES);
        draft.add(path, checker.source);
    }
    programs::add(draft, &[])
}

fn properties(draft: &Draft) -> Result<String> {
    let problem = draft.problem;
    let Files { input, output } = problem.files.clone().unwrap_or_default();
    let is_console = input.is_none() && output.is_none();
    // On Kilonova, programs open `test_name` with `.in` and `.out` after it.
    let stem = input.as_ref().and_then(|input| input.strip_suffix(".in"));
    let is_fit =
        |stem: &&str| *stem == names::one_line(stem) && output == Some(format!("{stem}.out"));
    let test_name = match stem.filter(is_fit) {
        Some(stem) => stem.to_owned(),
        None if is_console => Some(names::plain(&draft.name))
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| "task".to_owned()),
        None => {
            let [input, output] = [input, output].map(|name| name.unwrap_or_else(|| "-".into()));
            let problem =
                format!("Kilonova cannot give a program the files `{input}` and `{output}`");
            return Err(Error::new(problem).with_help(
                "it has NAME.in with NAME.out, or both standard streams: choose with --files",
            ));
        }
    };
    Ok(format!(
        "problem_name={}\ntest_name={test_name}\nconsole_input={is_console}\ntime={}\nmemory={}\n",
        draft.name,
        problem.time.as_secs_f64(),
        problem.memory as f64 / f64::from(1 << 20),
    ))
}

/// The text of `tests.txt`. Kilonova identifies a test by the number that its name starts with.
fn scores(parts: &[Part], count: usize) -> String {
    let mut points = vec![0.0; count];
    for part in parts {
        points[part.owner] = part.points;
    }
    let line = |(id, points)| format!("{id} {points}\n");
    (1..).zip(points).map(line).collect()
}

fn groups(parts: &[Part], count: usize) -> Result<String> {
    // Every test needs a group. The examples' is last, so that subtasks keep their numbers.
    let examples = points::left_out(parts, count);
    let groups = (parts.iter().map(|part| (&part.tests, part.points)))
        .chain((!examples.is_empty()).then_some((&examples, 0.0)));
    let (members, weights): (Vec<_>, Vec<_>) = groups
        .map(|(tests, points)| (list(tests), points.to_string()))
        .unzip();
    let (members, weights) = (members.join(","), weights.join(","));
    let text = format!("groups={members}\nweights={weights}\n");
    match text.lines().all(|line| line.len() < MAX_LINE) {
        true => Ok(text),
        false => Err(Error::new("Kilonova cannot read so long a list of groups")),
    }
}

fn list(tests: &[usize]) -> String {
    let mut items = Vec::new();
    for run in tests.chunk_by(|test, next| test + 1 == *next) {
        match run.len() {
            ..LONG_RUN => items.extend(run.iter().map(|test| (test + 1).to_string())),
            length => items.push(format!("{}-{}", run[0] + 1, run[0] + length)),
        }
    }
    items.join(";")
}
