//! Checkers of the four kinds.

use std::fs;

use super::{Desk, assert_has, assert_verdict};
use crate::run::Run;

const KINDS: [&str; 4] = ["testlib", "cms", "kilonova-legacy", "kattis"];

/// A checker of each kind, which gives half the points for 12 where -2 is right.
fn desk() -> Desk {
    let desk = Desk::with_sums();
    let bodies = [
        (
            "$2",
            "$3",
            "exit 0",
            "echo points 0.5 no sign >&2; exit 7",
            "echo wrong answer far >&2; exit 1",
        ),
        (
            "$3",
            "$2",
            "echo 1",
            "echo 0.5; echo no sign >&2",
            "echo 0; echo far >&2",
        ),
        ("$1", "$2", "echo 100 ok", "echo 50 no sign", "echo 0 far"),
        (
            "-",
            "$2",
            "exit 42",
            "echo 0.5 > $3/score.txt; echo no sign > $3/judgemessage.txt; exit 42",
            "echo far > $3/judgemessage.txt; exit 43",
        ),
    ];
    for (kind, (output, answer, right, half, wrong)) in KINDS.into_iter().zip(bodies) {
        let cases = format!("\"$(cat {answer})\") {right};; 12) {half};; *) {wrong};;");
        desk.script(kind, &format!("case $(cat {output}) in {cases} esac"));
    }
    desk.script("far", "echo 99");
    desk
}

#[test]
fn each_kind_accepts_rejects_and_gives_part_of_the_points() {
    let desk = desk();
    for kind in KINDS {
        let grades = desk.grades(&format!("sum right wrong far --checker {kind} {kind}"));
        let scores: Vec<_> = grades
            .iter()
            .map(|grade| grade["score"].as_f64().unwrap())
            .collect();
        assert_eq!(scores, [100.0, 83.33, 0.0], "{kind}");
        assert_verdict(&grades[1], "partially_accepted", "10: 50%: no sign");
        assert_verdict(&grades[2], "wrong_answer", "1: far");
    }
}

#[test]
fn a_checker_of_another_kind_is_found_out() {
    let desk = desk();
    for real in KINDS {
        for said in KINDS.into_iter().filter(|&said| said != real) {
            let mut command = desk.grade(&format!("sum far --checker {said} {real}"));
            command
                .run()
                .assert_refused(&format!("`--checker {real} FILE`"));
        }
    }
    desk.script("lax", "exit 0");
    desk.grade("sum far --checker testlib lax")
        .run()
        .assert_refused("accepts an empty output");
}

#[test]
fn a_checker_that_fails_is_not_the_programs_fault() {
    let desk = desk();
    for (failure, cause) in [
        ("kill -SEGV $$", "SIGSEGV"),
        ("echo 7", "not a number from 0 to 1"),
    ] {
        desk.script(
            "frail",
            &format!("grep -q 12 $3 && {{ {failure}; exit; }}; cmp -s $2 $3 && echo 1 || echo 0"),
        );
        let outcome = desk
            .grade("sum right wrong --checker cms frail --csv -")
            .run();
        assert_eq!(outcome.status, Some(2));
        assert_has(&outcome.stdout, "right,100,accepted");
        assert_has(&outcome.stdout, "wrong,,not graded");
        assert_has(&outcome.stderr, "the checker frail failed on 10");
        assert_has(&outcome.stderr, cause);
    }
    desk.write("broken.c", "int main(");
    let mut command = desk.grade("sum right --checker cms broken.c");
    command
        .run()
        .assert_refused("the checker broken.c does not compile");
}

#[test]
fn a_checker_uses_the_files_beside_it_and_leaves_none_there() {
    let desk = desk();
    let text = "#include <stdio.h>\n#include <lib.h>\n\
        int main(int n, char **v) { int a = 7, b = 8; fscanf(fopen(v[2], \"r\"), \"%d\", &a); \
        fscanf(fopen(v[3], \"r\"), \"%d\", &b); return a == b ? 0 : STATUS; }";
    desk.write("c/check.c", text);
    desk.write("c/lib.h", "#include \"../status.h\"");
    for (status, verdict) in [(1, "wrong_answer"), (2, "wrong_layout")] {
        desk.write("status.h", format!("#define STATUS {status}"));
        assert_verdict(
            &desk.grades("sum wrong --checker testlib c/check.c")[0],
            verdict,
            "",
        );
    }
    desk.write(
        "py/same.py",
        "def same(a, b): return open(a).read() == open(b).read()",
    );
    desk.write(
        "py/check.py",
        "import same, sys; print(int(same.same(*sys.argv[2:])))",
    );
    assert_eq!(
        desk.grades("sum wrong --checker cms py/check.py")[0]["score"],
        66.67
    );
    assert_eq!(fs::read_dir(desk.path("py")).unwrap().count(), 2);
}

#[test]
fn a_partial_score_from_an_icpc_validator_passes_for_later_groups() {
    let desk = desk();
    desk.write(
        "p/problem.yaml",
        "problem_format_version: 2025-09\ntype: scoring",
    );
    for (group, input, answer, rules) in [
        ("a", "1 2", "3", "max_score: 20"),
        ("b", "5 -7", "-2", "max_score: 30\nscore_aggregation: min"),
        ("c", "1 2", "3", "max_score: 50\nrequire_pass: secret/b"),
    ] {
        desk.write(&format!("p/data/secret/{group}/1.in"), input);
        desk.write(&format!("p/data/secret/{group}/1.ans"), answer);
        desk.write(&format!("p/data/secret/{group}/test_group.yaml"), rules);
    }
    desk.script("three", "echo 3");
    let grades = desk.grades("p wrong three --checker kattis kattis");
    assert_eq!([&grades[0]["score"], &grades[1]["score"]], [85, 20]);
    assert_eq!(grades[0]["subtasks"][2]["verdict"], "accepted");
    assert_eq!(grades[1]["subtasks"][2]["verdict"], "wrong_answer");
}

#[test]
fn no_points_from_testlib_fail_even_an_example() {
    let desk = desk();
    desk.write(
        "sum/problem.xml",
        r#"<problem><judging><testset><time-limit>9000</time-limit><memory-limit>99000000</memory-limit>
        <input-path-pattern>%d.in</input-path-pattern><answer-path-pattern>%d.out</answer-path-pattern>
        <tests><test points="0"/><test points="100"/></tests></testset></judging></problem>"#,
    );
    desk.script(
        "strict",
        "cmp -s $2 $3 || { echo points 0 far >&2; exit 7; }",
    );
    let grades = desk.grades("sum far --checker testlib strict");
    assert_verdict(&grades[0], "wrong_answer", "1.in: far");
}
