//! The files that describe a package. The first byte picks the format, and the parts are the texts
//! of its descriptors, in order. An empty part leaves its file out.

#![no_main]

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use castout_fuzz::{parts, unmarked, utf16};
use castout_judge::package;
use castout_judge::problem::{Problem, Settings};

struct Format {
    descriptors: &'static [&'static str],
    /// The names of its tests and programs, with spaces between them.
    others: &'static str,
}

const FORMATS: [Format; 3] = [
    // Without the first descriptor, this one is a plain folder of tests.
    Format {
        descriptors: &[
            "grader.properties",
            "tests.txt",
            "attachments/extra.cpp.att_props",
        ],
        others: "1-a.in 1-a.ok 2-b.in 2-b.ok 3-c.in 3-c.ok attachments/extra.cpp",
    },
    Format {
        descriptors: &[
            "problem.yaml",
            "data/testdata.yaml",
            "data/secret/testdata.yaml",
            "data/secret/a/testdata.yaml",
            "data/secret/b/test_group.yaml",
            "domjudge-problem.ini",
            ".timelimit",
        ],
        others: "data/sample/1.in data/sample/1.ans data/secret/a/1.in data/secret/a/1.ans \
            data/secret/a/2.in data/secret/a/2.ans data/secret/b/1.in data/secret/b/1.ans \
            output_validators/check.cpp",
    },
    Format {
        descriptors: &["problem.xml"],
        others: "tests/01 tests/01.a tests/02 tests/02.a tests/03 tests/03.a check.cpp",
    },
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, texts)) = data.split_first() else {
        return;
    };
    let format = &FORMATS[usize::from(choice) % FORMATS.len()];
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &[u8]| {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    let descriptors = format.descriptors.iter().zip(parts::<7>(texts));
    let descriptors = descriptors.filter(|(_, text)| !text.is_empty());
    format
        .others
        .split(' ')
        .for_each(|name| write(name, b"1\n"));
    descriptors
        .clone()
        .for_each(|(name, text)| write(name, text));
    let as_given = load(folder.path());

    for (name, text) in descriptors {
        if let Some(text) = unmarked(text).filter(|text| !text.contains('\r')) {
            write(name, &utf16(&text.replace('\n', "\r\n")));
        }
    }
    assert_eq!(load(folder.path()), as_given, "in UTF-16 with CRLF");
});

/// What the package says, or its error, in a form that can be compared.
fn load(folder: &Path) -> String {
    let problem = match package::load(folder, &Settings::default()) {
        Ok(problem) => problem,
        Err(error) => return format!("{error:?}"),
    };
    assert_sound(&problem);
    let tests = (problem.tests.iter()).map(|test| (&test.name, test.points));
    let groups = (problem.groups.iter()).map(|group| {
        (
            &group.name,
            &group.tests,
            &group.prerequisites,
            problem.points_of(group),
        )
    });
    let scoring = (
        Vec::from_iter(tests),
        Vec::from_iter(groups),
        problem.free_points,
    );
    let running = (problem.time, problem.memory, &problem.files);
    let checking = (
        problem.comparison,
        &problem.checker,
        &problem.checker_arguments,
    );
    format!(
        "{:?}",
        (&problem.name, scoring, running, checking, &problem.notes)
    )
}

/// Asserts what grading relies on.
fn assert_sound(problem: &Problem) {
    assert!(!problem.time.is_zero() && problem.memory > 0);
    let names: HashSet<_> = problem.tests.iter().map(|test| &test.name).collect();
    assert_eq!(names.len(), problem.tests.len());
    for group in &problem.groups {
        assert!(!group.tests.is_empty() && group.tests.is_sorted_by(|a, b| a < b));
        let mut tests = group.tests.iter().chain(&group.prerequisites);
        assert!(tests.all(|&test| test < problem.tests.len()));
    }
    assert_eq!(problem.score(|_| 0.0), problem.free_points);
    assert!(problem.score(|_| 1.0) >= problem.free_points);
}
