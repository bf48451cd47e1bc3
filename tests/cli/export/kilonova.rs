//! Kilonova's archive, held to the rules of its importer and its grader at commit 8f12269.

use std::collections::BTreeMap;
use std::path::Path;

use castout_core::Options;
use castout_tasks::{CEALALTA, COSULETE, Group, SUPREMA, Task};

use super::{Unpacked, tool};
use crate::run::Run;

const KEYS: &str = "problem_name test_name console_input time memory groups weights dependencies \
                    tags source scoring_strategy";
const LARGEST_SOURCE: usize = 30_000;

/// What the importer makes of an archive. Whatever it would reject or misread panics.
#[derive(Default)]
struct Imported<'a> {
    properties: BTreeMap<&'a str, &'a str>,
    /// The paths of the input and the answer, by id.
    tests: BTreeMap<usize, [&'a str; 2]>,
    scores: Option<Vec<(usize, u32)>>,
    attachments: BTreeMap<&'a str, &'a str>,
    /// Paths, by base name.
    submissions: BTreeMap<&'a str, &'a str>,
}

impl<'a> Imported<'a> {
    fn new(archive: &'a Unpacked) -> Self {
        let mut imported = Self::default();
        let mut pairs = BTreeMap::<_, [Option<&str>; 2]>::new();
        for (path, text) in archive.under("") {
            let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
            let is_in = |folder| folders.split('/').any(|other| other == folder);
            let (stem, extension) = name.rsplit_once('.').unwrap();
            let is_new = match extension {
                _ if is_in("attachments") => imported.attachments.insert(name, text).is_none(),
                _ if is_in("submissions") => {
                    assert!(text.len() <= LARGEST_SOURCE, "{path}");
                    imported.submissions.insert(name, path).is_none()
                }
                "txt" if path == "tests.txt" => imported.scores.replace(scores(text)).is_none(),
                "properties" if path == "grader.properties" => text.lines().all(|line| {
                    let (key, value) = line.split_once('=').unwrap();
                    assert!(KEYS.split(' ').any(|known| known == key), "{key}");
                    imported.properties.insert(key, value).is_none()
                }),
                "in" => pairs.entry(stem).or_default()[0].replace(path).is_none(),
                "ok" => pairs.entry(stem).or_default()[1].replace(path).is_none(),
                _ => panic!("{path} would be ignored or misread"),
            };
            assert!(is_new, "{path} replaces something");
        }
        for (stem, pair) in pairs {
            let id = stem.split_once('-').unwrap().0.parse().unwrap();
            let earlier = imported.tests.insert(id, pair.map(Option::unwrap));
            assert!(earlier.is_none(), "two tests have the id {id}");
        }
        imported
    }

    /// Each group's tests and weight. Nothing is trimmed, so a space fails to parse.
    fn groups(&self) -> Vec<(Vec<usize>, u32)> {
        let run = |run: &str| {
            let (first, last) = run.split_once('-').unwrap_or((run, run));
            first.parse().unwrap()..=last.parse().unwrap()
        };
        let [groups, weights] =
            ["groups", "weights"].map(|key| Vec::from_iter(self.properties[key].split(',')));
        assert_eq!(groups.len(), weights.len());
        let group = |(ids, weight): (&str, &str)| {
            (
                ids.split(';').flat_map(run).collect(),
                weight.parse().unwrap(),
            )
        };
        groups.into_iter().zip(weights).map(group).collect()
    }
}

fn scores(text: &str) -> Vec<(usize, u32)> {
    let line = |line: &str| {
        let (id, score) = line.split_once(' ').unwrap();
        (id.parse().unwrap(), score.parse().unwrap())
    };
    text.lines().map(line).collect()
}

/// Checks all that the three archives have in common.
fn check<'a>(task: &'static Task, archive: &'a Unpacked, seconds: &str) -> Imported<'a> {
    let imported = Imported::new(archive);
    let properties = &imported.properties;
    assert_eq!(properties["problem_name"], task.name);
    assert_eq!((properties["time"], properties["memory"]), (seconds, "256"));

    let tests = task.tests(0);
    assert!(imported.tests.keys().copied().eq(1..=tests.len()));
    for (test, [input, answer]) in tests.iter().zip(imported.tests.values()) {
        let values = test.input();
        assert!(archive.files[*input] == values.to_string(), "{input}");
        let solved = task.solve(&values, &Options::new()).unwrap();
        assert!(archive.files[*answer].as_bytes() == solved, "{answer}");
    }

    // Without `.att_props`, an attachment is neither private nor executable, as a statement must be.
    let statements = &imported.attachments;
    assert!(
        statements
            .keys()
            .eq(&["statement-en.md", "statement-ro.md"])
    );
    assert!(statements["statement-ro.md"].contains('ă'));
    assert!(!statements["statement-en.md"].contains('ă'));
    let file = format!("{}.in", properties["test_name"]);
    for statement in statements.values() {
        assert_eq!(
            statement.contains(&file),
            properties["console_input"] != "true"
        );
        assert!(statement.contains(task.examples[0].input));
    }

    assert_eq!(imported.submissions.len(), task.programs.len());
    for program in task.programs {
        let path = imported.submissions[program.file_name().as_str()];
        assert_eq!(archive.files[path], program.source());
        assert_eq!(path.contains("/accepted/"), program.mistake.is_none());
    }
    judge_the_models(archive, &imported);
    imported
}

/// Runs the first tests with Kilonova's compilers, channel and checker.
fn judge_the_models(archive: &Unpacked, imported: &Imported) {
    let desk = &archive.desk;
    let [input_file, output_file] =
        ["in", "out"].map(|extension| format!("{}.{extension}", imported.properties["test_name"]));
    for (model, compiler) in [
        ("model.cpp", "g++ -std=c++17 -O2 -static -DONLINE_JUDGE"),
        ("model.rs", "rustc --edition 2021 -O"),
    ] {
        let source = Path::new(imported.submissions[model]);
        tool(desk, compiler)
            .arg(source)
            .args(["-o", "model"])
            .run()
            .answer();
        for [input, answer] in imported.tests.values().take(4) {
            let (mut program, text) = (tool(desk, "./model"), &archive.files[*input]);
            if imported.properties["console_input"] == "true" {
                desk.write(&output_file, program.feed(text).answer());
            } else {
                desk.write(&input_file, text);
                desk.write(&output_file, "");
                program.run().answer();
            }
            tool(desk, "diff -qBbEa")
                .args([&output_file, *answer])
                .run()
                .answer();
        }
    }
}

fn check_groups(task: &'static Task, seconds: &str, weights: [u32; 6]) {
    let archive = Unpacked::new(task, "kilonova");
    let imported = check(task, &archive, seconds);
    assert_eq!(imported.properties["console_input"], "true");
    assert_eq!(imported.scores, None);
    // A subtask is scored on its own tests, as `grade` does.
    assert!(!imported.properties.contains_key("dependencies"));

    let groups = imported.groups();
    assert!(groups.iter().map(|group| group.1).eq(weights));
    let mut grouped: Vec<_> = groups.iter().flat_map(|group| &group.0).collect();
    grouped.sort();
    assert!(grouped.into_iter().eq(imported.tests.keys()));
    for (id, test) in (1..).zip(task.tests(0)) {
        let index = match test.group {
            Group::Subtask(index) => index,
            _ => 5,
        };
        assert!(groups[index].0.contains(&id), "{}", test.name);
    }
}

#[test]
fn cealalta_has_a_group_for_each_subtask() {
    check_groups(&CEALALTA, "1", [15, 10, 35, 30, 10, 0]);
}

#[test]
fn suprema_has_a_group_for_each_subtask() {
    check_groups(&SUPREMA, "8", [17, 21, 21, 19, 22, 0]);
}

#[test]
fn cosulete_scores_each_test_and_names_its_files() {
    let archive = Unpacked::new(&COSULETE, "kilonova");
    let imported = check(&COSULETE, &archive, "1");
    assert_eq!(imported.properties["console_input"], "false");
    assert_eq!(imported.properties["test_name"], "cosulete");
    assert!(!imported.properties.contains_key("groups"));
    let scores = (1..=26).map(|id| (id, if id == 1 { 0 } else { 4 }));
    assert_eq!(imported.scores, Some(scores.collect()));
}
