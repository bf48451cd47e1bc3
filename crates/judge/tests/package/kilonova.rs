use castout_judge::problem::{CheckerKind, Files, Layout};

use super::*;

fn archive(properties: &str) -> Folder {
    Folder::of("0-s.in 0-s.ok 1-s.in 1-s.ok 2-s.in 2-s.ok 10-s.in 10-s.ok attachments/9.in")
        .with("grader.properties", properties)
}

#[test]
fn properties_give_limits_files_and_groups() {
    let problem = archive(
        "problem_name=Sum\r\ntime=0.25\r\nmemory=1.5\r\nconsole_input=false\r\ntest_name=s\r\n\
         default_score=10\r\ngroups=0,1,2;10\r\nweights=0,30,60\r\ndependencies=,1,2\r\n",
    )
    .load("");
    assert_eq!(
        groups(&problem),
        ["- 0 [0]", "- 30 [0, 1]", "- 60 [1, 2, 3]"]
    );
    assert_eq!(points(&problem), "- - - -");
    assert_eq!((&*problem.name, problem.free_points), ("Sum", 10.0));
    assert_eq!((problem.time.as_millis(), problem.memory), (250, 3 << 19));
    assert_eq!(problem.files, Files::new("s.in", "s.out").ok());
    assert_eq!(problem.comparison.layout, Layout::Lines);
}

#[test]
fn tests_without_numbers_count_from_zero() {
    let folder = Folder::of("t2.in t2.ok t10.in t10.ok").with("sum.properties", "time=1");
    assert_eq!(
        points(&folder.with("tests.txt", "0 70\n1 30").load("")),
        "30 70"
    );
}

#[test]
fn a_checker_has_the_kind_of_its_name() {
    for (name, kind) in [
        ("attachments/checker.cpp17", CheckerKind::Cms),
        (
            "attachments/checker_legacy.cpp",
            CheckerKind::KilonovaLegacy,
        ),
    ] {
        let folder = archive("")
            .with(name, "int main;")
            .with("attachments/sample.cpp", "x");
        let checker = folder.load("").checker.unwrap();
        assert_eq!((checker.kind, checker.path), (kind, folder.path(name)));
        let unused = folder
            .with(&format!("{name}.att_props"), r#"{"exec":false}"#)
            .load("");
        assert!(unused.checker.is_none() && unused.notes.len() == 1);
    }
}

#[test]
fn bad_properties_name_their_line() {
    for (properties, error) in [
        ("groups=0-3\nweights=5", "1: there is no test 3"),
        ("groups=0-2\nweights=5", "1: test 10-s is in no group"),
        (
            "groups=0-2,10\nweights=5",
            "2: there are 2 groups, and `weights` has 1 values",
        ),
        (
            "groups=0-2,10\nweights=5,5\ndependencies=,3",
            "3: there is no group 3",
        ),
        ("time=0", "1: expected a time limit in seconds, not `0`"),
        (
            "task_type=communication",
            "1: castout cannot judge a task of the type `communication`",
        ),
    ] {
        assert_eq!(
            archive(properties).error(""),
            format!("grader.properties:{error}")
        );
    }
}

#[test]
fn a_grader_is_refused() {
    let folder = archive("").with("attachments/main.cpp", "int main;");
    let folder = folder.with(
        "attachments/main.cpp.att_props",
        r#"{"visible":true,"exec":true}"#,
    );
    assert!(
        folder
            .error("")
            .starts_with("attachments/main.cpp: castout cannot judge")
    );
}

#[test]
fn other_tests_keep_the_limits_and_the_checker() {
    let folder = archive("time=3\ngroups=0-2;10\nweights=70").with("attachments/checker.py", "x");
    let mine = Folder::of("a.in a.out");
    let flags = Settings {
        tests: Some(mine.path("")),
        ..Settings::default()
    };
    let problem = package::load(&folder.path(""), &flags).unwrap();
    assert_eq!((&*names(&problem), &*points(&problem)), ("a", "100"));
    assert_eq!((problem.time.as_secs(), problem.groups.len()), (3, 0));
    assert_eq!(problem.checker.unwrap().kind, CheckerKind::Cms);
}

#[test]
fn case_does_not_matter_and_a_mistyped_key_gets_a_note() {
    let folder = archive("Console_Input=False\ntest_name=s\ntags=dp\ntime_limit=3");
    let problem = folder.load("");
    assert_eq!(problem.files, Files::new("s.in", "s.out").ok());
    assert_eq!(
        folder.notes(&problem),
        ["`time_limit` in grader.properties is no key of Kilonova's, and is not read"]
    );
}
