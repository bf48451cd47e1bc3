//! Many programs at once: the table, CSV and JSON.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

use castout_tasks::COSULETE;

use super::{Desk, assert_has, source};
use crate::desk::AMPLE_TIME;
use crate::run::{EXECUTABLE, Run, objects};

#[test]
fn a_folder_is_graded_whole_despite_broken_programs() {
    let desk = Desk::new();
    desk.write("class/ana/main.c", source(&COSULETE, "model.c"));
    desk.script("class/ana/main", "exit 1");
    desk.write("class/bob.c", "int main(");
    desk.script("class/dan", "exit 7");
    for clutter in [
        "notes.txt",
        ".git/a.c",
        "__MACOSX/a.c",
        "$RECYCLE.BIN/a.c",
        "Thumbs.db",
    ] {
        desk.write(&format!("class/{clutter}"), "");
    }
    let outcome = desk
        .grade(&format!(
            "cosulete class missing.c --csv out.csv {AMPLE_TIME}"
        ))
        .run();
    assert_eq!(outcome.status, Some(2));
    assert_has(
        &outcome.stderr,
        "not taken as programs: class/ana/main, class/notes.txt\n",
    );
    assert_has(&outcome.stderr, "note: class/bob.c does not compile:\n");
    assert_has(&outcome.stderr, "cannot read missing.c");

    let csv = fs::read_to_string(desk.path("out.csv")).unwrap();
    let expected = [
        ["program", "score", "verdict"],
        ["class/ana/main.c", "100", "accepted"],
        ["class/bob.c", "0", "compile error"],
        ["class/dan", "0", "runtime error"],
        ["missing.c", "", "not graded"],
    ];
    let rows = csv
        .lines()
        .map(|row| row.split(',').take(3).collect::<Vec<_>>());
    assert_eq!(rows.collect::<Vec<_>>(), expected);
    assert_eq!(outcome.stdout.lines().count(), expected.len());
    for (row, [program, score, verdict]) in outcome.stdout.lines().zip(expected) {
        let mut cells = row.split_whitespace();
        assert_eq!(cells.next(), Some(program));
        assert_eq!(
            cells.next(),
            Some(if score.is_empty() { "-" } else { score })
        );
        assert_has(row, verdict);
    }
}

#[test]
fn what_code_blocks_builds_is_passed_over() {
    let desk = Desk::new();
    desk.write("class/ana/main.c", "int main(");
    desk.script("class/ana/bin/Debug/Sum", "");
    for built in [
        "Sum.cbp",
        "Sum.layout",
        "bin/Debug/Sum.exe",
        "obj/Debug/main.o",
    ] {
        desk.write(&format!("class/ana/{built}"), "MZ\0\0");
    }
    desk.script("class/bob/bin/Debug/Sum", "");
    desk.script("class/dan.exe", "");
    desk.write("class/dan.exe", "MZ\0\0");
    let outcome = desk.grade("cealalta class --json").run();
    assert_has(&outcome.stderr, "not taken as programs: class/dan.exe\n");
    let grades = objects(&outcome.stdout);
    let programs: Vec<_> = grades.iter().map(|grade| &grade["program"]).collect();
    assert_eq!(programs, ["class/ana/main.c", "class/bob/bin/Debug/Sum"]);
}

#[test]
fn an_unreadable_folder_is_a_row_that_was_not_graded() {
    let desk = Desk::new();
    desk.script("class/ana/main", "exit 7");
    desk.script("class/bob/main", "exit 7");
    // Another user may not be able to reach the executable where it was built.
    desk.enter(Command::new("cp"))
        .args([EXECUTABLE, "castout"])
        .run()
        .answer();
    let permit = |name, mode| fs::set_permissions(desk.path(name), Permissions::from_mode(mode));
    for (name, mode) in [(".", 0o755), (".tmp", 0o777), ("class/bob", 0)] {
        permit(name, mode).unwrap();
    }
    for programs in ["class", "class/ana class/bob"] {
        let mut command = desk.enter(Command::new(desk.path("castout")));
        command.args(format!("grade cealalta {programs} --csv -").split(' '));
        if rustix::process::geteuid().is_root() {
            command.uid(65534);
        }
        let outcome = command.run();
        assert_eq!(outcome.status, Some(2));
        assert_has(&outcome.stdout, "class/ana/main,0,");
        assert_has(
            &outcome.stdout,
            "class/bob,,,,,,,not graded,,,cannot read class/bob",
        );
    }
    permit("class/bob", 0o755).unwrap();
}

#[test]
fn names_and_output_stay_text() {
    let desk = Desk::new();
    let name = "=1+1,\"\x1b[2J\u{202e}\u{9b}\n";
    desk.script(name, r"printf '\033[2J'");
    let printed = |flags: &str| {
        let outcome = desk
            .grade(&format!("cealalta {flags}"))
            .args([name; 2])
            .run();
        assert!(!outcome.stdout.contains(['\x1b', '\u{202e}', '\u{9b}']));
        outcome.stdout
    };
    assert_has(&printed(""), r#"=1+1,"\u{1b}[2J\u{202e}\u{9b}\n "#);
    assert_has(
        &printed("--csv -"),
        r#""'=1+1,""\u{1b}[2J\u{202e}\u{9b}\n",0,0,0,0,0,0,wrong answer,"#,
    );
    assert_eq!(objects(&printed("--json"))[1]["program"], name);
}

#[test]
fn a_spreadsheet_never_replaces_a_program() {
    let desk = Desk::new();
    desk.write("a.cpp", "mine");
    desk.script("b", "");
    desk.grade("cealalta --csv a.cpp b")
        .run()
        .assert_refused("a.cpp is named like a source");
    desk.grade("cealalta --csv b b")
        .run()
        .assert_refused("will not be overwritten");
    assert_eq!(fs::read(desk.path("a.cpp")).unwrap(), b"mine");
}

#[test]
fn a_folder_without_programs_is_an_error() {
    Desk::new()
        .grade("cealalta .")
        .run()
        .assert_refused("there is no program in .");
}
