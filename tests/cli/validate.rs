//! `castout validate`

use std::io::{self, Read};

use serde_json::json;

use crate::run::{Run, answer, castout, objects, refused};

#[test]
fn a_valid_file_gets_its_subtasks() {
    assert_eq!(
        answer("validate suprema inputs/suprema.in"),
        "inputs/suprema.in: valid, in subtasks 2, 3, 4, 5\n"
    );
    assert_eq!(
        answer("validate cosulete inputs/cosulete.in"),
        "inputs/cosulete.in: valid\n"
    );
}

#[test]
fn a_bad_file_sets_the_status_and_the_rest_are_still_checked() {
    for (files, status, verdicts) in [
        ("-", 1, "<stdin>: invalid\n"),
        ("absent -", 2, "absent: unreadable\n<stdin>: invalid\n"),
        ("- inputs", 2, "<stdin>: invalid\ninputs: unreadable\n"),
    ] {
        let outcome = castout(&format!("validate cosulete {files} inputs/cosulete.in"))
            .feed("1 1\r\n5\r\n1\r\n");
        assert_eq!(outcome.status, Some(status));
        assert_eq!(
            outcome.stdout,
            verdicts.to_owned() + "inputs/cosulete.in: valid\n"
        );
        let error = "error: <stdin>:1:4: a line must end with LF, not CRLF [line-ending]";
        assert!(outcome.stderr.contains(error), "{}", outcome.stderr);
    }
}

#[test]
fn json_has_the_place_the_rule_and_the_warnings() {
    let outcome = castout("validate cealalta --json --subtask 1 inputs/cealalta.in - absent")
        .feed("1\n9\n2\n4 4\n");
    let [invalid, valid, unreadable] = &objects(&outcome.stdout)[..] else {
        panic!("{outcome:?}");
    };
    let found = ["valid", "line", "column", "rule"].map(|key| &invalid[key]);
    assert_eq!(json!(found), json!([false, 2, 1, "subtask"]));
    assert_eq!(valid["subtasks"], json!([1, 2, 3, 4, 5]));
    assert_eq!(valid["warnings"][0]["line"], 4);
    assert_eq!(unreadable.get("valid"), Some(&json!(null)));
}

#[test]
fn a_subtask_must_exist() {
    refused("validate suprema - --subtask 0", "subtasks 1 to 5");
    refused("validate suprema - --subtask 6", "subtasks 1 to 5");
    refused("validate cosulete - --subtask 1", "no subtasks");
}

#[test]
fn endless_input_is_invalid() {
    for byte in *b"1 \n\0" {
        for start in ["", "1\n", "1\n5\n1\n4\n"] {
            let endless = start.as_bytes().chain(io::repeat(byte));
            let outcome = castout("validate cealalta -").stream(endless);
            assert_eq!(outcome.status, Some(1));
            assert!(outcome.stderr.len() < 1000);
        }
    }
}
