//! A program that runs wild is stopped, and nothing of it remains.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process_group};
use serde_json::Value;

use super::{Desk, assert_has, assert_verdict};
use crate::run::Run;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("a.c", include_str!("accidents.c"));
    desk
}

#[track_caller]
fn suffer(desk: &Desk, accident: &str, arguments: &str) -> Value {
    let mut command = desk.grade(&format!("{arguments} a.c --json --threads 6"));
    desk.grades_of(command.env("ACCIDENT", accident)).remove(0)
}

#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(60));
        thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn a_loop_is_stopped_and_not_run_on_every_test() {
    let desk = desk();
    for accident in ["loop", "child-loop"] {
        let grade = suffer(&desk, accident, "cosulete --time-limit 30ms");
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
                let grade = suffer(&desk(), accident, "cealalta --time-limit 100ms");
                assert_verdict(&grade, "time_limit", "asleep or waiting after 1.15s");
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
        ("stubborn", "cealalta --time-limit 50ms", "standard output"),
    ] {
        let grade = suffer(&desk, accident, &format!("{task} --output-limit 64K"));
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
    for accident in ["memory", "child-memory", "bottomless"] {
        let grade = suffer(&desk, accident, "cealalta --memory-limit 16M");
        assert_verdict(&grade, "memory_limit", "more than 16 MiB");
    }
    desk.write("huge.py", "bytearray(10**13)");
    assert_verdict(
        &desk.grades("cealalta huge.py")[0],
        "memory_limit",
        "asked for far more than 256 MiB",
    );
}

#[test]
fn the_stack_is_raised_and_memory_is_the_programs_own() {
    let desk = desk();
    let deep = suffer(&desk, "deep", "cealalta");
    assert_verdict(&deep, "wrong_answer", "got the end of the output");
    assert!((25.0..45.0).contains(&deep["tests"][0]["memory_mib"].as_f64().unwrap()));

    // This one never reads its input, the largest included.
    let empty = suffer(&desk, "none", "cealalta --all-tests");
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
        &suffer(&desk(), "segv", "cealalta"),
        "runtime_error",
        "SIGSEGV",
    );
}

#[test]
fn children_and_odd_files_do_not_remain() {
    let desk = desk();
    for accident in ["children", "fifo", "locked"] {
        let grade = suffer(&desk, accident, "cosulete");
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
fn a_runaway_compiler_is_stopped() {
    let desk = Desk::new();
    let doubling = (1..40).map(|level| format!("#define A{level} A{0} A{0}\n", level - 1));
    let macros: String = doubling.collect();
    desk.write("a.c", format!("#define A0\n{macros}A39\n"));
    let outcome = desk.grade("cealalta a.c --compile-limit 300ms").run();
    assert_has(
        &outcome.stderr,
        "the compiler was stopped: time limit: more than 300ms",
    );
    assert_eq!(outcome.stdout, "compile error\nScore: 0/100\n");
    assert_eq!(desk.leftovers(), [""; 0]);
}
