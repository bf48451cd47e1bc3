use castout_judge::problem::Files;

use super::*;

#[test]
fn every_layout_is_paired_in_natural_order() {
    for (pairs, expected) in [
        ("2.in>2.out 10.in>10.out", "2 10"),
        ("0-Sum.IN>0-sum.OK 1-sum.in>1-SUM.ok", "0-Sum 1-sum"),
        (
            "grader_test9.in>grader_test9.ok grader_test10.in>grader_test10.ok",
            "grader_test9 grader_test10",
        ),
        ("input.01>output.01 input.07-big>output.07-big", "01 07-big"),
        ("INPUT1.TXT>OUTPUT1.TXT input_2.txt>output_2.txt", "1 2"),
        (
            "input/input1.txt>output/output1.txt input/input2.txt>output/output2.txt",
            "1 2",
        ),
        ("in/1.txt>out/1.txt in/2.in>out/2.out", "1 2"),
        (
            "a/sum-subtask2-3.input>a/sum-subtask2-3.sol b/test-7.in>b/test-7.ans",
            "sum-subtask2-3 test-7",
        ),
        ("t/g1/1.in>t/g1/1.ans t/g2/1.in>t/g2/1.ans", "g1/1 g2/1"),
        ("tests/01>tests/01.a tests/02>tests/02.a", "01 02"),
        ("input1.in>output1.out ok1.in>ok1.out", "input1 ok1"),
        ("a.in>a.out b.in.txt>b.out.txt", "a b"),
    ] {
        let folder = Folder::of(&pairs.replace('>', " "));
        let problem = folder.load("");
        assert_eq!(contents(&problem), pairs);
        assert_eq!(names(&problem), expected);
        assert_eq!(points(&problem), "50 50");
        assert!(problem.groups.is_empty() && problem.notes.is_empty());
    }
}

#[test]
fn stray_files_are_passed_over() {
    let folder = Folder::of(
        "1.in 1.out 2.in 2.out 1 1.cpp main.cpp main.out a.out readme.txt input.cpp input1.cpp \
         libfoo.a input.txt output.txt inputs.zip Makefile.in gradle.properties .castout-gen \
         ._1.in __MACOSX/3.in .git/4.in files/tests/5.in",
    );
    assert_eq!(contents(&folder.load("")), "1.in>1.out 2.in>2.out");
}

#[test]
fn a_task_is_named_after_its_folder() {
    let folder = Folder::of("sum/Tests/1.in sum/Tests/1.out");
    assert_eq!(folder.load("sum").name, "sum");
    assert_eq!(folder.load("sum/Tests").name, "sum");
}

#[test]
fn a_broken_folder_is_refused() {
    for (files, error) in [
        ("1.in 1.out 2.in", "2.in: this input has no answer"),
        (
            "1.in 1.out output.02",
            "output.02: this answer has no input",
        ),
        (
            "1.in 1.out 1.ok",
            "1.out: its test has two answers: this, and 1.ok",
        ),
        ("main.cpp", ": it has no tests"),
        (
            "a/problem.xml b/1.in b/1.out",
            "a/problem.xml: this belongs to a task inside the folder",
        ),
        (
            "1.in 1.out interactor.cpp",
            "interactor.cpp: castout cannot judge an interactive task",
        ),
    ] {
        assert_eq!(Folder::of(files).error(""), error);
    }
}

#[test]
fn points_are_read_as_people_save_them() {
    let text = "\u{feff}Test Punctaj\r\n1\t12,5\r\n\r\n02 87.5\r\n";
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        let folder =
            Folder::of("sum001.in sum001.ok sum002.in sum002.ok").with("scores.txt", "1 1");
        assert_eq!(
            points(&folder.with("TESTE.TXT", bytes).load("")),
            "12.5 87.5"
        );
    }
}

#[test]
fn tests_left_out_share_the_rest() {
    let folder = Folder::of("1.in 1.ok 2.in 2.ok 3.in 3.ok").with("tests.txt", "2 40");
    let problem = folder.load("");
    assert_eq!(points(&problem), "30 40 30");
    assert!(folder.notes(&problem)[0].starts_with("tests.txt leaves out test 1"));
}

#[test]
fn bad_points_name_their_line() {
    for (text, error) in [
        ("1 5\n3 5", "tests.txt:2: there is no test 3"),
        ("1 5\n1 6", "tests.txt:2: test 1 is given points twice"),
        ("1 -5", "tests.txt:1: expected a number, not `-5`"),
        ("2 5", "tests.txt:1: test 2 may be a-2 or b-2"),
        (
            &" ".repeat(5 << 20),
            "tests.txt: such a file may have 4 MiB",
        ),
    ] {
        let folder = Folder::of("1.in 1.ok a-2.in a-2.ok b-2.in b-2.ok");
        assert_eq!(folder.with("tests.txt", text).error(""), error);
    }
}

#[test]
fn a_checker_is_never_guessed() {
    let folder = Folder::of("1.in 1.ok check.cpp");
    let problem = folder.load("");
    assert!(problem.checker.is_none());
    assert!(problem.notes[0].contains("--checker KIND FILE"));
    let problem = folder.with("sum.task", "checker: cms check.cpp").load("");
    assert!(problem.checker.is_some() && problem.notes.is_empty());
}

#[cfg(unix)]
#[test]
fn a_broken_link_matters_only_as_a_test() {
    use std::os::unix::fs::symlink;
    let folder = Folder::of("1.in 1.ok");
    symlink("gone", folder.path("notes")).unwrap();
    symlink(".", folder.path("again")).unwrap();
    assert_eq!(names(&folder.load("")), "1");
    symlink("gone", folder.path("2.in")).unwrap();
    symlink("gone", folder.path("2.ok")).unwrap();
    assert!(folder.error("").contains("cannot read 2.in"));
}

#[test]
fn the_files_of_a_run_by_hand_are_no_test_among_others() {
    let flags = Settings {
        files: Files::new("sum.in", "sum.out").ok(),
        ..Settings::default()
    };
    for (files, expected) in [
        ("1.in 1.ok sum.in sum.out", "1.in>1.ok"),
        ("1.in 1.ok sum.in", "1.in>1.ok"),
        ("1.in 1.ok sum.in sum.out sum.ok", "1.in>1.ok sum.in>sum.ok"),
        ("sum.in sum.out", "sum.in>sum.out"),
    ] {
        let folder = Folder::of(files);
        let problem = package::load(&folder.path(""), &flags).unwrap();
        assert_eq!(contents(&problem), expected);
    }
}

#[test]
fn a_grader_or_an_interactor_is_refused_beside_a_task_file_too() {
    for file in ["grader.cpp", "interactor.py"] {
        let folder = Folder::of("1.in 1.ok").with(file, "");
        let refusal = format!("{file}: castout cannot judge");
        assert!(folder.error("").starts_with(&refusal));
        assert!(folder.with("sum.task", "").error("").starts_with(&refusal));
    }
    let folder = Folder::of("1.in 1.ok grader.cpp").with("sum.task", "checker: cms grader.cpp");
    assert_eq!(names(&folder.load("")), "1");
}
