//! A package gives the scores that its task gives.

use super::{FORMATS, desk_with_tests, export, run, scores, unpack};
use crate::desk::Desk;

/// Programs that fail one test each, and one that is right.
const PROGRAMS: &str = "not1 not2 not3 right";

fn desk() -> Desk {
    let desk = desk_with_tests();
    for number in 1..=3 {
        desk.script(&format!("not{number}"), &format!("sed s/^{number}$/0/"));
    }
    desk.script("right", "cat");
    desk
}

#[track_caller]
fn assert_kept(desk: &Desk, task: &str, expected: [f64; 4]) {
    assert_eq!(scores(desk, &format!("{task} {PROGRAMS}")), expected);
    for format in FORMATS {
        export(desk, &format!("{task} --format {format}"));
        assert_eq!(
            scores(desk, &format!("out.zip {PROGRAMS}")),
            expected,
            "{format}"
        );
    }
}

#[test]
fn tests_that_share_the_points_still_add_up() {
    let desk = desk();
    assert_kept(&desk, "task", [66.67, 66.67, 66.67, 100.0]);
    export(&desk, "task --format kilonova");
    let files = unpack(&desk, "out");
    assert_eq!(files["tests.txt"], "1 33.3333\n2 33.3334\n3 33.3333\n");
    assert!(files["grader.properties"].contains("score_precision=4\n"));
}

#[test]
fn a_test_counts_in_every_subtask_that_it_fits() {
    let desk = desk();
    let task = "n\nwhere\n1 <= n <= 9\nsubtask 10: n = 1\nsubtask 30: n <= 2\nsubtask 60: n >= 2\n";
    desk.write("task/a.task", task);
    desk.write("task/example.in", "9\n");
    desk.write("task/example.out", "9\n");
    assert_kept(&desk, "task", [60.0, 10.0, 40.0, 100.0]);
    let files = unpack(&desk, "out");
    assert_eq!(files["data/sample/04-example.in"], "9\n");
    assert!(files["data/secret/subtask2/testdata.yaml"].contains("--subtask 2\n"));

    export(&desk, "task --format icpc --pass-fail");
    let files = unpack(&desk, "out");
    assert!(files["problem.yaml"].contains("type: pass-fail\n"));
    let data = files.keys().filter_map(|path| path.strip_prefix("data/"));
    let inputs: Vec<_> = data.filter(|path| !path.ends_with(".ans")).collect();
    assert_eq!(
        inputs,
        [
            "sample/04-example.in",
            "secret/01.in",
            "secret/02.in",
            "secret/03.in"
        ]
    );
}

#[test]
fn prerequisites_and_summed_groups_carry_over() {
    let desk = desk();
    desk.write(
        "old/problem.yaml",
        "problem_format_version: 2025-09\ntype: scoring\n",
    );
    for (test, number) in [("a/1", 1), ("b/2", 2), ("b/3", 3)] {
        for extension in ["in", "ans"] {
            desk.write(
                &format!("old/data/secret/{test}.{extension}"),
                format!("{number}\n"),
            );
        }
    }
    desk.write("old/data/secret/a/test_group.yaml", "max_score: 20\n");
    let rules = "max_score: 80\nscore_aggregation: sum\nrequire_pass: secret/a\n";
    desk.write("old/data/secret/b/test_group.yaml", rules);
    assert_kept(&desk, "old", [0.0, 60.0, 60.0, 100.0]);
}

#[test]
fn what_only_kilonova_has_is_noted_for_the_other() {
    let desk = desk();
    let properties = "default_score=10\ngroups=1-3\nweights=90\nconsole_input=false\ntest_name=a b\n\
                      time=0.25\nmemory=1.5\n";
    desk.write("task/grader.properties", properties);
    export(&desk, "task --format kilonova");
    let written = &unpack(&desk, "out")["grader.properties"];
    for line in properties.replace("1-3", "1;2;3").lines() {
        assert!(written.lines().any(|other| other == line), "{line}");
    }
    let notes = export(&desk, "task --format icpc");
    for note in [
        "every score is 10 lower",
        "only standard input",
        "limit is 2 MiB",
        "takes any text",
    ] {
        assert!(notes.contains(note), "{notes}");
    }
    run(
        &desk,
        "export task --format kilonova --files in.txt - -o out.zip",
    )
    .assert_refused("cannot give a program the files `in.txt` and `-`");
    run(&desk, "export out.zip --format icpc -o out.zip").assert_refused("is the input");
}

#[test]
fn every_way_to_compare_carries_over() {
    let desk = Desk::new();
    desk.write("task/1.in", "\n");
    desk.write("task/1.out", "Yes 100\n0.5\n");
    let outputs = [
        r"Yes 100\r\n0.5\r\n",
        r"Yes  100 \n\n0.5",
        r"Yes\n100 0.5\n",
        r" Yes 100\n0.5\n",
        r"yes 100\n0.5\n",
        r"Yes 101\n0.51\n",
        r"Yes 102\n0.5\n",
        r"Yes 0x64\n0.5\n",
        r"Yes 100\n0.5\n0\n",
        r"Yes 100\n",
    ];
    for (index, output) in outputs.iter().enumerate() {
        desk.script(&format!("class/{index}"), &format!("printf '{output}'"));
    }
    for (flags, passing) in [
        ("--compare tokens", &[0, 1, 2, 3][..]),
        ("--compare lines", &[0, 1]),
        ("--compare exact --ignore-case", &[0, 4]),
        ("--compare lines --tolerance 0.01", &[0, 1, 5]),
        ("--tolerance 0.01", &[0, 1, 2, 3, 5]),
    ] {
        let points = |index| if passing.contains(&index) { 100.0 } else { 0.0 };
        let expected: Vec<_> = (0..outputs.len()).map(points).collect();
        assert_eq!(
            scores(&desk, &format!("task class {flags}")),
            expected,
            "{flags}"
        );
        for format in FORMATS {
            export(&desk, &format!("task --format {format} {flags}"));
            assert_eq!(scores(&desk, "out.zip class"), expected, "{format} {flags}");
        }
    }
}
