//! Kilonova's archive: plain tests, a file of properties, and attachments.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::pairs::{self, Pair};
use super::points::{self, Ids};
use super::text::{self, Text};
use super::{descriptors, layouts, plain};
use crate::disk::listing::{File, Listing, split_extension, split_folder};
use crate::error::{Error, Result, cannot_judge};
use crate::problem::{Checker, CheckerKind, Files, Group, Layout, Problem, Scoring, Settings};

const ATTACHMENTS: &str = "attachments/";

/// Every key that Kilonova reads. Any of the first `DISTINCTIVE_KEYS` shows that a `.properties`
/// file is Kilonova's.
const KEYS: [&str; 17] = [
    "groups",
    "time",
    "memory",
    "console_input",
    "test_name",
    "problem_name",
    "default_score",
    "task_type",
    "weights",
    "dependencies",
    "tags",
    "source",
    "editors",
    "merge_attachments",
    "score_precision",
    "scoring_strategy",
    "communication_processes",
];
const DISTINCTIVE_KEYS: usize = 8;

/// An attachment's `.att_props`, which is JSON and so YAML too.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Attachment {
    exec: bool,
}

pub fn is_archive(listing: &Listing) -> bool {
    let is_distinctive =
        |file: &File| file.extension() == "att_props" || checker_kind(file).is_some();
    listing.files.iter().any(is_properties) || listing.under(ATTACHMENTS).any(is_distinctive)
}

/// Whether `file` holds Kilonova's properties. It may have any name, and other programs use the
/// extension too.
fn is_properties(file: &File) -> bool {
    let keys = &KEYS[..DISTINCTIVE_KEYS];
    let has_key = |text: Text| keys.iter().any(|key| text.value(key).is_some());
    file.base() == descriptors::KILONOVA
        || file.extension() == "properties" && Text::read(&file.path).is_ok_and(has_key)
}

pub fn read(problem: &mut Problem, listing: &Listing, given: &Settings) -> Result {
    let files = plain::candidates(listing);
    let mut found = files.iter().filter(|file| is_properties(file));
    let properties = match (found.next(), found.next()) {
        (Some(first), Some(second)) => {
            let problem = format!("properties are stated both here and in {}", first.name);
            let help = "name one task's own folder";
            return Err(Error::in_file(&second.path, problem).with_help(help));
        }
        (Some(file), None) => Text::read(&file.path)?,
        (None, _) => Text::default(),
    };
    read_properties(problem, &properties)?;
    read_attachments(problem, listing)?;
    problem.comparison.layout = Layout::Lines;
    let pairs = pairs::pair_all(layouts::halves(&files))?;
    plain::add_tests(problem, &pairs)?;
    let all: Vec<_> = listing.files.iter().collect();
    plain::note_checker(problem, &all, given);
    match properties.value("groups") {
        _ if pairs.is_empty() => Ok(()),
        Some(groups) => read_groups(problem, &properties, groups, &ids(&pairs)),
        None => points::assign(problem, &files, &ids(&pairs)),
    }
}

fn read_properties(problem: &mut Problem, text: &Text) -> Result {
    if let Some(line) = text.lines().find(|line| !line.contains('=')) {
        return Err(text.unexpected(line, "a line such as `time=0.5`"));
    }
    for (key, _) in text.lines().filter_map(|line| line.split_once('=')) {
        let key = key.trim();
        if !KEYS.iter().any(|known| known.eq_ignore_ascii_case(key)) {
            let path = text.path.display();
            let note = format!("`{key}` in {path} is no key of Kilonova's, and is not read");
            problem.notes.push(note);
        }
    }
    let kind = text.value("task_type");
    if let Some(kind) = kind.filter(|kind| !kind.eq_ignore_ascii_case("batch")) {
        return Err(text.error(kind, cannot_judge(&format!("a task of the type `{kind}`"))));
    }
    if let Some(name) = text.value("problem_name") {
        problem.name = name.to_owned();
    }
    if let Some(time) = text.value("time") {
        problem.time = text.seconds(time)?;
    }
    if let Some(memory) = text.value("memory") {
        problem.memory = (text::number(memory).and_then(text::memory_limit))
            .ok_or_else(|| text.unexpected(memory, "a memory limit in megabytes"))?;
    }
    if let Some(points) = text.value("default_score") {
        problem.free_points = text.number(points)?;
    }
    problem.files = match text.value("console_input") {
        None => None,
        Some(value) if value.eq_ignore_ascii_case("true") => Some(Files::default()),
        Some(value) if value.eq_ignore_ascii_case("false") => {
            let stated = text.value("test_name");
            let name = stated.map_or(problem.name.to_lowercase().replace(' ', "-"), str::to_owned);
            let files = Files::new(&format!("{name}.in"), &format!("{name}.out"));
            let problem = "`test_name` must be a file's name without a folder";
            Some(files.map_err(|_| text.error(stated.unwrap_or(value), problem))?)
        }
        Some(value) => return Err(text.unexpected(value, "`true` or `false`")),
    };
    Ok(())
}

fn checker_kind(file: &File) -> Option<CheckerKind> {
    match file.stem() {
        "checker" if file.is_source() => Some(CheckerKind::Cms),
        "checker_legacy" if file.is_source() => Some(CheckerKind::KilonovaLegacy),
        _ => None,
    }
}

fn read_attachments(problem: &mut Problem, listing: &Listing) -> Result {
    let flag = listing.root.join(ATTACHMENTS).join(".output_only");
    if flag.exists() {
        let what = "a task whose answers are handed in";
        return Err(Error::unsupported(&flag, what));
    }
    for file in listing.under(ATTACHMENTS) {
        let is_header = matches!(file.extension(), "h" | "hpp") && file.stem() != "testlib";
        if !(file.is_source() || is_header) || file.stem().starts_with('_') {
            continue;
        }
        // An archive that was packed by hand has no `.att_props`, so the file's name decides.
        let is_run = match listing.get(&format!("{}.att_props", file.lower)) {
            Some(props) => Text::read(&props.path)?.yaml::<Attachment>()?.exec,
            None => checker_kind(file).is_some() || matches!(file.stem(), "grader" | "manager"),
        };
        // An empty source only restricts the languages.
        if !is_run || file.path.metadata().is_ok_and(|it| it.len() == 0) {
            continue;
        }
        let Some(kind) = checker_kind(file) else {
            let what = "a task whose programs are compiled with a grader";
            return Err(Error::unsupported(&file.path, what));
        };
        let path = file.path.clone();
        if let Some(first) = problem.checker.replace(Checker { kind, path }) {
            let problem = format!("there are two checkers: this, and {}", first.path.display());
            return Err(Error::in_file(&file.path, problem).with_help("remove one of them"));
        }
    }
    Ok(())
}

/// Kilonova numbers tests by their names, or from 0 in the order of bytes if a name has no number.
fn ids(pairs: &[Pair]) -> Ids {
    let number = |pair: &Pair| {
        let name = split_folder(&pair.name).1;
        let first = name.split_once('-').map(|(first, _)| first);
        let infoarena = split_extension(name).0.strip_prefix("grader_test");
        let mut forms = [first, infoarena, name.rsplit(['-', '.', '_']).next()].into_iter();
        forms.find_map(|form| form?.parse().ok())
    };
    if pairs.iter().all(|pair| number(pair).is_some()) {
        return Ids::new(pairs.iter().map(number));
    }
    let names = pairs.iter().map(|pair| split_folder(&pair.name).1);
    let mut sorted: Vec<_> = names.clone().collect();
    sorted.sort_unstable();
    Ids::new(names.map(|name| Some(sorted.partition_point(|&other| other < name) as u64)))
}

fn read_groups(problem: &mut Problem, text: &Text, groups: &str, ids: &Ids) -> Result {
    let find = |id| ids.find(id, &problem.tests);
    let members = groups.split(',').map(|list| read_list(text, list, find));
    let members = members.collect::<Result<Vec<_>>>()?;
    let count = members.len();
    let one_for_each = |key: &str| {
        let value = text.value(key);
        let items: Vec<_> = value.iter().flat_map(|value| value.split(',')).collect();
        match items.len() {
            0 if key == "dependencies" => Ok(vec![&groups[..0]; count]),
            length if length == count => Ok(items),
            length => Err(text.error(
                value.unwrap_or(groups),
                format!("there are {count} groups, and `{key}` has {length} values"),
            )),
        }
    };
    let (weights, dependencies) = (one_for_each("weights")?, one_for_each("dependencies")?);
    for ((own, weight), dependencies) in members.iter().zip(weights).zip(dependencies) {
        let dependencies = read_list(text, dependencies, |number| match number as usize {
            number if (1..=count).contains(&number) => Ok(number - 1),
            _ => Err(format!("there is no group {number}")),
        })?;
        let mut tests = own.clone();
        tests.extend(dependencies.iter().flat_map(|&group| &members[group]));
        if tests.is_empty() {
            let problem = format!("group {} has no tests", problem.groups.len() + 1);
            return Err(text.error(groups, problem));
        }
        let scoring = Scoring::Weakest(text.number(weight)?);
        (problem.groups).push(Group::new(Vec::from_iter(tests), scoring));
    }
    match (0..problem.tests.len()).find(|&test| problem.groups_of(test).next().is_none()) {
        Some(test) => {
            let name = &problem.tests[test].name;
            Err(text.error(groups, format!("test {name} is in no group")))
        }
        None => Ok(()),
    }
}

/// The indices that `find` gives for the numbers of a list such as `1-3;7`.
fn read_list(
    text: &Text,
    list: &str,
    find: impl Fn(u64) -> Result<usize, String>,
) -> Result<BTreeSet<usize>> {
    let mut indices = BTreeSet::new();
    for item in list.split(';').map(str::trim).filter(|it| !it.is_empty()) {
        let (first, last) = item.split_once('-').unwrap_or((item, item));
        let numbers = match (first.trim().parse(), last.trim().parse()) {
            (Ok(first), Ok(last)) if first <= last => first..=last,
            _ => return Err(text.unexpected(item, "a number, or a range such as `4-6`")),
        };
        for number in numbers {
            indices.insert(find(number).map_err(|problem| text.error(item, problem))?);
        }
    }
    Ok(indices)
}
