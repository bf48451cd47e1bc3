//! What `problem.yaml` and DOMjudge's files say of the whole task.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::words::Words;
use crate::disk::listing::Listing;
use crate::error::{Error, Result, cannot_judge};
use crate::package::text::{self, Text};
use crate::problem::{Problem, Settings};

const VERSIONS: [&str; 3] = ["legacy", "2023-07", "2025-09"];
/// The format's default memory limit, which its packages rely on.
const DEFAULT_MEMORY: u64 = 2 << 30;

/// What matters of `problem.yaml`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Metadata {
    problem_format_version: Words,
    pub r#type: Words,
    name: Option<Name>,
    limits: Option<Limits>,
    pub validation: Words,
    pub validator_flags: Words,
    #[serde(alias = "grading")]
    scoring: Option<Objective>,
    pub constants: Option<BTreeMap<String, IgnoredAny>>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Name {
    One(Words),
    ByLanguage(BTreeMap<String, Words>),
    /// Such as `No`, which YAML takes for a truth value.
    Other(IgnoredAny),
}

#[derive(Clone, Copy, Default, Deserialize)]
struct Limits {
    time_limit: Option<f64>,
    memory: Option<f64>,
}

#[derive(Deserialize)]
struct Objective {
    objective: Option<String>,
}

impl Metadata {
    /// The English name, if there are several.
    pub fn name(&self) -> Option<String> {
        let name = match &self.name {
            Some(Name::One(name)) => Some(name),
            Some(Name::ByLanguage(names)) => names.get("en").or(names.values().next()),
            Some(Name::Other(_)) | None => None,
        };
        name.map(|name| name.to_vec().join(" "))
            .filter(|name| !name.is_empty())
    }

    pub fn is_legacy(&self) -> bool {
        (self.problem_format_version.to_vec().iter()).all(|version| version.starts_with("legacy"))
    }
}

pub fn refuse_unsupported(
    metadata: &Metadata,
    yaml: &Text,
    ini: &Text,
    listing: &Listing,
) -> Result {
    let is_known = |version: &String| VERSIONS.iter().any(|known| version.starts_with(known));
    let version = metadata.problem_format_version.to_vec();
    if !version.iter().all(is_known) {
        let problem = "castout does not know this version of the format";
        return Err(yaml.error_at_key("problem_format_version", problem));
    }
    for (key, words) in [
        ("type", &metadata.r#type),
        ("validation", &metadata.validation),
    ] {
        for word in words.to_vec() {
            let what = match word.as_str() {
                "pass-fail" | "scoring" | "default" | "custom" | "score" => continue,
                "interactive" => "an interactive task",
                "multi-pass" => "a task that runs a program several times",
                "submit-answer" => "a task whose answers are handed in",
                _ => &format!("a task whose {key} is `{word}`"),
            };
            return Err(yaml.refusal(key, what));
        }
    }
    if (metadata.scoring.iter()).any(|scoring| scoring.objective.as_deref() == Some("min")) {
        return Err(yaml.refusal("objective", "a task where a lower score is better"));
    }
    if let Some(program) = ini.value("special_run").or(ini.value("special_compare")) {
        let what = "a task that needs a program of DOMjudge's server";
        return Err(ini.error(program, cannot_judge(what)));
    }
    for (folder, what) in [
        (
            "include/",
            "a task whose programs are compiled with its files",
        ),
        ("static_validator/", "a task that checks a program's source"),
    ] {
        if let Some(file) = listing.under(folder).next() {
            return Err(Error::unsupported(&file.path, what));
        }
    }
    Ok(())
}

pub fn read_limits(
    problem: &mut Problem,
    metadata: &Metadata,
    yaml: &Text,
    ini: &Text,
    listing: &Listing,
    given: &Settings,
) -> Result {
    let limits = metadata.limits.unwrap_or_default();
    let not_positive = |key| yaml.error_at_key(key, format!("`{key}` must be a positive number"));
    problem.memory = match limits.memory {
        Some(memory) => text::memory_limit(memory).ok_or_else(|| not_positive("memory"))?,
        None => DEFAULT_MEMORY,
    };
    let file = listing.root.join(".timelimit");
    if let Some(seconds) = limits.time_limit {
        problem.time = text::time_limit(seconds).ok_or_else(|| not_positive("time_limit"))?;
    } else if file.exists() {
        let text = Text::read(&file)?;
        problem.time = text.seconds(text.text.trim())?;
    } else if let Some(seconds) = ini.value("timelimit") {
        problem.time = ini.seconds(seconds)?;
    } else if given.time.is_none() {
        problem.notes.push(format!(
            "the package states no time limit, so it is {} s: set another with `--time-limit`",
            problem.time.as_secs_f64()
        ));
    }
    Ok(())
}
