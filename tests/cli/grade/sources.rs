//! Finding the compiler, compiling, and the cache.

use std::fs;

use castout_tasks::{CEALALTA, COSULETE};

use super::{Desk, assert_has, assert_verdict, source};
use crate::desk::AMPLE_TIME;
use crate::run::Run;

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn as_on_windows(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}

#[test]
fn sources_work_as_students_save_them() {
    let desk = Desk::new();
    let [c, cpp, rust] = ["model.c", "model.cpp", "model.rs"].map(|name| source(&COSULETE, name));
    desk.write("-o.c", as_on_windows(&c) + "\x1a");
    desk.write("Tema 1 (Ștefan) $x;'.CPP", as_on_windows(&cpp));
    desk.write("@notepad.cc", utf16(&as_on_windows(&cpp)));
    desk.write(
        "my main.v2.rs",
        [b"// co\xbaule\xfee\r\n", rust.as_bytes()].concat(),
    );
    let mut command = desk.grade(&format!("cosulete --json {AMPLE_TIME} -- -o.c @notepad.cc"));
    let grades = desk.grades_of(command.args(["Tema 1 (Ștefan) $x;'.CPP", "my main.v2.rs"]));
    assert_eq!(grades.len(), 4);
    for grade in grades {
        assert_eq!(grade["score"], 100, "{grade}");
    }

    // A classmate's file must not stand in for a module.
    desk.write("random.py", "raise SystemExit(9)");
    let python = format!("import random\n{}", source(&CEALALTA, "model.py"));
    desk.write("a.PY", utf16(&as_on_windows(&python)));
    assert_eq!(
        desk.grades(&format!("cealalta a.PY {AMPLE_TIME}"))[0]["score"],
        100
    );
}

#[test]
fn python_reads_its_own_coding_line() {
    let desk = Desk::new();
    desk.write(
        "a.py",
        b"# coding: cp1250\nco\xba = '\xba'\nexit(ord(co\xba) - 0x158)",
    );
    assert_verdict(
        &desk.grades("cealalta a.py")[0],
        "runtime_error",
        "exit status 7",
    );
}

#[test]
fn kilonovas_macros_are_defined() {
    let desk = Desk::new();
    let c = "int main() { return KNOVA + ONLINE_JUDGE; }";
    desk.write("a.c", c);
    desk.write("a.cpp", c);
    desk.write(
        "a.rs",
        "#[cfg(all(KNOVA, ONLINE_JUDGE))] fn main() { std::process::exit(2) }",
    );
    for grade in desk.grades("cealalta a.c a.cpp a.rs") {
        assert_verdict(&grade, "runtime_error", "exit status 2");
    }
}

#[test]
fn a_compile_error_is_shown_under_the_files_own_name() {
    let desk = Desk::new();
    desk.write("tema.cpp", "int main() {\n  return x; // \x1b[2J\n}");
    desk.write("tema.py", "\nprint(");
    for (name, message) in [
        ("tema.cpp", "tema.cpp:2:10: error"),
        ("tema.py", "\"tema.py\", line 2"),
    ] {
        let outcome = desk.grade(&format!("cealalta {name}")).run();
        assert_has(&outcome.stderr, message);
        assert!(!outcome.stderr.contains('\x1b'));
        assert_eq!(
            (outcome.status, &*outcome.stdout),
            (Some(1), "compile error\nScore: 0/100\n")
        );
    }
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn the_detail_of_a_compile_error_is_its_cause() {
    let desk = Desk::new();
    for (text, cause) in [
        ("int main() { return x; }", "undeclared"),
        (
            "int f(); int main() { return f(); }",
            "undefined reference to",
        ),
        (
            "int a[200000][200000], b[200000][200000];\nint main() { return a[1][1] + b[1][1]; }",
            "global arrays are too large",
        ),
    ] {
        desk.write("errors.c", text);
        assert_verdict(&desk.grades("cealalta errors.c")[0], "compile_error", cause);
    }
}

#[test]
fn what_cannot_be_run_is_an_error_that_says_why() {
    let desk = Desk::new();
    desk.write("a.cpp", "");
    desk.write("a.kt", "");
    desk.script("crlf", "");
    desk.write("crlf", "#!/bin/sh\r\n");
    let mut bare = desk.grade("cealalta a.cpp");
    bare.env("PATH", desk.path("nowhere"))
        .run()
        .assert_refused("install g++");
    for (arguments, message) in [
        ("crlf", "its #! line ends in CRLF"),
        ("b.cpp", "cannot read b.cpp"),
        ("a.kt", "a.kt is neither a source nor an executable"),
        ("a.cpp --memory-limit 64", "give a unit, as in 64M"),
    ] {
        desk.grade(&format!("cealalta {arguments}"))
            .run()
            .assert_refused(message);
    }
}

#[test]
fn a_source_is_compiled_once_whatever_its_name() {
    let desk = Desk::new();
    let log = desk.path("log");
    desk.script(
        "cc",
        &format!(
            "[ $1 = --version ] || echo >> '{}'\nexec gcc \"$@\"",
            log.display()
        ),
    );
    let compilations_after = |name: &str, status: u8| {
        desk.write(name, format!("int main() {{ return {status}; }}"));
        let mut command = desk.grade(&format!("cealalta {name} --json"));
        let grades = desk.grades_of(command.env("CASTOUT_CC", "./cc"));
        assert_verdict(
            &grades[0],
            "runtime_error",
            &format!("exit status {status}"),
        );
        fs::read(&log).unwrap().len()
    };
    // A program that fails is also built with checks.
    assert_eq!(compilations_after("a.c", 3), 2);
    assert_eq!(compilations_after("b.c", 3), 2);
    assert_eq!(compilations_after("a.c", 4), 4);

    // With a file in the cache's place, it can be neither read nor written.
    fs::remove_dir_all(desk.path(".cache")).unwrap();
    desk.write(".cache", "");
    assert_eq!(compilations_after("a.c", 4), 6);
}

#[test]
fn static_libraries_are_not_required() {
    let desk = Desk::new();
    let refuse = "echo 'ld: cannot find -lc: No such file or directory' >&2; exit 1";
    desk.script(
        "cc",
        &format!("case $* in *-static*) {refuse};; esac\nexec gcc \"$@\""),
    );
    desk.write("a.c", source(&COSULETE, "model.c"));
    let mut command = desk.grade(&format!("cosulete a.c --json {AMPLE_TIME}"));
    assert_eq!(
        desk.grades_of(command.env("CASTOUT_CC", "./cc"))[0]["score"],
        100
    );
}
