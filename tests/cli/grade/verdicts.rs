//! Verdicts, scores and the report on one program.

use castout_tasks::CEALALTA;

use super::{Desk, assert_has, assert_verdict, source};
use crate::desk::AMPLE_TIME;
use crate::run::{Run, castout};

#[test]
fn a_right_program_scores_100() {
    let desk = Desk::new();
    desk.write("a.cpp", source(&CEALALTA, "model.cpp"));
    let report = desk
        .grade(&format!("cealalta a.cpp {AMPLE_TIME}"))
        .run()
        .answer();
    assert!(report.starts_with("Limits: 60s, 256 MiB\nExamples\n  01-example "));
    assert_has(&report, "\nSubtask 3: 35/35\n");
    assert!(report.ends_with("\nScore: 100/100\n"));
    assert_eq!(
        report.matches(" accepted ").count(),
        CEALALTA.tests(0).len()
    );
}

#[test]
fn a_failed_subtask_loses_its_points_and_its_other_tests() {
    let desk = Desk::new();
    desk.write("a.cpp", source(&CEALALTA, "one-multiplication.cpp"));
    let outcome = desk.grade(&format!("cealalta a.cpp {AMPLE_TIME}")).run();
    assert_eq!(outcome.status, Some(1));
    for part in [
        "Subtask 1: 15/15",
        "Subtask 2: 0/10",
        " skipped\n",
        "Score: 15/100",
    ] {
        assert_has(&outcome.stdout, part);
    }
    let verdicts = |flags: &str| -> Vec<_> {
        let grade = desk
            .grades(&format!("cealalta a.cpp {flags} {AMPLE_TIME}"))
            .remove(0);
        assert_eq!(grade["score"], 15);
        assert_eq!(grade["subtasks"][1]["verdict"], "wrong_answer");
        let tests = grade["tests"].as_array().unwrap().iter();
        tests.map(|test| test["verdict"].clone()).collect()
    };
    assert_eq!(verdicts("--threads 1"), verdicts("--threads 16"));
    assert!(!verdicts("--all-tests").contains(&"skipped".into()));
}

#[test]
fn without_subtasks_each_test_scores_alone() {
    let desk = Desk::new();
    desk.script(
        "a",
        "read n q < cosulete.in; [ $n -gt 10 ] || solve cosulete --files",
    );
    let tests = castout_tasks::COSULETE.tests(0);
    let small = tests[1..]
        .iter()
        .filter(|test| test.input().number(0) <= 10)
        .count();
    assert!((1..25).contains(&small));
    assert_eq!(
        desk.grades(&format!("cosulete a {AMPLE_TIME}"))[0]["score"],
        100 / (tests.len() - 1) * small
    );
}

#[test]
fn a_reference_gives_the_answers_of_a_built_in_task() {
    let desk = Desk::new();
    desk.script("seven", "echo 7 > cosulete.out");
    desk.script("eight", "echo 8 > cosulete.out");
    let grades = desk.grades("cosulete seven eight --reference seven");
    assert_eq!([&grades[0]["score"], &grades[1]["score"]], [100, 0]);
    let mut missing = desk.grade("cosulete seven --reference lost.cpp");
    missing.run().assert_refused("cannot read lost.cpp");

    let export = castout("export cosulete --reference seven --format kilonova -o out.zip");
    assert_eq!(desk.enter(export).run().status, Some(0));
    assert_eq!(desk.grades("out.zip seven")[0]["score"], 100);
}

#[test]
fn layout_is_judged_as_kilonova_does() {
    let desk = Desk::new();
    desk.script("lines", r"solve cealalta | tr ' ' '\n'");
    desk.script(
        "loose",
        r"echo; solve cealalta | tr '\n' '\r'; printf ' \n\n'",
    );
    let grades = desk.grades("cealalta lines loose --time-limit 1min");
    assert_verdict(
        &grades[0],
        "wrong_layout",
        "line 2, number 1 must be on the same line",
    );
    assert_eq!(grades[1]["score"], 100);
}

#[test]
fn the_wrong_channel_is_told_in_both_directions() {
    let desk = Desk::new();
    for (task, body, mistake) in [
        (
            "cosulete",
            "solve cosulete",
            "writes to standard output, but must read cosulete.in",
        ),
        (
            "cosulete",
            "solve cosulete cosulete.in",
            "writes to standard output",
        ),
        (
            "cosulete",
            "solve cosulete > cosulete.out",
            "reads standard input",
        ),
        (
            "cosulete",
            "read n q && echo 7",
            "writes to standard output",
        ),
        (
            "cosulete",
            "solve cosulete cosulete.in > Cosulete.txt",
            "writes to Cosulete.txt",
        ),
        (
            "suprema",
            "solve suprema suprema.in > suprema.out",
            "writes to suprema.out",
        ),
        (
            "suprema",
            "solve suprema supremacusumacifrelor.in",
            "reads a file",
        ),
        (
            "cealalta",
            "solve cealalta x.in > x.out",
            "writes to x.out, but must read standard input",
        ),
    ] {
        desk.script("a", body);
        let outcome = desk.grade(&format!("{task} a")).run();
        assert!(
            outcome
                .stdout
                .starts_with(&format!("wrong channel: it {mistake}")),
            "{body}: {outcome:?}"
        );
        assert_eq!(
            (outcome.stdout.lines().count(), outcome.status),
            (2, Some(1))
        );
    }
}

#[test]
fn other_mistakes_are_not_taken_for_the_wrong_channel() {
    let desk = Desk::new();
    for (task, body, verdict) in [
        (
            "cosulete",
            "echo debugging; echo 7 > cosulete.out; read pause; true",
            "wrong_answer",
        ),
        ("cosulete", "echo debugging; exit 3", "runtime_error"),
        (
            "cosulete",
            "echo debugging; solve cosulete --files; read pause; true",
            "accepted",
        ),
        (
            "cealalta",
            "echo debugging > log.txt; exit 3",
            "runtime_error",
        ),
        (
            "cealalta",
            "[ -f cealalta.in ] && exec > cealalta.out; echo 7",
            "wrong_answer",
        ),
    ] {
        desk.script("a", body);
        assert_verdict(
            &desk.grades(&format!("{task} a {AMPLE_TIME}"))[0],
            verdict,
            "",
        );
    }
}

#[test]
fn a_guess_from_the_example_costs_no_points() {
    let desk = Desk::new();
    // It attempts only some inputs, and the example, where N is 3, is not among them.
    let partial = r#"input=$(cat); set -- $input; [ $1 = 3 ] || echo "$input" | solve cealalta"#;
    for (litter, verdict) in [
        (": > cealalta.out", "wrong_answer"),
        ("echo here > log", "wrong_channel"),
    ] {
        desk.script("a", &format!("{litter}; {partial}"));
        let grade = desk.grades("cealalta a --time-limit 1min").remove(0);
        assert_eq!(grade["tests"][0]["verdict"], verdict);
        assert!(grade["score"].as_u64() > Some(0), "{grade}");
    }
}

#[test]
fn each_test_has_a_fresh_folder() {
    let desk = Desk::new();
    desk.script(
        "a",
        r#"[ "$(ls -A)" = cosulete.in ] && solve cosulete --files && touch mark"#,
    );
    assert_eq!(
        desk.grades(&format!("cosulete a --seed 1e9+7 {AMPLE_TIME}"))[0]["score"],
        100
    );
}

#[test]
fn a_crash_shows_the_programs_standard_error_as_text() {
    let desk = Desk::new();
    desk.write("my.py", "raise ValueError('\\x1b[2J')");
    let report = desk.grade("cealalta my.py").run().stdout;
    for part in [
        "Limits: 5s",
        "exit status 1",
        "File \"my.py\", line 1",
        r"ValueError: \u{1b}[2J",
    ] {
        assert_has(&report, part);
    }
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn a_failed_assertion_reads_the_same_from_the_cache() {
    let desk = Desk::new();
    desk.write("my.c", "#include <assert.h>\nint main() { assert(0); }");
    for _ in 0..2 {
        assert_has(
            &desk.grade("cealalta my.c").run().stdout,
            "\n  my.c:2: main: ",
        );
    }
}

#[test]
fn help_says_that_this_is_no_sandbox() {
    assert_has(
        &castout("grade --help").run().answer(),
        "no security sandbox",
    );
}
