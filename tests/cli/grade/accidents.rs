//! A program that runs wild is stopped, and nothing of it remains.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Stdio};
use std::thread;

use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use serde_json::Value;

use super::{Desk, assert_has, assert_verdict};
use crate::desk::wait_until;
use crate::run::{EXECUTABLE, Run};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("a.c", include_str!("accidents.c"));
    desk
}

#[track_caller]
fn grade_with(desk: &Desk, accident: &str, arguments: &str) -> Value {
    let mut command = desk.grade(&format!("{arguments} a.c --json --threads 6"));
    desk.grades_of(command.env("ACCIDENT", accident)).remove(0)
}

#[test]
fn a_loop_is_stopped_and_not_run_on_every_test() {
    let desk = desk();
    for accident in ["loop", "child-loop"] {
        let grade = grade_with(&desk, accident, "cosulete --time-limit 30ms");
        assert_verdict(&grade, "time_limit", "more than 30ms of CPU time");
        assert_eq!(grade["tests"][4]["verdict"], "time_limit");
        assert_eq!(grade["tests"][5]["verdict"], "skipped");
    }
}

#[test]
fn a_sleeper_is_stopped() {
    thread::scope(|scope| {
        for accident in ["sleep", "stop"] {
            scope.spawn(move || {
                let grade = grade_with(&desk(), accident, "cealalta --time-limit 1s");
                assert_verdict(&grade, "time_limit", "asleep or waiting after 2.5s");
            });
        }
    });
}

#[test]
fn a_flood_is_stopped() {
    let desk = desk();
    for (accident, task, place) in [
        ("stdout", "cealalta", "standard output"),
        ("stderr", "cealalta", "standard error"),
        ("file", "cosulete", "cosulete.out"),
        ("stubborn", "cealalta", "standard output"),
    ] {
        let grade = grade_with(&desk, accident, &format!("{task} --output-limit 64K"));
        assert_verdict(
            &grade,
            "output_limit",
            &format!("64 KiB written to {place}"),
        );
    }
}

#[test]
fn eating_memory_is_not_taken_for_a_crash() {
    let desk = desk();
    for (accident, cause) in [
        ("memory", "more than 16 MiB"),
        ("child-memory", "more than 16 MiB"),
        ("separate", "more than 16 MiB"),
        ("bottomless", "more than 16 MiB"),
        ("frame", "the stack overflowed: it needs more than 16 MiB"),
        ("malloc", "a request for 262144 GiB was refused"),
    ] {
        let grade = grade_with(
            &desk,
            accident,
            "cealalta --memory-limit 16M --time-limit 1min",
        );
        assert_verdict(&grade, "memory_limit", cause);
        assert!(
            grade["tests"][0]["memory_mib"].as_f64() > Some(16.0),
            "{grade}"
        );
    }
    desk.write("huge.py", "bytearray(2**48)");
    assert_verdict(
        &desk.grades("cealalta huge.py")[0],
        "memory_limit",
        "more than 256 MiB",
    );
}

#[test]
fn reserved_stacks_do_not_count_and_shared_pages_count_once() {
    let desk = desk();
    for (accident, limit) in [("threads", "256M"), ("shared", "25M")] {
        let grade = grade_with(&desk, accident, &format!("cealalta --memory-limit {limit}"));
        assert_verdict(&grade, "wrong_answer", "got the end of the output");
    }
}

#[test]
fn a_hard_stack_limit_below_ours_is_named() {
    let desk = desk();
    let mut capped = desk.enter(Command::new("sh"));
    let script = r#"ulimit -s 10240 && exec "$0" grade cealalta a.c --json"#;
    capped
        .args(["-c", script, EXECUTABLE])
        .env("ACCIDENT", "deep");
    assert_verdict(
        &desk.grades_of(&mut capped)[0],
        "runtime_error",
        "the stack overflowed at 10 MiB, the hard stack limit",
    );
}

#[test]
fn the_stack_is_raised_and_memory_is_the_programs_own() {
    let desk = desk();
    let deep = grade_with(&desk, "deep", "cealalta");
    assert_verdict(&deep, "wrong_answer", "got the end of the output");
    assert!((25.0..45.0).contains(&deep["tests"][0]["memory_mib"].as_f64().unwrap()));

    // This one never reads its input, the largest included.
    let empty = grade_with(&desk, "none", "cealalta --all-tests");
    for test in empty["tests"].as_array().unwrap() {
        assert_eq!(test["verdict"], "wrong_answer");
        assert!(test["memory_mib"].as_f64().unwrap() < 5.0, "{test}");
    }
}

#[test]
fn address_sanitizer_starts_and_names_the_fault() {
    let desk = Desk::new();
    desk.write(
        "leak.c",
        "#include <stdlib.h>\nint main() { return !malloc(9); }",
    );
    desk.write(
        "past.c",
        "int a[3];\nint main(int one, char **v) { return a[2 + one]; }",
    );
    for (name, parts) in [
        ("leak", ["wrong answer", "got the end of the output"]),
        ("past", ["global-buffer-overflow", "past.c:2 in main"]),
    ] {
        let mut gcc = desk.enter(Command::new("gcc"));
        gcc.args(["-g", "-fsanitize=address", "-o", name, &format!("{name}.c")]);
        assert!(gcc.status().unwrap().success());
        let mut command = desk.grade(&format!("cealalta {name} --time-limit 1min"));
        let report = command.env_remove("ASAN_OPTIONS").run().stdout;
        for part in parts {
            assert_has(&report, part);
        }
    }
}

#[test]
fn a_signal_is_named() {
    assert_verdict(
        &grade_with(&desk(), "segv", "cealalta"),
        "runtime_error",
        "SIGSEGV",
    );
}

#[test]
fn children_and_odd_files_do_not_remain() {
    let desk = desk();
    for accident in ["children", "fifo", "locked"] {
        let grade = grade_with(&desk, accident, "cosulete");
        assert_verdict(&grade, "wrong_answer", "got the end of the output");
    }
}

#[test]
fn nothing_remains_after_a_signal() {
    let desk = desk();
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let started = desk.path(&format!("started-{}", signal.as_raw()));
        let mut command = desk.grade("cealalta a.c --time-limit 10min");
        command.env("ACCIDENT", "linger").env("STARTED", &started);
        // A terminal sends Ctrl-C to the whole group.
        let mut child = command
            .process_group(0)
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        wait_until(|| started.exists());
        assert!(desk.leftovers().len() >= 7, "{:?}", desk.leftovers());
        kill_process_group(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
        if signal == Signal::KILL {
            wait_until(|| desk.leftovers().is_empty());
        }
        assert_eq!(desk.leftovers(), [""; 0]);
    }
}

#[test]
fn an_interrupted_class_keeps_its_finished_rows() {
    let desk = desk();
    desk.script("class/ana", "solve cealalta");
    desk.write("class/bob.c", include_str!("accidents.c"));
    desk.script("class/dan", "solve cealalta");
    let started = desk.path("started");
    let mut command = desk.grade("cealalta class --time-limit 10min --threads 1 --csv out.csv");
    command.env("ACCIDENT", "linger").env("STARTED", &started);
    let child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    wait_until(|| started.exists());
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(Signal::INT.as_raw()));
    assert_has(
        &String::from_utf8_lossy(&output.stdout),
        "class/ana      100",
    );
    for row in ["ana,100,", "bob.c,,,,,,,not graded", "dan,,,,,,,not graded"] {
        assert_has(&desk.read("out.csv"), row);
    }
    assert_eq!(desk.leftovers(), [""; 0]);
}

#[test]
fn a_runaway_compiler_is_stopped() {
    let desk = Desk::new();
    let doubling = (1..40).map(|level| format!("#define A{level} A{0} A{0}\n", level - 1));
    let macros: String = doubling.collect();
    desk.write("a.c", format!("#define A0\n{macros}A39\n"));
    let outcome = desk.grade("cealalta a.c --compile-limit 300ms").run();
    assert_has(&outcome.stderr, "the compiler was stopped: time limit");
    // On a busy machine, the limit on elapsed time comes first.
    let limits = ["more than 300ms", "after 1.45s"];
    let names_limit = limits.iter().any(|limit| outcome.stderr.contains(limit));
    assert!(names_limit, "{outcome:?}");
    assert_eq!(outcome.stdout, "compile error\nScore: 0/100\n");
    assert_eq!(desk.leftovers(), [""; 0]);
}
