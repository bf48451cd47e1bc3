//! `stress` on a task file.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use super::failure;
use crate::desk::{Desk, wait_until};
use crate::run::{Run, castout, objects};

const TASK: &str = "n\na[1..n]\nwhere\n1 <= n <= 300\n-99 <= a <= 99\n";

/// A C program that prints the greatest of `a`, after `twist`.
pub fn greatest(twist: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint n, a[300], best = -99;\nint main() {{ scanf(\"%d\", &n); \
         for (int i = 0; i < n; i++) {{ scanf(\"%d\", a + i); if (a[i] > best) best = a[i]; }} \
         {twist}; printf(\"%d\\n\", best); }}"
    )
}

pub fn desk(twist: &str) -> Desk {
    let desk = Desk::new();
    desk.write("t.task", TASK);
    desk.write("right.c", greatest(""));
    desk.write("a.c", greatest(twist));
    desk
}

#[track_caller]
pub fn found(desk: &Desk, flags: &str) -> Value {
    failure(desk.stress(&format!("t.task a.c --json {flags}")).run())
}

#[test]
fn a_failure_is_shrunk_and_replays_and_threads_change_nothing() {
    let desk = desk("if (n > 2 && a[0] > a[1] + 20 && a[2] < 0) best++");
    let report = found(&desk, "--reference right.c --threads 1");
    assert_eq!(
        [&report["size"], &report["shrinking"]],
        [&Value::from(4), &"minimal".into()]
    );
    assert_eq!(report["explain"], Value::Null);
    for threads in [2, 7] {
        assert_eq!(
            found(&desk, &format!("--reference right.c --threads {threads}")),
            report
        );
    }
    let command = format!("{} --json", report["replay"].as_str().unwrap());
    let again = failure(desk.enter(Command::new("sh")).args(["-c", &command]).run());
    assert_eq!(
        [&again["input"], &again["detail"]],
        [&report["input"], &report["detail"]]
    );
}

#[test]
fn without_a_reference_only_crashes_are_found_even_at_the_largest_size() {
    let desk = desk("best++; if (n == 300) abort()");
    let outcome = desk.stress("t.task a.c --json").run();
    assert!(
        outcome.stderr.contains("only crashes and limits"),
        "{outcome:?}"
    );
    let report = failure(outcome);
    assert_eq!(report["verdict"], "runtime_error");
    assert_eq!(report["input"], format!("300\n{}0\n", "0 ".repeat(299)));
    assert_eq!(report["expected"], Value::Null);
}

#[test]
fn a_slow_reference_keeps_the_search_small_and_gives_no_verdict() {
    let desk = desk("if (n > 200) abort()");
    desk.write("slow.c", greatest("while (n > 20) {}"));
    let report = found(&desk, "--reference slow.c");
    assert_eq!(
        [&report["verdict"], &report["size"]],
        [&Value::from("runtime_error"), &202.into()]
    );
    assert!(report["tried"]["unchecked"].as_u64() > Some(0));
}

#[test]
fn ctrl_c_keeps_the_smallest_failure_so_far() {
    let desk = desk("");
    desk.write("big.in", "4\n5 6 7 8\n");
    // It fails on three values or more, and is interrupted on the first try after a success.
    desk.script(
        "a",
        r#"read n; [ -e "$0.shrunk" ] && : > "$0.waits" && sleep 600
        [ $n = 3 ] && : > "$0.shrunk"; [ $n -lt 3 ]"#,
    );
    let mut stress = desk.stress("t.task a --from big.in --out x.in --time-limit 10min --json");
    let child = stress
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    wait_until(|| desk.path("a.waits").exists());
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(Signal::INT.as_raw()));
    let report = objects(str::from_utf8(&output.stdout).unwrap()).remove(0);
    assert_eq!(report["shrinking"], "interrupted");
    assert_eq!(desk.read("x.in"), "3\n5 6 7\n");
}

#[test]
fn a_wrong_channel_is_shrunk_without_a_reference() {
    let desk = desk("");
    desk.script("a", "read n");
    let report = failure(desk.stress("t.task a --files t.in t.out --json").run());
    assert_eq!(
        ["verdict", "input", "shrinking"].map(|key| &report[key]),
        ["wrong_channel", "1\n0\n", "minimal"]
    );
}

#[test]
fn a_faulty_reference_is_blamed_itself() {
    let desk = desk("");
    desk.write("frail.c", greatest("if (n > 2) abort()"));
    let message = desk
        .stress("t.task a.c --reference frail.c --shrink-time 10min")
        .run()
        .refusal();
    assert!(
        message.contains("the reference frail.c crashed") && message.contains(r"`3\n0 0 0`"),
        "{message}"
    );
    desk.write("example.in", "2\n1 5\n");
    desk.write("example.out", "6\n");
    let mut stress = desk.stress("t.task a.c --reference right.c");
    stress
        .run()
        .assert_refused("the reference fails the test example");
}

#[test]
fn where_and_a_validator_bound_both_the_search_and_the_shrinking() {
    let desk = desk("best++");
    let mut stress = desk.stress("t.task a.c --reference right.c --json --where");
    assert_eq!(
        failure(stress.arg("n >= 2; a[i] > a[i+1]; a >= 7").run())["input"],
        "2\n8 7\n"
    );
    desk.script("valid", "read n; [ $n -ge 3 ]");
    assert_eq!(
        found(&desk, "--reference right.c --validator valid")["input"],
        "3\n0 0 0\n"
    );

    let mut stress = desk.stress("t.task a.c --where");
    stress
        .arg("m < 5")
        .run()
        .assert_refused("--where:1:1: there is no value called `m`");
    let mut stress = desk.stress("t.task a.c --where");
    stress
        .arg("n % 2 = 0; n % 4 = 1")
        .run()
        .assert_refused("n % ");
}

#[test]
fn a_generator_gives_the_inputs_and_a_shape_shrinks_them() {
    let desk = desk("if (best == 42) best = 0");
    desk.script("gen", "echo 3; echo 1 $(($1 % 50)) 2");
    assert_eq!(
        found(&desk, "--reference right.c --generator gen")["input"],
        "1\n42\n"
    );

    desk.script("bad", "echo 1; echo 100");
    let mut stress = desk.stress("t.task a.c --generator bad");
    stress.run().assert_refused("the output of `bad 1`:2:1");

    desk.write("t.task", "generator: gen\nreference: right.c");
    let report = found(&desk, "");
    assert_eq!(
        [&report["input"], &report["shrinking"]],
        ["3\n1 42 2\n", "no_layout"]
    );
    desk.write("t.task", "time: 1s");
    desk.stress("t.task a.c")
        .run()
        .assert_refused("castout new");
}

#[test]
fn a_generator_that_tries_next_to_nothing_is_no_plain_success() {
    let desk = desk("");
    desk.script("same", "echo 1 5");
    let arguments = "t.task a.c --reference right.c --generator same";
    let words = desk.stress(arguments).run().answer();
    assert!(
        words.contains("1 random input") && words.contains("repeats itself"),
        "{words}"
    );
    let mut narrowed = desk.stress(&format!("{arguments} --where n=2"));
    narrowed
        .run()
        .assert_refused("no input of the generator meets --where");
}

#[test]
fn a_checker_decides_and_must_be_of_its_kind() {
    let desk = desk("best += n < 3 ? 1000 : 1");
    desk.script(
        "check",
        "read got < $3 && read right < $2 && [ $(((got - right) % 1000)) = 0 ] && echo 1 || echo 0",
    );
    assert_eq!(
        found(&desk, "--reference right.c --checker cms check")["input"],
        "3\n0 0 0\n"
    );
    let mut stress = desk.stress("t.task a.c --reference right.c --checker testlib check");
    stress.run().assert_refused("accepts an empty output");
}

#[test]
fn a_given_input_is_read_as_it_was_saved_and_must_be_valid() {
    let desk = desk("if (n > 1 && a[n - 1] == best) best--");
    desk.write("big.in", "\u{feff}4\r\n5, -3, 7, 90\r\n");
    let report = failure(
        desk.stress("t.task a.c --reference right.c --from big.in --json")
            .run(),
    );
    assert_eq!(report["input"], "2\n0 0\n");
    desk.write("big.in", "2\n5 100\n");
    desk.stress("t.task a.c --from big.in")
        .run()
        .assert_refused("big.in:2:3");
    for out in ["t.task", "right.c"] {
        let mut stress = desk.stress(&format!("t.task a.c --reference right.c --out {out}"));
        stress.run().assert_refused("will not be overwritten");
    }
}

#[test]
fn a_string_of_signs_stays_text_in_the_replay_line() {
    let desk = Desk::new();
    desk.write("t.task", "s\nwhere\ns in [-%'\\\\]; |s| = 4; distinct s[i]");
    desk.script("a", "exit 1");
    let report = failure(desk.stress("t.task a --json").run());
    let command = format!("{} --json", report["replay"].as_str().unwrap());
    let again = failure(desk.enter(Command::new("sh")).args(["-c", &command]).run());
    assert_eq!(again["input"], report["input"]);
}

#[test]
fn the_starter_works_as_it_is_and_replaces_nothing() {
    let desk = Desk::new();
    assert!(
        desk.enter(castout("new sum"))
            .run()
            .answer()
            .contains("castout stress sum.task")
    );
    desk.script("a", "cat");
    let outcome = desk
        .stress("sum.task a --json --where n=1 --search-time 200ms")
        .run();
    assert_eq!(objects(&outcome.stdout)[0]["verdict"], "accepted");
    desk.write("sum.task", "mine");
    desk.enter(castout("new sum.task"))
        .run()
        .assert_refused("sum.task exists");
    assert_eq!(desk.read("sum.task"), "mine");
}
