//! Scoring by `test_group.yaml`, as the format does it since 2023.

use super::data::Folder;
use super::groups::{Builder, Part, Worth};
use crate::error::Result;
use crate::package::pairs::Pair;
use crate::problem::FULL_SCORE;

pub fn score<'a>(builder: &mut Builder, data: &'a Folder<'a>, secret: &'a Folder<'a>) -> Result {
    let required = required(data, secret, &[])?;
    let has_groups = secret.all().iter().skip(1).any(|folder| folder.has_rules);
    if !has_groups || secret.rules.score_aggregation.has("pass-fail") {
        return builder.add_parts(&[part(secret, "sum", Some(FULL_SCORE), required)?]);
    }
    if secret.rules.score_aggregation.has("min") {
        return Err(secret.refusal("score_aggregation", "the least of several groups"));
    }
    if !secret.tests.is_empty() {
        return Err(secret.refusal("", "tests that lie beside groups"));
    }
    let mut parts = Vec::new();
    for group in &secret.folders {
        if let Some(inner) = group.all().iter().skip(1).find(|folder| folder.has_rules) {
            return Err(inner.refusal("", "a group inside another"));
        }
        let required = [required.clone(), self::required(data, group, &parts)?].concat();
        parts.push(part(group, "pass-fail", None, required)?);
    }
    builder.add_parts(&parts)
}

/// The part for `folder`. `aggregation` and `most` are the defaults for rules that it does not
/// state.
fn part<'a>(
    folder: &'a Folder<'a>,
    aggregation: &str,
    most: Option<f64>,
    required: Vec<&'a Pair<'a>>,
) -> Result<Part<'a>> {
    let rules = &folder.rules;
    let most = match rules.max_score.has("unbounded") {
        true => None,
        false => folder.points("max_score", &rules.max_score)?.or(most),
    };
    let most = most.ok_or_else(|| folder.refusal("max_score", "a group with no `max_score`"))?;
    let tests = folder.all_tests();
    let stated = rules.score_aggregation.to_vec();
    let worth = match stated.first().map_or(aggregation, String::as_str) {
        "pass-fail" | "min" => Worth::Together(most),
        "sum" => Worth::Each(most / tests.len() as f64),
        other => return Err(folder.refusal("score_aggregation", &format!("scoring by `{other}`"))),
    };
    Ok(Part {
        folder,
        tests,
        required,
        worth,
    })
}

/// The tests of the groups that a folder requires, and what those among `earlier` require in turn.
fn required<'a>(
    data: &'a Folder<'a>,
    folder: &Folder,
    earlier: &[Part<'a>],
) -> Result<Vec<&'a Pair<'a>>> {
    let mut tests = Vec::new();
    for name in folder.rules.require_pass.to_vec() {
        let is_named = |group: &Folder| group.name == name || group.own_name() == name;
        if let Some(part) = earlier.iter().find(|part| is_named(part.folder)) {
            tests.extend(part.tests.iter().chain(&part.required));
        } else if name == "sample" {
            tests.extend(data.child("sample").into_iter().flat_map(Folder::all_tests));
        } else {
            let problem = format!("there is no earlier group {name}");
            return Err(folder.text.error_at_key("require_pass", problem));
        }
    }
    // Without this, groups that each require all before them would double in size.
    tests.sort_by_key(|pair| &pair.name);
    tests.dedup_by_key(|pair| &pair.name);
    Ok(tests)
}
