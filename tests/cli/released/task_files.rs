//! Task files that a release read. Each has a valid input beside it.

use std::fs;
use std::path::Path;

use crate::run::{Run, castout};

/// Each task file, with edits of its input that break one constraint each. An edit is a line's
/// number and its new text.
const BREACHES: [(&str, &str); 6] = [
    (
        "lists",
        "1: 3 10, 2: 1 1 4, 2: 1 3 5, 2: 1 3 14, 3: 0 9 90, 3: 2 9 90, 3: 1 8 89, 4: 2 3 1, \
         4: 2 0 0, 5: 4 2 1 3, 5: 4 0 1 2, 5: 4 0 3 3, 6: 91 5, 6: 97 3",
    ),
    (
        "arithmetic",
        "2: -3 1 -49 -11 -1 16, 2: -4 -1 -49 -11 -1 16, 2: -4 1 49 -11 -1 16, 3: 0 1, 3: -1 0",
    ),
    (
        "rows",
        "2: 1 3, 2: 4 7, 3: 4 9, 5: 5 5, 6: 2 4, 7: 1 4, 9: 3 1, 10: 1 2 1, 10: 2 1 2, 11: sub 9",
    ),
    (
        "strings",
        "3: .x, 3: .#., 5: 1 3 2, 5: 1 3 4, 7: adX7, 7: aaX7, 7: acX7a, 8: +/* !a~",
    ),
    (
        "graphs",
        "3: 1 2, 4: 3 2, 7: 2 1, 7: 3 3, 8: 1 4, 11: 1 3, 14: 1 2, 14: 2 1, 16: 2 1",
    ),
    (
        "pasted",
        "1: 2000000001 1 200000, 1: 1 2000000001 200000, 1: 1 -6 200000, 1: 1 6 200000, \
         1: 1 1 199999, 1: 1 1 250001, 2: 0 3, 2: 3 2, 2: 3 3, 4: 1 2",
    ),
];

#[test]
fn task_files_allow_what_they_did_and_nothing_more() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/released/tasks-1");
    for (name, edits) in BREACHES {
        let validate = |input: &str| {
            let mut command = castout(&format!("validate {name}.task -"));
            command.current_dir(&folder).feed(input)
        };
        let valid = fs::read_to_string(folder.join(format!("{name}.in"))).unwrap();
        let outcome = validate(&valid);
        assert_eq!(outcome.status, Some(0), "{name}: {outcome:?}");
        for edit in edits.split(", ") {
            let (number, text) = edit.split_once(": ").unwrap();
            let first = number.parse::<usize>().unwrap() - 1;
            let mut lines: Vec<_> = valid.lines().collect();
            lines[first] = text;
            let outcome = validate(&(lines.join("\n") + "\n"));
            assert_eq!(outcome.status, Some(1), "{name}, {edit}: {outcome:?}");
        }
    }
}
