//! What `scripts/verify-packages` cannot see in an ICPC package.

use castout_tasks::{CEALALTA, COSULETE, Group, SUPREMA, Task};

use super::{Unpacked, tool};
use crate::run::Run;

const ACCEPT: i32 = 42;
const REJECT: i32 = 43;

/// Small inputs, each value in turn at and past the edges of its bounds, and mangled copies.
fn probes(task: &'static Task) -> Vec<Vec<u8>> {
    let mut inputs: Vec<_> = (0..16)
        .map(|seed| task.random_input(seed, seed as u32 / 2))
        .collect();
    for (id, field) in task.shape.fields.iter().enumerate() {
        let (least, most) = field.bounds.clone().into_inner();
        let edges = [least.wrapping_sub(1), least, most, most + 1];
        for edge in edges
            .into_iter()
            .chain([2, 30, 31, 100, 101, 1000, 1001, 100_000, 100_001])
        {
            let mut input = inputs[0].clone();
            match task.shape.list_counted_by(id) {
                Some(list) if edge <= most + 1 => {
                    input.edit(list, |values| values.resize(edge as usize, 1));
                }
                Some(_) => continue,
                None => input.edit(id, |values| values[0] = edge),
            }
            inputs.push(input);
        }
    }
    let mut probes: Vec<_> = inputs.iter().map(|input| input.to_bytes()).collect();
    let example = task.examples[0].input.as_bytes();
    // The last is 2^64, which would leave the next digits alone if it wrapped.
    let pieces = [
        "",
        " ",
        "\n",
        "\r",
        "\t",
        "\0",
        "\u{feff}",
        "0",
        "+",
        "-",
        "18446744073709551616",
    ];
    for at in 0..=example.len() {
        probes.push(example[..at].to_vec());
        for piece in pieces {
            let rests = [example.get(at..), example.get(at + 1..)]
                .into_iter()
                .flatten();
            probes.extend(rests.map(|rest| [&example[..at], piece.as_bytes(), rest].concat()));
        }
    }
    probes
}

fn check_validator(task: &'static Task, package: &Unpacked) {
    let compile = "g++ -std=c++17 -Wall -Wextra input_validators/validate.cpp -o validate";
    tool(&package.desk, compile).run().answer();
    let status = |flags: &str, text: &[u8]| {
        let mut validator = tool(&package.desk, &format!("./validate {flags}"));
        validator.feed(text).status.unwrap()
    };
    for probe in probes(task) {
        let agree = |flags: &str, subtask| {
            let is_valid = task.validate(&probe, subtask).is_ok();
            assert_eq!(
                status(flags, &probe),
                if is_valid { ACCEPT } else { REJECT },
                "{flags} on {}",
                probe[..probe.len().min(200)].escape_ascii()
            );
            is_valid
        };
        if agree("", None) {
            for (number, subtask) in (1..).zip(task.subtasks) {
                agree(&format!("--subtask {number}"), Some(subtask));
            }
        }
    }
    for flags in ["--subtask", "--subtask 0", "--subtask 6", "--group 1"] {
        assert_eq!(status(flags, task.examples[0].input.as_bytes()), 1);
    }
}

fn check(task: &'static Task, seconds: &str, submissions: &[&str]) -> Unpacked {
    let package = Unpacked::new(task, "icpc");
    assert_eq!(package.files[".timelimit"], format!("{seconds}\n"));
    assert!(package.files["problem.yaml"].contains("  memory: 256\n"));
    assert!(package.files["output_validators/checker/checker.cpp"].contains("BY_LINES = true"));
    let statements = package.under("problem_statement/").map(|(name, _)| name);
    assert!(statements.eq(["problem.en.tex", "problem.ro.tex"]));
    assert!(package.files["problem.txt"].contains('ă'));
    let filed: Vec<_> = package
        .under("submissions/")
        .map(|(path, _)| path)
        .collect();
    assert_eq!(filed, submissions);

    for test in task.tests(0) {
        let name = format!("/{}.in", test.name);
        let folder = package
            .files
            .keys()
            .find_map(|path| path.strip_suffix(&name));
        let rules = &package.files[&format!("{}/testdata.yaml", folder.unwrap())];
        let (points, flags) = match test.group {
            Group::Examples => (0, None),
            Group::Subtask(index) => (task.subtasks[index].points, Some(index + 1)),
            Group::Alone { points } => (points, None),
        };
        assert!(
            rules.contains(&format!("accept_score: {points}\n")),
            "{name}"
        );
        let found = rules
            .lines()
            .find_map(|line| line.strip_prefix("input_validator_flags: --subtask "));
        assert_eq!(found.map(|number| number.parse().unwrap()), flags);
    }
    check_validator(task, &package);
    package
}

#[test]
fn cealalta_has_a_checker_that_sees_a_mistake_of_layout() {
    let submissions = [
        "accepted/model.cpp",
        "accepted/model.py",
        "accepted/model.rs",
        "partially_accepted/one-multiplication.cpp",
        "partially_accepted/quadratic.cpp",
        "partially_accepted/too-few-rounds.cpp",
        "wrong_answer/only-additions.cpp",
        "wrong_answer/overflow.cpp",
        "wrong_answer/wrong-layout.cpp",
    ];
    check(&CEALALTA, "1", &submissions);
}

#[test]
fn suprema_files_each_program_by_its_verdicts() {
    let submissions = [
        "accepted/model.cpp",
        "accepted/model.rs",
        "partially_accepted/quadratic.cpp",
        "partially_accepted/short-transform.cpp",
        "run_time_error/index-past-the-end.rs",
        "run_time_error/table-of-values.cpp",
        "wrong_answer/merged-duplicates.cpp",
        "wrong_answer/modulo-b.cpp",
        "wrong_answer/wrong-sign.cpp",
    ];
    check(&SUPREMA, "8", &submissions);
}

#[test]
fn cosulete_names_no_file() {
    let submissions = [
        "accepted/model.c",
        "accepted/model.cpp",
        "accepted/model.rs",
        "partially_accepted/basket-of-one.cpp",
        "partially_accepted/mask-overflow.cpp",
        "partially_accepted/running-total.cpp",
        "partially_accepted/swapped-division.cpp",
    ];
    for (path, text) in check(&COSULETE, "1", &submissions).files {
        assert!(
            !text.contains("cosulete.in") && !text.contains("cosulete.out"),
            "{path}"
        );
    }
}
