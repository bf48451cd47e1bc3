//! The ICPC problem package, in its `legacy` version and the later ones.

mod data;
mod legacy;
mod modern;
mod scores;
mod validator;

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::archive::Archives;
use super::listing::Listing;
use super::text::{self, Text};
use super::{cannot_judge, error_in, pairs, points};
use crate::Result;
use crate::problem::{CheckerPoints, Files, Problem, Settings};
use data::Folder;
use scores::Builder;

pub const DESCRIPTORS: [&str; 2] = ["problem.yaml", "domjudge-problem.ini"];

/// The format's usual limit, which its packages count on.
const DEFAULT_MEMORY: u64 = 2 << 30;

/// What matters of `problem.yaml`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Metadata {
    problem_format_version: Words,
    r#type: Words,
    name: Option<Name>,
    limits: Option<Limits>,
    validation: Words,
    validator_flags: Words,
    #[serde(alias = "grading")]
    scoring: Option<Objective>,
    constants: Option<BTreeMap<String, IgnoredAny>>,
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

/// A value that is written as words with blanks between, or as a list of them.
#[derive(Clone, Default, Deserialize)]
#[serde(untagged, expecting = "expected words, or a list of them")]
enum Words {
    #[default]
    Absent,
    Text(String),
    Number(f64),
    List(Vec<Words>),
}

impl Words {
    fn to_vec(&self) -> Vec<String> {
        match self {
            Self::Absent => Vec::new(),
            Self::Text(text) => text.split_whitespace().map(str::to_owned).collect(),
            Self::Number(number) => vec![number.to_string()],
            Self::List(items) => (items.iter())
                .map(|item| match item {
                    Self::Text(text) => text.clone(),
                    other => other.to_vec().join(" "),
                })
                .collect(),
        }
    }

    fn has(&self, word: &str) -> bool {
        self.to_vec().iter().any(|other| other == word)
    }

    fn is_given(&self) -> bool {
        !matches!(self, Self::Absent)
    }
}

pub fn is_package(listing: &Listing) -> bool {
    DESCRIPTORS.iter().any(|name| listing.get(name).is_some())
}

pub fn read(
    problem: &mut Problem,
    listing: &Listing,
    given: &Settings,
    archives: &Archives,
) -> Result {
    let [yaml, ini] = DESCRIPTORS.map(|name| match listing.get(name) {
        Some(file) => Text::read(&file.path),
        None => Ok(Text::default()),
    });
    let (yaml, ini) = (yaml?, ini?);
    let metadata: Metadata = yaml.yaml()?;
    refuse_unfit(&metadata, &yaml, &ini, listing)?;
    read_limits(problem, &metadata, &yaml, &ini, listing, given)?;
    problem.files = Some(Files::default());
    let name = match &metadata.name {
        Some(Name::One(name)) => Some(name),
        Some(Name::ByLanguage(names)) => names.get("en").or(names.values().next()),
        Some(Name::Other(_)) | None => None,
    };
    let name = name
        .map(|name| name.to_vec().join(" "))
        .filter(|name| !name.is_empty());
    if let Some(name) = name.or(ini.value("name").map(str::to_owned)) {
        problem.name = name;
    }

    let data = Folder::read(listing)?;
    validator::read(problem, &metadata, &yaml, &data, listing)?;
    let is_scoring = metadata.r#type.has("scoring");
    // Drafts of the later versions still scored as the legacy one does.
    let is_modern =
        !metadata.is_legacy() && !data.all().iter().any(|folder| folder.rules.are_legacy());
    let checker_scores =
        problem.checker.is_some() && is_scoring && (is_modern || metadata.validation.has("score"));
    if checker_scores && !validator::gives_shares(&data) {
        problem.checker_points = CheckerPoints::Points;
    }
    let mut builder = Builder::new(problem, archives, checker_scores);
    builder.add_examples(data.child("sample"))?;
    match data.child("secret") {
        Some(secret) if is_scoring && is_modern => modern::score(&mut builder, &data, secret)?,
        Some(secret) if is_scoring => legacy::score(&mut builder, &data, secret)?,
        secret => {
            builder.add_examples(secret)?;
            points::share(&mut problem.tests);
        }
    }
    if data.child("secret").is_none() {
        problem
            .notes
            .push("the package has no tests in data/secret, so only its samples are run".into());
    }
    pairs::shorten_names(&mut problem.tests);
    Ok(())
}

impl Metadata {
    fn is_legacy(&self) -> bool {
        (self.problem_format_version.to_vec().iter()).all(|version| version.starts_with("legacy"))
    }
}

fn refuse_unfit(metadata: &Metadata, yaml: &Text, ini: &Text, listing: &Listing) -> Result {
    let is_known = |version: &String| {
        ["legacy", "2023-07", "2025-09"]
            .iter()
            .any(|known| version.starts_with(known))
    };
    if !metadata
        .problem_format_version
        .to_vec()
        .iter()
        .all(is_known)
    {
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
            return Err(yaml.error_at_key(key, cannot_judge(what)));
        }
    }
    if (metadata.scoring.iter()).any(|scoring| scoring.objective.as_deref() == Some("min")) {
        return Err(yaml.error_at_key(
            "objective",
            cannot_judge("a task where a lower score is better"),
        ));
    }
    if let Some(program) = ini.value("special_run").or(ini.value("special_compare")) {
        return Err(ini.error(
            program,
            cannot_judge("a task that needs a program of DOMjudge's server"),
        ));
    }
    for (folder, what) in [
        (
            "include/",
            "a task whose programs are compiled with its files",
        ),
        ("static_validator/", "a task that checks a program's source"),
    ] {
        if let Some(file) = listing.under(folder).next() {
            return Err(error_in(&file.path, cannot_judge(what)));
        }
    }
    Ok(())
}

fn read_limits(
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
