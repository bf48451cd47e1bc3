//! `stress` on a task file with tests beside it.

use std::process::Command;

use serde_json::json;

use super::failure;
use super::own_tasks::{desk, found, greatest};
use crate::run::{Run, objects};

#[test]
fn a_failure_on_a_stored_test_replays_without_a_reference() {
    let desk = desk("best++");
    desk.write("1.in", "2 \r\n1 5");
    desk.write("1.out", "5\n");
    let mut stress = desk.stress("t.task a.c --json --where n=2;a[1]=1;a[2]=5");
    let report = failure(stress.run());
    assert_eq!(report["shrinking"], "no_answer");
    let command = format!("{} --json", report["replay"].as_str().unwrap());
    let again = failure(desk.enter(Command::new("sh")).args(["-c", &command]).run());
    assert_eq!(again["detail"], report["detail"]);
}

#[test]
fn a_test_too_large_for_the_reference_is_shrunk_once_its_answer_is_stored() {
    let desk = desk("if (n > 16 || n == 3) best++");
    desk.write("slow.c", greatest("while (n > 20) {}"));
    desk.write("big.in", format!("300\n{}\n", "7 ".repeat(300)));
    let arguments = "t.task a.c --reference slow.c --from big.in";
    let words = desk.stress(arguments).run().answer();
    assert!(
        words.contains("the reference goes over its limits"),
        "{words}"
    );
    assert_eq!(
        objects(&desk.stress(arguments).arg("--json").run().answer()),
        [json!({"verdict": "accepted", "tried": null, "expected": null})]
    );
    desk.write("big.out", "7\n");
    let report = failure(desk.stress(arguments).arg("--json").run());
    assert_eq!(
        [&report["input"], &report["shrinking"]],
        ["3\n0 0 0\n", "minimal"]
    );
    // Nothing is known of an input with two values now, so the result is not called minimal.
    desk.write("slow.c", greatest("while (n < 3) {}"));
    desk.write("three.txt", "3\n0 0 0\n");
    let report = failure(
        desk.stress("t.task a.c --reference slow.c --from three.txt --json")
            .run(),
    );
    assert_eq!(report["shrinking"], "no_answer");
}

#[test]
fn a_test_that_does_not_fit_blames_neither_the_program_nor_the_reference() {
    let desk = desk("");
    desk.write("other.in", "1\n100\n");
    desk.write("other.out", "0\n");
    for flags in ["", "--reference right.c"] {
        desk.write("t.task", "n\na[1..n]\nwhere\nn = 1; 0 <= a <= 1");
        let outcome = desk.stress(&format!("t.task a.c {flags}")).run();
        assert_eq!(outcome.status, Some(0), "{outcome:?}");
        let note = "the test other does not fit the task file, so it is left out: line 2";
        assert!(outcome.stderr.contains(note), "{outcome:?}");
    }
}

#[test]
fn a_reference_need_not_be_right_outside_where() {
    let desk = desk("best++");
    desk.write("small.c", greatest("if (n > 2) best = 0"));
    desk.write("1.in", "3\n1 2 3\n");
    desk.write("1.out", "3\n");
    assert_eq!(
        found(&desk, "--reference small.c --where n<3")["input"],
        "1\n0\n"
    );
}

#[test]
fn out_never_replaces_a_stored_test() {
    let desk = desk("abort()");
    desk.write("1.in", "1\n5\n");
    desk.write("1.out", "5\n");
    for out in ["1.in", "./1.out"] {
        let mut stress = desk.stress(&format!("t.task a.c --out {out}"));
        stress.run().assert_refused("is part of a stored test");
    }
}
