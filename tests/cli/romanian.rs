//! `--lang ro` on `grade` and `stress`.

use std::process::Command;

use serde_json::Value;

use crate::desk::Desk;
use crate::run::{Run, castout, objects};

/// A task to copy a number, and programs that fail in a way each.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("t.task", "n\nwhere\n1 <= n <= 99\n");
    for (name, number) in [("1", "5\n"), ("2", "50\n")] {
        desk.write(&format!("tests/{name}.in"), number);
        desk.write(&format!("tests/{name}.out"), number);
    }
    desk.script("right", "cat");
    desk.script("wrong", "read n; echo $((n < 7 ? n : 0))");
    desk.script("crash", "exit 9");
    desk
}

/// Standard output, and then standard error.
fn said(desk: &Desk, arguments: &str) -> String {
    let outcome = desk.enter(castout(arguments)).run();
    assert_eq!(outcome.status, Some(1), "{outcome:?}");
    outcome.stdout + &outcome.stderr
}

#[track_caller]
fn assert_says(report: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(report.contains(phrase), "no {phrase:?} in {report}");
    }
}

#[test]
fn grade_speaks_romanian() {
    let desk = desk();
    assert_says(
        &said(&desk, "grade tests wrong --lang ro"),
        &[
            "răspuns greșit",
            "linia 1, numărul 1: se aștepta 50, s-a găsit 0",
            "Punctaj: 50/100",
            "notă: ",
            "2 teste",
        ],
    );
    assert_says(
        &said(&desk, "grade tests right wrong crash --lang ro"),
        &["punctaj", "corect", "eroare la rulare la testul 1"],
    );
}

#[test]
fn stress_speaks_romanian_and_so_does_its_replay() {
    let desk = desk();
    let report = said(&desk, "stress t.task wrong --reference right --lang ro");
    let verdict = "răspuns greșit: linia 1, numărul 1: se aștepta 7, s-a găsit 0";
    assert_says(&report, &[verdict, "intrare:\n  7\n", "minimă local"]);
    let replay = (report.lines()).find_map(|line| line.strip_prefix("reluare: "));
    let again = (desk.enter(Command::new("sh")))
        .args(["-c", replay.unwrap()])
        .run();
    assert_says(&again.stdout, &[verdict]);
}

#[test]
fn json_and_csv_do_not_change() {
    let desk = desk();
    let both = |arguments: &str| {
        ["en", "ro"].map(|lang| {
            let mut command = desk.enter(castout(&format!("{arguments} --lang {lang}")));
            command.run().stdout
        })
    };
    let [en, ro] = both("stress t.task wrong --reference right --json");
    assert_eq!(objects(&en)[0]["verdict"], "wrong_answer");
    assert_eq!(en, ro);

    let reasons = both("grade tests wrong crash --json").map(|json| {
        let reason = |grade: &Value| [&grade["verdict"], &grade["detail"]].map(Value::clone);
        objects(&json).iter().map(reason).collect::<Vec<_>>()
    });
    assert_eq!(reasons[0].len(), 2);
    assert_eq!(reasons[0], reasons[1]);

    for csv in both("grade tests wrong --csv -") {
        assert_says(&csv, &["program,score,", "expected 50, got 0"]);
    }
}
