use castout_judge::problem::{CheckerKind, CheckerPoints, Files};

use super::*;

const THREE: &str = "<tests><test/><test/><test/></tests>";

fn package(judging: &str, tests: &str, assets: &str) -> Folder {
    let descriptor = format!(
        r#"<problem short-name="sum"><judging {judging}><testset name="tests">
        <time-limit>1500</time-limit><memory-limit>1048576</memory-limit>
        <input-path-pattern>tests/%02d</input-path-pattern>
        <answer-path-pattern>tests/%02d.a</answer-path-pattern>
        {tests}</testset></judging>
        <assets><checker type="testlib"><source path="files/check.cpp"/></checker>{assets}</assets>
        </problem>"#
    );
    Folder::of(
        "tests/01 tests/01.a tests/02 tests/02.a tests/03 tests/03.a \
         files/tests/checker-tests/01 files/check.cpp check.cpp",
    )
    .with("problem.xml", descriptor)
}

#[test]
fn limits_files_and_checker_are_read() {
    let folder = package(r#"input-file="sum.in" output-file="""#, THREE, "");
    let problem = folder.load("");
    assert_eq!((&*problem.name, &*names(&problem)), ("sum", "01 02 03"));
    assert_eq!((problem.time.as_millis(), problem.memory), (1500, 1 << 20));
    assert_eq!(problem.files, Files::new("sum.in", "-").ok());
    assert_eq!(problem.tests[0].points, Some(100.0 / 3.0));
    let checker = problem.checker.unwrap();
    assert_eq!(
        (checker.kind, checker.path),
        (CheckerKind::Testlib, folder.path("files/check.cpp"))
    );
}

#[test]
fn groups_keep_their_policies_and_dependencies() {
    let tests = r#"<tests><test group="0" points="0"/><test group="1" points="40.0"/>
        <test group="2" points="60"/></tests><groups>
        <group name="0" points-policy="complete-group"/>
        <group name="1" points-policy="each-test"><dependencies><dependency group="0"/></dependencies></group>
        <group name="2" points-policy="complete-group"><dependencies><dependency group="1"/></dependencies></group>
        </groups>"#;
    let problem = package("", tests, "").load("");
    assert_eq!(
        groups(&problem),
        ["0 0 [0]", "1 sum [1] after [0]", "2 60 [2] after [0, 1]"]
    );
    assert_eq!(points(&problem), "- 40 -");
    assert_eq!(problem.checker_points, CheckerPoints::Points);
    let problem = package(r#"treat-points-from-checker-as-percent="true""#, tests, "").load("");
    assert_eq!(problem.checker_points, CheckerPoints::Percent);
}

#[test]
fn what_cannot_be_judged_is_refused() {
    for (judging, tests, assets, error) in [
        (
            "",
            THREE,
            "<interactor/>",
            "6: castout cannot judge an interactive task",
        ),
        (
            r#"run-count="2""#,
            THREE,
            "",
            "1: castout cannot judge a task that runs",
        ),
        (
            "",
            "<test-count>4</test-count>",
            "",
            "3: the package lacks tests/04",
        ),
        ("", "<tests>", "", "5: expected 'tests' tag"),
    ] {
        let found = package(judging, tests, assets).error("");
        assert!(
            found.starts_with(&format!("problem.xml:{error}")),
            "{found}"
        );
    }
}
