//! Tasks that are not built in: folders, task files and our own packages.

use std::fs;

use castout_tasks::{CEALALTA, COSULETE};

use super::{Desk, assert_has, assert_verdict, source};
use crate::run::{Run, castout};
use crate::tools::lacks;

impl Desk {
    /// A folder `sum` of three tests, a right program and one that is wrong on the third.
    pub(super) fn with_sums() -> Self {
        let desk = Self::new();
        for (name, input, answer) in [("1", "1 2", "3"), ("2", "0 0", "0"), ("10", "5 -7", "-2")] {
            desk.write(&format!("sum/{name}.in"), format!("{input}\n"));
            desk.write(&format!("sum/{name}.out"), format!("{answer}\n"));
        }
        desk.script("right", "read a b; echo $((a + b))");
        desk.script("wrong", "read a b; echo $((a + ${b#-}))");
        desk
    }
}

#[test]
fn a_folder_is_a_task_whose_tests_share_100() {
    let desk = Desk::with_sums();
    let outcome = desk.grade("sum wrong").run();
    assert_eq!(outcome.status, Some(1));
    assert_eq!(
        outcome.stderr,
        "note: 3 tests, 1 s, 256 MiB, compared by tokens\n"
    );
    for part in [
        "  10  wrong answer",
        "line 1, number 1: expected -2, got 12",
        "Score: 66.67/100",
    ] {
        assert_has(&outcome.stdout, part);
    }
    let grades = desk.grades("sum right wrong");
    assert_eq!([&grades[0]["score"], &grades[1]["score"]], [100.0, 66.67]);
    assert!(grades[0]["score"].is_u64());
    assert_eq!(desk.grade("sum right").run().status, Some(0));
    desk.grade("sum right --csv sum/1.out")
        .run()
        .assert_refused("will not be overwritten");
    desk.write("a.c", "");
    desk.grade("a.c sum")
        .run()
        .assert_refused("name the task first");
    assert_eq!(fs::read_dir(desk.path("sum")).unwrap().count(), 6);
}

#[test]
fn a_program_reads_tests_from_windows_as_it_would_there() {
    let desk = Desk::with_sums();
    let utf16 = |text: &str| {
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>()
    };
    desk.write("sum/1.in", "\u{feff}1 2\r\n\x1a");
    desk.write("sum/1.out", "\u{feff}3\r\n");
    desk.write("sum/2.in", utf16("\u{feff}0 0\r\n"));
    desk.write("sum/2.out", utf16("\u{feff}0\r\n"));
    assert_eq!(desk.grades("sum right --compare exact")[0]["score"], 100);
}

#[test]
fn flags_override_a_task_file_which_overrides_its_tests() {
    let desk = Desk::new();
    desk.write("tests/1.in", "");
    desk.write("tests/1.ok", "Yes 0.5\n");
    desk.script("a", r"printf 'YES\n0.501\n'");
    let verdict = |arguments: &str| desk.grades(&format!("{arguments} a"))[0]["verdict"].clone();
    assert_eq!(verdict("tests --ignore-case"), "wrong_answer");
    assert_eq!(verdict("tests --tolerance 1e-2"), "wrong_answer");
    assert_eq!(verdict("tests --ignore-case --tolerance 1e-2"), "accepted");
    desk.write(
        "t.task",
        "\u{feff}tests: tests # here\r\ncase: ignore\r\ntolerance: 0.01\r\ntime: 2.5s\r\n",
    );
    assert_eq!(verdict("t.task"), "accepted");
    assert_eq!(verdict("t.task --tolerance 1e-4"), "wrong_answer");
    assert_eq!(verdict("t.task --compare lines"), "wrong_layout");
    assert_has(
        &desk.grade("t.task a --memory-limit 64M").run().stderr,
        "1 test, 2.5 s, 64 MiB",
    );
}

#[test]
fn a_mistake_in_a_setting_is_shown_in_place() {
    let desk = Desk::with_sums();
    for (text, parts) in [
        (
            "\ntme: 1s",
            [
                "t.task:2:1: there is no setting `tme`",
                "did you mean `time`?",
            ],
        ),
        ("memory: 64", ["t.task:1:9: `64` is no value", "as in 64M"]),
        (
            "time: 1\ntime: 2",
            ["t.task:2:1: `time` is set twice", "keep one"],
        ),
        (
            "checker: check.cpp",
            ["t.task:1:10", "testlib, cms, kilonova-legacy, kattis"],
        ),
        ("files: ../a.in a.out", ["t.task:1:8", "without a folder"]),
    ] {
        desk.write("t.task", text);
        let message = desk.grade("t.task right").run().refusal();
        parts.iter().for_each(|part| assert_has(&message, part));
    }
    desk.grade("sume right").run().assert_refused("sume");
    desk.grade("cosulet right")
        .run()
        .assert_refused("'cosulete'");
}

#[test]
fn a_program_that_opens_files_is_told_the_flag_that_then_works() {
    let desk = Desk::with_sums();
    let c = |input: &str, output: &str| {
        format!(
            "#include <stdio.h>\n#define TASK \"suma\"\nint main() {{ int a, b; fscanf({input}, \"%d %d\", &a, &b); \
             fprintf({output}, \"%d\\n\", a + b); }}"
        )
    };
    for (text, flag) in [
        (
            c(r#"fopen("suma.in", "r")"#, r#"fopen("suma.out", "w")"#),
            "--files suma.in suma.out",
        ),
        (
            c(r#"fopen(TASK ".in", "r")"#, r#"fopen(TASK ".out", "w")"#),
            "--files suma.in suma.out",
        ),
        (
            c(r#"fopen("input.txt", "r")"#, "stdout"),
            "--files input.txt -",
        ),
    ] {
        desk.write("a.c", text);
        assert_verdict(&desk.grades("sum a.c")[0], "wrong_channel", flag);
        assert_eq!(desk.grades(&format!("sum a.c {flag}"))[0]["score"], 100);
    }
}

#[test]
fn pascal_java_and_other_standards_are_graded() {
    let desk = Desk::with_sums();
    let java = |class: &str, sum: &str| {
        format!(
            "{class} {{ public static void main(String[] x) {{ var in = new java.util.Scanner(System.in); \
             System.out.println({sum}); }} }}"
        )
    };
    let sum = "in.nextInt() + in.nextInt()";
    for (tool, name, text, verdict) in [
        (
            "fpc",
            "a.pas",
            "var a, b: integer; begin read(a, b); a := a * 65536; writeln(a div 65536 + b) end."
                .to_owned(),
            "accepted",
        ),
        (
            "fpc",
            "b.pas",
            "begin x := 1 end.".to_owned(),
            "compile_error",
        ),
        (
            "javac",
            "tema 1.java",
            java("package p; class A {} public class Suma", sum),
            "accepted",
        ),
        (
            "javac",
            "b.java",
            java("class Main", "new long[1 << 28].length"),
            "memory_limit",
        ),
    ] {
        if lacks(tool) {
            continue;
        }
        desk.write(name, text);
        let grade = &desk.grades_of(desk.grade("sum --json --time-limit 1min").arg(name))[0];
        assert_eq!(grade["verdict"], verdict, "{grade}");
    }
    desk.write(
        "a.cpp",
        "static_assert(__cplusplus > 201703L); int main() { return 4; }",
    );
    assert_verdict(
        &desk.grades("sum a.cpp")[0],
        "compile_error",
        "static assertion",
    );
    assert_verdict(
        &desk.grades("sum a.cpp --std c++20")[0],
        "runtime_error",
        "status 4",
    );
    desk.grade("sum a.cpp --std 20")
        .run()
        .assert_refused("such as c++20");
}

#[test]
fn dependencies_and_free_points_count_as_on_kilonova() {
    let desk = Desk::with_sums();
    let rules = "groups=10,1,2\nweights=20,30,40\ndependencies=,1,2\ndefault_score=10\nconsole_input=true\n";
    desk.write("sum/grader.properties", rules);
    let grade = desk.grades("sum wrong").remove(0);
    let scores: Vec<_> = (0..3)
        .map(|group| grade["subtasks"][group]["score"].clone())
        .collect();
    assert_eq!(scores, [0, 0, 40]);
    assert_eq!(grade["score"], 50);
}

#[test]
fn our_own_packages_give_the_built_in_scores() {
    for (task, wrong) in [
        (&CEALALTA, "one-multiplication.cpp"),
        (&COSULETE, "mask-overflow.cpp"),
    ] {
        let desk = Desk::new();
        let program = task
            .programs
            .iter()
            .find(|program| program.file_name() == wrong)
            .unwrap();
        desk.write("a.cpp", source(task, wrong));
        desk.write("streams.cpp", program.source_for_streams().unwrap());
        let score = |arguments: String| {
            desk.grades(&format!("{arguments} --time-limit 1min"))[0]["score"].clone()
        };
        let built_in = score(format!("{} a.cpp", task.name));
        assert!((1..100).contains(&built_in.as_u64().unwrap()));
        for (format, program) in [("kilonova", "a.cpp"), ("icpc", "streams.cpp")] {
            let export = format!("export {} --format {format} -o task.zip", task.name);
            desk.enter(castout(&export)).run().answer();
            assert_eq!(score(format!("task.zip {program}")), built_in, "{format}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_test_larger_than_our_memory_is_streamed() {
    let desk = Desk::new();
    let line = "1234567 ".repeat(1 << 10) + "\r\n";
    desk.write("big/1.in", line.repeat(6 << 10));
    fs::hard_link(desk.path("big/1.in"), desk.path("big/1.out")).unwrap();
    desk.script("a", "cat");
    let mut capped = desk.enter(std::process::Command::new("sh"));
    let script = r#"ulimit -d 32768 && exec "$0" grade big a --json --threads 1 --time-limit 1min"#;
    capped.args(["-c", script, crate::run::EXECUTABLE]);
    assert_eq!(desk.grades_of(&mut capped)[0]["score"], 100);
}

#[test]
fn a_java_source_is_told_its_own_mistake_whatever_its_name() {
    if lacks("javac") {
        return;
    }
    let desk = Desk::with_sums();
    for (text, mistake) in [
        ("import x.Y; public class Sum {}", "package x does not"),
        (
            "import x.Y; import x.Z; public class A {} public class B {}",
            "is public, should be declared",
        ),
    ] {
        desk.write("A.java", text);
        assert_verdict(&desk.grades("sum A.java")[0], "compile_error", mistake);
    }
}
