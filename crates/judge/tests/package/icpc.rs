use castout_judge::problem::{CheckerKind, CheckerPoints, Comparison, Layout};

use super::*;

/// `rules` are each a folder below `data/` and its `testdata.yaml`.
fn package(metadata: &str, rules: &[(&str, &str)]) -> Folder {
    let tests = ["sample/1", "secret/a/1", "secret/a/2", "secret/b/3"];
    let tests = tests.map(|test| format!("data/{test}.in data/{test}.ans "));
    let folder = Folder::of(&tests.concat()).with("problem.yaml", metadata);
    (rules.iter()).fold(folder, |folder, (name, text)| {
        folder.with(&format!("data/{name}/testdata.yaml"), text)
    })
}

const SCORING: &str = "type: scoring";
const ADDING: (&str, &str) = (".", "on_reject: continue\ngrader_flags: ignore_sample");

#[test]
fn in_a_pass_fail_package_all_tests_share_the_points() {
    let folder = package("# Nothing is said.\n", &[]);
    let problem = folder.load("");
    assert_eq!(names(&problem), "sample/1 a/1 a/2 b/3");
    assert_eq!(points(&problem), "25 25 25 25");
    assert!(problem.comparison.ignores_case && problem.groups.is_empty());
    assert!(problem.notes[0].contains("no time limit"));
    let folder = folder.with("domjudge-problem.ini", "name = 'Sum'\ntimelimit='3'");
    let problem = folder.load("");
    assert_eq!(
        (&*problem.name, problem.time.as_secs(), problem.notes.len()),
        ("Sum", 3, 0)
    );
    assert_eq!(
        folder
            .with(".timelimit", "0.5\r\n")
            .load("")
            .time
            .as_millis(),
        500
    );
}

#[test]
fn flags_of_the_default_validator_make_a_comparison() {
    let metadata =
        "name: 2048\nvalidator_flags: case_sensitive space_change_sensitive\nlimits:\n  memory: 64";
    let problem = package(
        metadata,
        &[(".", "output_validator_flags: float_absolute_tolerance 1e-6")],
    )
    .load("");
    let expected = Comparison {
        layout: Layout::Exact,
        absolute_error: Some(1e-6),
        ..Comparison::default()
    };
    assert_eq!((problem.comparison, problem.memory), (expected, 64 << 20));
    assert_eq!(problem.name, "2048");
}

#[test]
fn groups_inherit_their_rules() {
    for (rules, expected_groups, expected_points) in [
        (
            &[
                ADDING,
                ("secret", "accept_score: 40"),
                ("secret/a", "grader_flags: min"),
            ][..],
            &["a 40 [1, 2]", "b 40 [3]"][..],
            "- - - -",
        ),
        (
            &[ADDING, ("secret", "accept_score: '30'\ngrader_flags: avg")],
            &["a sum [1, 2]", "b 15 [3]"],
            "- 7.5 7.5 -",
        ),
        (
            &[ADDING, ("secret", "accept_score: 100\ngrader_flags: min")],
            &["secret 100 [1, 2, 3]"],
            "- - - -",
        ),
        (
            &[("secret/a", "grader_flags: min")],
            &["a 1 [1, 2] after [0]", "b 1 [3] after [0, 1, 2]"],
            "- - - -",
        ),
    ] {
        let problem = package(SCORING, rules).load("");
        assert_eq!(groups(&problem), expected_groups);
        assert_eq!(points(&problem), expected_points);
    }
}

#[test]
fn groups_named_after_their_one_test_are_only_points() {
    let folder =
        Folder::of("data/secret/x/x.in data/secret/x/x.ans data/secret/y/y.in data/secret/y/y.ans")
            .with("problem.yaml", SCORING)
            .with(
                "data/testdata.yaml",
                "on_reject: continue\naccept_score: 30",
            )
            .with("data/secret/y/testdata.yaml", "accept_score: 70");
    let problem = folder.load("");
    assert_eq!((&*points(&problem), problem.groups.len()), ("30 70", 0));
}

#[cfg(unix)]
#[test]
fn a_linked_test_is_one_test_in_two_groups() {
    let folder = package(
        SCORING,
        &[
            ADDING,
            ("secret/a", "grader_flags: min"),
            ("secret/b", "grader_flags: min"),
        ],
    );
    for name in ["2.in", "2.ans"] {
        let link = folder.path(&format!("data/secret/b/{name}"));
        std::os::unix::fs::symlink(format!("../a/{name}"), link).unwrap();
    }
    assert_eq!(groups(&folder.load("")), ["a 1 [1, 2]", "b 1 [2, 3]"]);
}

#[test]
fn a_custom_validator_is_a_checker_that_may_score() {
    let metadata = "type: scoring\nvalidation: custom score\nvalidator_flags: strict 2";
    let rules = [
        ADDING,
        ("secret/a", "grader_flags: min\nrange: 0 45"),
        ("secret/b", "range: 0 55"),
    ];
    let folder = package(metadata, &rules)
        .with("output_validators/v/v.cc", "")
        .with("output_validators/v/v.h", "");
    let problem = folder.load("");
    assert_eq!(groups(&problem), ["a 45 [1, 2]", "b 55 [3]"]);
    assert_eq!(problem.checker_arguments, ["strict", "2"]);
    assert_eq!(problem.checker_points, CheckerPoints::Points);
    let checker = problem.checker.unwrap();
    assert_eq!(
        (checker.kind, checker.path),
        (CheckerKind::Kattis, folder.path("output_validators/v/v.cc"))
    );
    let error = folder.with("output_validators/v/w.cc", "").error("");
    assert!(error.ends_with("output validator has several sources"));
}

#[test]
fn the_newer_format_scores_by_its_own_rules() {
    let metadata = "problem_format_version: 2025-09\ntype: [scoring]\nname:\n  de: Summe\n  en: Sum\nlimits:\n  time_limit: 2";
    let folder = package(metadata, &[])
        .with(
            "data/test_group.yaml",
            "output_validator_args: [float_tolerance, 1e-4]",
        )
        .with(
            "data/secret/a/test_group.yaml",
            "max_score: 30\nrequire_pass: sample",
        )
        .with(
            "data/secret/b/test_group.yaml",
            "max_score: 70\nscore_aggregation: sum\nrequire_pass: [secret/a]",
        );
    let problem = folder.load("");
    assert_eq!(
        groups(&problem),
        ["a 30 [1, 2] after [0]", "b sum [3] after [0, 1, 2]"]
    );
    assert_eq!((&*problem.name, problem.time.as_secs()), ("Sum", 2));
    assert_eq!(problem.comparison.relative_error, Some(1e-4));
    assert_eq!(points(&problem), "- - - 70");
}

#[test]
fn what_cannot_be_judged_is_refused() {
    for (metadata, error) in [
        (
            "\nvalidation: custom interactive",
            "2: castout cannot judge an interactive task",
        ),
        (
            "type: [scoring, multi-pass]",
            "1: castout cannot judge a task that runs",
        ),
        (
            "type: submit-answer",
            "1: castout cannot judge a task whose answers",
        ),
        (
            "scoring:\n  objective: min",
            "2: castout cannot judge a task where a lower",
        ),
        (
            "validation: custom",
            "1: the package lacks its output validator",
        ),
        (
            "validator_flags: float_tolerance",
            "1: `float_tolerance` needs a number",
        ),
        ("limits:\n  memory: much", "2: "),
        ("name: a\nlimits: [", "2: "),
    ] {
        let found = package(metadata, &[]).error("");
        assert!(
            found.starts_with(&format!("problem.yaml:{error}")),
            "{found}"
        );
    }
    for rule in [
        "grading: custom",
        "grader_flags: max",
        "reject_score: 2",
        "on_reject: break",
        "output_validator_flags: case_sensitive",
    ] {
        let found = package(SCORING, &[ADDING, ("secret/a", rule)]).error("");
        assert!(
            found.starts_with("data/secret/a/testdata.yaml:1: castout cannot judge"),
            "{found}"
        );
    }
    let error = package("", &[]).with("include/cpp/main.cpp", "").error("");
    assert!(error.starts_with("include/cpp/main.cpp: castout cannot judge"));
    let error = package("", &[]).with("data/secret/4.in", "").error("");
    assert_eq!(error, "data/secret/4.in: this input has no answer");
}

#[test]
fn a_name_that_is_no_text_refuses_nothing() {
    assert_eq!(package("name: No", &[]).load("").tests.len(), 4);
}
