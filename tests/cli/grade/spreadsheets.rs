//! The workbook, and the care that is taken with files to be written.

use serde_json::json;

use super::{Desk, assert_has};
use crate::run::Run;
use crate::workbook::{columns, sheets};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("echo/echo.task", "time: 1min\n");
    desk.write("echo/tests.txt", "1 12.5\n2 87.5\n");
    for name in ["1.in", "1.out", "2.in", "2.out"] {
        desk.write(&format!("echo/{name}"), &name[..1]);
    }
    desk.script("=1+1", "echo 1");
    desk.script("007", "cat");
    desk
}

#[test]
fn a_workbook_has_numbers_as_numbers_and_names_as_text() {
    let desk = desk();
    let outcome = desk
        .grade("echo =1+1 007 lost.c --xlsx a.xlsx --lang ro")
        .run();
    assert_eq!(outcome.status, Some(2));
    let [(first, grades), (second, details)] = &sheets(&desk.path("a.xlsx"))[..] else {
        panic!("two sheets");
    };
    assert_eq!([first, second], ["Punctaje", "Detalii"]);
    assert_eq!(
        columns(grades, &[0, 1, 2]),
        json!([
            ["program", "punctaj", "verdict"],
            ["=1+1", 12.5, "răspuns greșit"],
            ["007", 100, "corect"],
            ["lost.c", "neevaluat", "neevaluat"],
        ])
    );
    assert_eq!(
        columns(&details[1..], &[0, 1, 3]),
        json!([
            ["=1+1", "1", "corect"],
            ["=1+1", "2", "răspuns greșit"],
            ["007", "1", "corect"],
            ["007", "2", "corect"],
        ])
    );
}

#[test]
fn an_unfit_output_is_refused_before_any_program_runs() {
    let desk = desk();
    desk.script("spy", &format!("touch '{}'", desk.path("ran").display()));
    desk.write("other.zip", "another task");
    for (flags, problem) in [
        ("--xlsx spy", "is the input"),
        ("--xlsx echo/1.out", "is the input"),
        ("--csv echo/echo.task", "is the input"),
        ("--csv echo/tests.txt", "is no .csv file"),
        ("--csv other.zip", "is no .csv file"),
        ("--xlsx 007", "is no .xlsx file"),
        ("--xlsx new.cpp", "named like a source"),
        ("--xlsx -", "cannot be printed"),
        ("--xlsx a --csv ./a", "the same file"),
        ("--xlsx nowhere/a.xlsx", "cannot write nowhere/a.xlsx"),
        ("--csv echo", "cannot write echo"),
    ] {
        let mut command = desk.grade(&format!("echo spy {flags}"));
        command.run().assert_refused(problem);
    }
    assert!(!desk.path("ran").exists());
    for _ in 0..2 {
        let mut command = desk.grade("echo 007 --csv echo/grades --xlsx echo/grades.xlsx");
        assert_eq!(command.run().status, Some(0));
    }
}

#[test]
fn a_csv_of_any_name_replaces_a_file_among_the_programs() {
    let desk = desk();
    desk.script("class/ana", "cat");
    desk.write("class/scores.txt", "last week's");
    let outcome = desk.grade("echo class --csv class/scores.txt").run();
    assert_eq!(outcome.status, Some(0), "{outcome:?}");
    assert_has(&desk.read("class/scores.txt"), "ana,100,");
}

#[test]
fn one_failed_output_loses_no_other() {
    let desk = desk();
    let removal = format!("cat; rm -rf '{}'", desk.path("gone").display());
    desk.script("remover", &removal);
    for flags in [
        "--xlsx gone/a.xlsx --csv a.csv",
        "--xlsx a.xlsx --csv gone/a.csv",
    ] {
        desk.write("gone/file", "");
        let outcome = desk.grade(&format!("echo remover {flags}")).run();
        assert_eq!(outcome.status, Some(2));
        assert_has(&outcome.stderr, "cannot write gone/a.");
        assert_has(&outcome.stdout, "Score: 100/100");
    }
    assert_has(&desk.read("a.csv"), "remover,100,");
    assert_eq!(sheets(&desk.path("a.xlsx"))[0].1[1][1], 100);
}
