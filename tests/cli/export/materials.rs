//! Names, statements, pictures and programs.

use std::collections::BTreeMap;

use super::{desk_with_tests, export, run, scores, unpack};
use crate::desk::Desk;
use crate::run::{Run, castout};

fn under<'a>(files: &'a BTreeMap<String, String>, folder: &str) -> Vec<&'a str> {
    files
        .keys()
        .filter_map(|path| path.strip_prefix(folder))
        .collect()
}

#[test]
fn a_name_stays_text() {
    let desk = desk_with_tests();
    desk.write("task/ș #4 & b.in", "4\n");
    desk.write("task/ș #4 & b.out", "4\n");
    let named = |format| {
        let mut command = desk.enter(castout(&format!(
            "export task --format {format} -o out.zip"
        )));
        let outcome = command.arg("--name=a: \"50%\" \\x_{#}\ntime=9").run();
        assert!(
            outcome.stderr.contains("only its name and limits"),
            "{outcome:?}"
        );
        unpack(&desk, format)
    };
    let files = named("kilonova");
    let start = "problem_name=a: \"50%\" \\x_{#} time=9\ntest_name=a-50-x_-time-9\n";
    assert!(files["grader.properties"].starts_with(start));
    assert_eq!(files["tests/04-b.in"], "4\n");
    let files = named("icpc");
    assert!(files["problem.yaml"].contains("\nname: \"a: \\\"50%\\\" \\\\x_{#} time=9\"\n"));
    let title = r#"\problemname{a: "50\%" \textbackslash{}x\_\{\#\} time=9}"#;
    assert!(files["problem_statement/problem.en.tex"].starts_with(title));
}

#[test]
fn statements_come_with_their_pictures() {
    let desk = desk_with_tests();
    desk.write("task/sum.task", "time: 2s\n");
    let english = "# Sums\n\nIf $ a \\leq b $, see ![a tree](img/my%20tree.png).\n";
    desk.write("task/sum.md", english);
    desk.write(
        "task/statement-ro.md",
        "\u{feff}# Cerință\r\n~[my tree.png|width=9em]\r\n# Date\r\n",
    );
    desk.write("task/img/my tree.png", "one\r\n");
    desk.write("task/my tree.png", "two");

    export(&desk, "task --format kilonova");
    let files = unpack(&desk, "kilonova");
    assert_eq!(
        files["attachments/statement-en.md"],
        "# Sums\n\nIf $ a \\leq b $, see ~[my-tree-2.png].\n"
    );
    assert_eq!(
        files["attachments/statement-ro.md"],
        "# Cerință\n~[my-tree.png|width=9em]\n# Date\n"
    );
    assert_eq!(files["attachments/my-tree-2.png"], "one\r\n");

    export(&desk, "task --format icpc");
    let files = unpack(&desk, "icpc");
    assert_eq!(
        files["problem_statement/problem.en.tex"],
        "\\problemname{Sums}\n\nIf $a \\leq b$, see \\includegraphics[width=0.5\\textwidth]{my-tree-2.png}.\n"
    );
    assert!(
        files["problem_statement/problem.ro.tex"]
            .starts_with("\\problemname{sum}\n\n\\section*{Cerință}")
    );
    assert_eq!(files["problem_statement/my-tree.png"], "two");
    assert!(files["problem.txt"].contains("If a ≤ b, see"));

    for (text, refusal) in [
        (&b"![](lost.png)"[..], "cannot take the picture lost.png"),
        (b"![](sum.task)", "shows only png"),
        (b"Cerin\xfe\xe3", "not in UTF-8"),
        (&[b'a'; 300_000], "may have 256 KiB"),
    ] {
        desk.write("task/sum.md", text);
        run(&desk, "export task --format icpc -o out.zip").assert_refused(refusal);
    }

    // With another task in the folder, `statement-ro.md` may be either's.
    desk.write("task/sum.md", "Add.");
    desk.write("task/other.task", "");
    export(&desk, "task/sum.task --tests icpc/data --format kilonova");
    let files = unpack(&desk, "shared");
    assert_eq!(files["attachments/statement-en.md"], "Add.");
    assert!(!files.contains_key("attachments/statement-ro.md"));
}

#[test]
fn a_program_is_filed_by_what_it_earns() {
    let desk = desk_with_tests();
    desk.write("task/a.task", "reference: slow one.py\ntime: 5s\n");
    for (path, source) in [
        ("slow one.py", "print(input())"),
        ("solutions/some.py", "print(1)"),
        ("solutions/crash.py", "exit(3)"),
        ("solutions/broken.py", "print("),
        ("submissions/accepted/some.py", "print(0)"),
    ] {
        desk.write(&format!("task/{path}"), source);
    }
    let filed = |flags: &str| {
        let notes = export(&desk, &format!("task --format {flags}"));
        (
            under(&unpack(&desk, "out"), "submissions/").join(" "),
            notes,
        )
    };
    let (paths, notes) = filed("icpc");
    assert_eq!(
        paths,
        "accepted/slow-one.py partially_accepted/some.py run_time_error/crash.py wrong_answer/some-2.py"
    );
    assert!(
        notes.contains("broken.py is left out: it does not compile"),
        "{notes}"
    );
    assert!(
        notes.contains("some.py is filed by its verdict here: wrong answer"),
        "{notes}"
    );
    assert!(
        filed("icpc --pass-fail")
            .0
            .ends_with("wrong_answer/some-2.py wrong_answer/some.py")
    );
    assert_eq!(filed("icpc --files a.in a.out").0, "");
    assert_eq!(
        filed("kilonova").0,
        "accepted/some-2.py broken.py crash.py slow-one.py some.py"
    );
}

#[test]
fn the_example_task_is_judged_alike_in_each_format() {
    let desk = Desk::new();
    let task = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/centre");
    std::os::unix::fs::symlink(task, desk.path("centre")).unwrap();
    assert_eq!(scores(&desk, "centre centre/solutions"), [20.0, 100.0]);
    for format in super::FORMATS {
        export(&desk, &format!("centre --format {format}"));
        assert_eq!(scores(&desk, "out.zip centre/solutions"), [20.0, 100.0]);
    }
}

#[test]
fn only_examples_are_shown_to_everyone_and_each_once() {
    let desk = Desk::new();
    let write = |name: &str, number: u32| {
        for extension in ["in", "out"] {
            desk.write(&format!("t/{name}.{extension}"), format!("{number}\n"));
        }
    };
    // The inputs of the samples, and how many secret tests there are.
    let shown = || {
        export(&desk, "t --format icpc --pass-fail");
        let files = unpack(&desk, "out");
        let inputs = |folder| {
            let is_input = |path: &str| path.starts_with(folder) && path.ends_with(".in");
            Vec::from_iter(
                files
                    .iter()
                    .filter(|it| is_input(it.0))
                    .map(|it| it.1.trim()),
            )
        };
        (inputs("data/sample").join(" "), inputs("data/secret").len())
    };
    desk.write("t/t.task", "n\nwhere\n1 <= n <= 99\nreference: r.py");
    desk.write("t/r.py", "print(input())");
    write("examples/1", 42);
    let (samples, secret) = shown();
    assert!(samples == "42" && secret >= 20, "{samples}, {secret}");

    write("tests/01-example", 42);
    write("tests/Sample2", 7);
    write("tests/counterexample", 13);
    assert_eq!(shown(), ("42 7".to_owned(), 1));
    desk.write("t/t.task", "time: 2s");
    assert_eq!(shown(), ("42 7".to_owned(), 1));
}

#[test]
fn what_a_judge_would_object_to_gets_a_note() {
    let desk = desk_with_tests();
    desk.write("task/t.task", "n\nwhere\n1 <= n <= 9\nreference: r.py");
    desk.write("task/r.py", "print(1)");
    desk.write("task/1.in", "1\r\n");
    desk.write("task/2.in", "2 \n");
    desk.write("task/3.in", "3");
    let notes = export(&desk, "task --format icpc");
    for note in [
        "the task has no examples",
        "validator will reject 2 of its tests, such as 2: line 1, column 2",
        "r.py is filed by its verdict here: wrong answer",
    ] {
        assert!(notes.contains(note), "{notes}");
    }
}
