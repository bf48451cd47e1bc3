use std::time::Duration;

use super::*;

#[test]
fn flags_override_the_file_and_the_file_its_package() {
    let folder = Folder::of("old/1.in old/1.ok other/7.in other/7.ok")
        .with(
            "old/grader.properties",
            "time=3\nmemory=64\ndefault_score=10",
        )
        .with(
            "sum.task",
            "tests: old\ntime: 2s\nmemory: 32M\nchecker: cms check.cpp",
        );
    let mut flags = Settings {
        time: Some(Duration::from_secs(5)),
        ..Settings::default()
    };
    let problem = package::load(&folder.path(""), &flags).unwrap();
    assert_eq!((&*problem.name, problem.time.as_secs()), ("sum", 5));
    assert_eq!((problem.memory, problem.free_points), (32 << 20, 10.0));
    assert_eq!(problem.checker.unwrap().path, folder.path("check.cpp"));
    flags.tests = Some(folder.path("other"));
    assert_eq!(
        names(&package::load(&folder.path(""), &flags).unwrap()),
        "7"
    );
}

#[test]
fn only_likely_folders_are_looked_at() {
    let folder = Folder::of(
        "1.in 1.out tests/2.in tests/2.out failing.in old.out Downloads/3.in Downloads/3.out \
         data/old/problem.yaml data/old/4.in data/old/4.ans",
    );
    let folder = folder.with("sum.task", "");
    let problem = folder.load("sum.task");
    assert_eq!(names(&problem), "1 2");
    assert_eq!(
        folder.notes(&problem),
        ["failing.in has no answer, so it is no test"]
    );
}

#[test]
fn named_tests_must_be_whole_and_others_need_not_exist() {
    let folder = Folder::of("failing.in").with("sum.txt", "time: 2s");
    assert!(folder.load("sum.txt").tests.is_empty());
    let folder = folder.with("sum.txt", "tests: .");
    assert!(
        folder
            .error("sum.txt")
            .ends_with("failing.in: this input has no answer")
    );
    assert!(
        folder
            .with("sum.txt", "\ntme: 2s")
            .error("sum.txt")
            .starts_with("sum.txt:2: ")
    );
}

#[test]
fn task_files_that_share_a_folder_take_the_tests_with_their_name() {
    let folder = Folder::of("sum1.in sum1.ok sum/2.in sum/2.ok sums1.in sums1.ok 3.in 3.ok");
    let folder = folder.with("sum.task", "").with("sums.task", "");
    assert_eq!(
        folder.error(""),
        ": it has several task files: sum.task, sums.task"
    );
    let problem = folder.load("sum.task");
    assert_eq!(names(&problem), "2 sum1");
    assert!(folder.notes(&problem)[0].starts_with("3.in may be another task's"));
    assert_eq!(names(&folder.load("sums.task")), "sums1");
}

#[test]
fn the_last_output_of_a_program_is_no_answer() {
    let folder = Folder::of("sum.in sum.out 1.in 1.out").with("sum.task", "files: sum.in sum.out");
    assert_eq!(names(&folder.load("")), "1");
}

#[test]
fn a_package_beside_it_keeps_its_rules() {
    for place in ["", "tests/"] {
        let folder = Folder::of("tests/1.in tests/1.ok").with("sum.task", "");
        let folder = folder.with(&format!("{place}grader.properties"), "groups=1\nweights=70");
        assert_eq!(groups(&folder.load("")), ["- 70 [0]"]);
    }
}

#[test]
fn a_source_is_not_parsed_as_a_task() {
    let error = Folder::of("main.cpp").error("main.cpp");
    assert_eq!(error, "main.cpp: it is a program, and not a task");
}

#[test]
fn other_tests_keep_the_limits_of_its_package() {
    for (settings, package) in [("", ""), ("", "tests/"), ("tests: old", "old/")] {
        let folder = Folder::of(&format!(
            "{package}1.in {package}1.ok other/7.in other/7.ok"
        ))
        .with("sum.task", settings)
        .with(&format!("{package}grader.properties"), "time=3");
        let flags = Settings {
            tests: Some(folder.path("other")),
            ..Settings::default()
        };
        let problem = package::load(&folder.path("sum.task"), &flags).unwrap();
        assert_eq!((&*names(&problem), problem.time.as_secs()), ("7", 3));
    }
}
