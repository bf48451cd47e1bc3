//! A task's own checker, of each kind and in each format.

use super::{FORMATS, desk_with_tests, export, run, scores, tool, unpack};
use crate::desk::Desk;
use crate::run::Run;

/// Each kind with the places of its output and answer, and its replies of all, half and nothing.
/// Test 2 is worth 30, so that 15 points are half of it.
const KINDS: [(&str, usize, usize, [&str; 3]); 4] = [
    ("testlib", 2, 3, ["0||", "7||points 15 near", "1||far"]),
    ("cms", 3, 2, ["0|1|", "0|0.5|near", "0|0|far"]),
    (
        "kilonova-legacy",
        1,
        2,
        ["0|100 ok|", "0|50 near|", "0|0 far|"],
    ),
    ("kattis", 0, 2, ["42||", "42|15|", "43||far"]),
];

/// A reply is the status, standard output and standard error, between bars. A Kattis checker writes
/// its score in place of the output.
const C: &str = r#"
#include "lib/reply.h"
#include "lib/reply.h"
int main(int argc, char** argv) {
    int got = 0, right = 0;
    fscanf(OUTPUT ? fopen(argv[OUTPUT], "r") : stdin, "%d", &got);
    fscanf(fopen(argv[ANSWER], "r"), "%d", &right);
    char *reply = strdup(REPLIES[got == right ? 0 : got == -right ? 1 : 2]), path[999];
    int status = atoi(strsep(&reply, "|"));
    char* said = strsep(&reply, "|");
    sprintf(path, "%s/score.txt", argv[3]);
    if (*said) fputs(said, OUTPUT ? stdout : fopen(path, "w"));
    fputs(reply, stderr);
    if (status) return status;
}
"#;
const PYTHON: &str = r#"from __future__ import annotations
import sys
from reply import *
got = (open(sys.argv[OUTPUT]) if OUTPUT else sys.stdin).read().strip()  # "ș??/" \
right = open(sys.argv[ANSWER]).read().strip()
status, said, message = REPLIES[0 if got == right else 1 if got == "-" + right else 2].split("|")
if said:
    print(said, file=sys.stdout if OUTPUT else open(sys.argv[3] + "/score.txt", "w"), flush=True)
print(message, file=sys.stderr)
sys.exit(int(status))
"#;

fn desk((_, output, answer, replies): (&str, usize, usize, [&str; 3])) -> Desk {
    let desk = desk_with_tests();
    desk.write("task/tests.txt", "1 20\n2 30\n3 50\n");
    desk.write("check.c", C);
    desk.write("check.cpp", C);
    desk.write("check.py", PYTHON);
    let list = format!("{replies:?}");
    let header = format!(
        "#pragma once\n#include \"../system.h\"\nenum {{ OUTPUT = {output}, ANSWER = {answer} }};\n\
         const char* REPLIES[] = {{{}}};",
        list.trim_matches(['[', ']'])
    );
    desk.write("lib/reply.h", header);
    desk.write(
        "system.h",
        "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n",
    );
    desk.write(
        "reply.py",
        format!("OUTPUT, ANSWER, REPLIES = {output}, {answer}, {list}\n"),
    );
    desk.script("class/1", "cat");
    desk.script("class/2", "sed s/2/-2/");
    desk.script("class/3", "sed s/3/9/");
    desk
}

fn check_each_kind(file: &str) {
    for kind in KINDS {
        let (desk, task) = (desk(kind), format!("task --checker {} {file}", kind.0));
        for format in FORMATS {
            export(&desk, &format!("{task} --format {format}"));
            assert_eq!(
                scores(&desk, "out.zip class"),
                [100.0, 85.0, 50.0],
                "{task} {format}"
            );
        }
    }
}

#[test]
fn a_checker_in_c_keeps_its_scores() {
    check_each_kind("check.c");
}

#[test]
fn a_checker_in_python_keeps_its_scores() {
    check_each_kind("check.py");
}

#[test]
fn an_adapted_checker_can_be_exported_again() {
    let desk = desk(KINDS[0]);
    export(&desk, "task --checker testlib check.cpp --format kilonova");
    let files = unpack(&desk, "again");
    let properties = &files["attachments/checker.cpp.att_props"];
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(properties).unwrap(),
        serde_json::json!({"visible": false, "private": true, "exec": true})
    );
    export(&desk, "again --format icpc");
    assert_eq!(scores(&desk, "out.zip class"), [100.0, 85.0, 50.0]);
}

/// castout does not pass a group's flags, so this calls the validator as a judge does.
#[test]
fn a_judge_gets_a_groups_points_or_a_plain_verdict() {
    for (file, build) in [("c", "gcc -o built"), ("py", "true")] {
        let desk = desk(KINDS[1]);
        let judge = |flags: &str, output: &str| {
            let folder = format!("package{}", flags.len() + output.len());
            export(
                &desk,
                &format!("task --checker cms check.{file} --format icpc {flags}"),
            );
            let files = unpack(&desk, &folder);
            let rules = files
                .get("data/secret/02/testdata.yaml")
                .map(String::as_str);
            let flags = rules.map_or("", |it| it.split_once("output_validator_flags:").unwrap().1);
            let source = format!("{folder}/output_validators/checker/checker.{file}");
            assert_eq!(tool(&desk, build).arg(&source).run().status, Some(0));
            let start = if file == "c" {
                "./built".to_owned()
            } else {
                format!("python3 {source}")
            };
            let command = format!("{start} task/2.in task/2.out {folder}/ {flags}");
            let status = tool(&desk, &command).feed(output).status;
            let score = std::fs::read_to_string(desk.path(&format!("{folder}/score.txt")));
            (
                status.unwrap(),
                score.ok().map(|it| it.trim().parse().unwrap()),
            )
        };
        assert_eq!(judge("", "2"), (42, Some(30.0)));
        assert_eq!(judge("", "-2"), (42, Some(15.0)));
        assert_eq!(judge("", "999"), (43, None));
        assert_eq!(judge("--pass-fail", "2"), (42, None));
        assert_eq!(judge("--pass-fail", "-2"), (43, None));
    }
}

#[test]
fn a_checker_that_no_judge_could_use_is_refused() {
    let desk = desk(KINDS[1]);
    desk.script("script", "echo 1");
    desk.write("check.rs", "fn main() {}");
    desk.write("clash.c", format!("int fork;\n{C}"));
    for (checker, refusal) in [
        ("cms script", "is not a source"),
        ("cms check.rs", "is in Rust, and cannot be adapted"),
        ("testlib check.c", "it behaves as the kind `cms`"),
        ("cms clash.c", "as one file in the package"),
    ] {
        let command = format!("export task --format icpc -o out.zip --checker {checker}");
        run(&desk, &command).assert_refused(refusal);
    }
}
