//! `castout stress`

mod isolation;
mod own_tasks;
mod stored_tests;

use std::process::Command;

use castout_core::Options;
use castout_tasks::{CEALALTA, COSULETE, Input, SUPREMA, Task, Verdict};
use serde_json::Value;

use crate::desk::{AMPLE_TIME, Desk};
use crate::run::{Outcome, Run, castout, objects};

impl Desk {
    /// With a script that runs `first` with the input in `$input`, and then answers rightly.
    fn with_script(name: &str, first: &str) -> Self {
        let desk = Self::new();
        desk.script(
            name,
            &format!("input=$(cat)\n{first}\necho \"$input\" | solve cealalta"),
        );
        desk
    }

    /// Searching and shrinking get all the time that they need, unless `arguments` say otherwise.
    fn stress(&self, arguments: &str) -> Command {
        let mut command = self.enter(castout("stress"));
        for (budget, conflicting) in [
            (
                "--search-time=1h",
                &["--search-time", "--replay", "--from"][..],
            ),
            ("--shrink-time=1h", &["--shrink-time", "--replay"]),
        ] {
            if !conflicting.iter().any(|flag| arguments.contains(flag)) {
                command.arg(budget);
            }
        }
        command.args(arguments.split_whitespace());
        command
    }

    /// Runs the report's own commands, which must give the same verdict and explain a right answer.
    fn assert_replays(&self, report: &Value) {
        let command = format!("{} --json", report["replay"].as_str().unwrap());
        let again = failure(self.enter(Command::new("sh")).args(["-c", &command]).run());
        for key in ["verdict", "detail", "input", "expected"] {
            assert_eq!(again[key], report[key], "{command}");
        }
        let command = report["explain"].as_str().unwrap();
        let working = self.enter(Command::new("sh")).args(["-c", command]).run();
        let query = command
            .split_once(" --query ")
            .map_or("1", |(_, query)| query);
        let mut right = report["expected"].as_str().unwrap().split_whitespace();
        let right = right.nth(query.parse::<usize>().unwrap() - 1).unwrap();
        assert!(
            working.answer().contains(&format!("\nAnswer: {right}\n")),
            "{command}"
        );
    }
}

#[track_caller]
fn failure(outcome: Outcome) -> Value {
    assert_eq!(outcome.status, Some(1), "{outcome:?}");
    objects(&outcome.stdout).remove(0)
}

/// Every valid input that is one removal or one lowering away. A large value gets a few lowerings.
fn neighbours(task: &'static Task, input: &Input) -> Vec<Vec<u8>> {
    let mut found = Vec::new();
    for (id, (field, values)) in input.fields().enumerate() {
        for (index, &value) in values.iter().enumerate() {
            let lowerings = (0..value.min(11)).chain(value.checked_sub(1)).map(Some);
            for lower in lowerings.chain(field.length().map(|_| None)) {
                let mut smaller = input.clone();
                smaller.edit(id, |values| drop(values.splice(index..=index, lower)));
                let text = smaller.to_bytes();
                let is_valid = (task.validate(&text, None)).is_ok_and(|test| test.notes.is_empty());
                if is_valid && smaller != *input && !found.contains(&text) {
                    found.push(text);
                }
            }
        }
    }
    found
}

fn assert_each_mistake_is_shrunk(task: &'static Task) {
    let (desk, mut checked) = (Desk::new(), 0);
    for program in task.programs {
        let kind = program.verdicts.iter().find_map(|verdict| match verdict {
            Verdict::WrongAnswer => Some("wrong_answer"),
            Verdict::RuntimeError => Some("runtime_error"),
            _ => None,
        });
        let Some(kind) = kind else { continue };
        desk.write(&program.file_name(), program.source());
        let both = format!("{} {} --json {AMPLE_TIME}", task.name, program.file_name());
        let report = failure(desk.stress(&both).run());
        assert_eq!(
            [&report["verdict"], &report["shrinking"]],
            [kind, "minimal"],
            "{both}"
        );
        desk.assert_replays(&report);

        let text = report["input"].as_str().unwrap();
        let input = task.validate(text.as_bytes(), None).unwrap().value;
        let right = task
            .oracle(&input)
            .unwrap_or_else(|| task.solve(&input, &Options::new()).unwrap());
        assert_eq!(report["expected"].as_str().unwrap().as_bytes(), right);
        if !program.name.contains("overflow") {
            let numbers: Vec<_> = input.fields().flat_map(|(_, values)| values).collect();
            assert!(
                numbers.len() <= 7 && numbers.iter().all(|&&n| n <= 10),
                "{both}: {text}"
            );
        }
        for smaller in neighbours(task, &input) {
            let outcome = desk.stress(&format!("{both} --replay -")).feed(&smaller);
            assert_ne!(
                objects(&outcome.stdout)[0]["verdict"],
                kind,
                "{both}: {text}"
            );
        }
        checked += 1;
    }
    assert!(checked >= 4);
}

#[test]
fn each_mistake_in_cealalta_is_shrunk_to_a_minimal_input() {
    assert_each_mistake_is_shrunk(&CEALALTA);
}

#[test]
fn each_mistake_in_suprema_is_shrunk_to_a_minimal_input() {
    assert_each_mistake_is_shrunk(&SUPREMA);
}

#[test]
fn each_mistake_in_cosulete_is_shrunk_to_a_minimal_input() {
    assert_each_mistake_is_shrunk(&COSULETE);
}

#[test]
fn a_right_program_is_told_how_much_was_tried() {
    let desk = Desk::new();
    desk.write("a.cpp", COSULETE.programs[0].source());
    let report = objects(
        &desk
            .stress(&format!("cosulete a.cpp --json --out x.in {AMPLE_TIME}"))
            .run()
            .answer(),
    )
    .remove(0);
    assert_eq!(report["tried"]["tests"], COSULETE.tests(0).len());
    assert_eq!(report["tried"]["longest"], 2002);
    assert!(report["tried"]["random"].as_u64() > Some(100));
    assert!(!desk.path("x.in").exists());
    let hurried = desk
        .stress("cosulete a.cpp --search-time 1ms")
        .run()
        .answer();
    assert!(hurried.contains("cut the search short"), "{hurried}");
}

#[test]
fn shrinking_keeps_the_kind_of_failure() {
    let desk = Desk::with_script("a", "case $input in 1*) echo 99;; *) exit 3;; esac");
    let report = failure(
        desk.stress("cealalta a --json --from -")
            .feed("4 9 8 7 6 2 50 40"),
    );
    assert_eq!(report["verdict"], "runtime_error");
    assert_eq!(report["input"], "2\n1 1\n1\n1\n");
}

#[test]
fn odd_names_and_output_stay_text_and_still_replay() {
    for name in ["-it's $(my) prog", "a\x1b[2J\u{202e}"] {
        let desk = Desk::with_script(name, r"printf '\033[2J'; printf '\007' >&2");
        let run = |flags| desk.stress(flags).args(["--", name]).run();
        let report = failure(run("cealalta --json --out=-x;.in"));
        assert_eq!(report["input"], desk.read("-x;.in"));
        desk.assert_replays(&report);
        let text = run("cealalta").stdout;
        assert!(text.contains(r"\u{1b}[2J") && !text.contains(['\x1b', '\x07', '\u{202e}']));
    }
}

#[test]
fn the_report_ends_with_a_command_that_explains_the_wrong_query() {
    // Every answer after the sixth is spoilt.
    let desk = Desk::new();
    desk.script(
        "a",
        "solve cealalta | awk '{ for (i = 7; i <= NF; i++) $i = 9; print }'",
    );
    let mut stress = desk.stress("cealalta a --from - --out");
    let report = stress
        .arg("it's $a `b`.in")
        .feed("1 1 8 1 2 3 4 5 6 7 8")
        .stdout;
    let command = report
        .lines()
        .last()
        .unwrap()
        .strip_prefix("explain: ")
        .unwrap();
    let working = desk
        .enter(Command::new("sh"))
        .args(["-c", command])
        .run()
        .answer();
    assert!(
        working.contains("\nQuery 7: x = ") && !working.contains("Query 1"),
        "{working}"
    );
}

#[test]
fn a_long_input_is_cut_on_screen_and_replayed_from_a_file() {
    let desk = Desk::with_script("a", "set -- $input; [ $1 -lt 150 ] || exit 1");
    let long = format!("200 {} 1 5", "77 ".repeat(200));
    let report = failure(desk.stress("cealalta a --json --from -").feed(&long));
    assert_eq!(
        report["input"],
        format!("150\n{}1\n1\n1\n", "1 ".repeat(149))
    );
    desk.assert_replays(&report);
    let text = desk.stress("cealalta a --replay -").feed(&long).stdout;
    assert!(text.contains("...\n") && text.len() < 300, "{text}");
}

#[test]
fn a_timeout_is_shrunk_only_within_its_budget_and_replays_under_the_same_limit() {
    let desk = Desk::with_script("a", "while :; do :; done");
    let arguments = "cealalta a --json --from - --time-limit 50ms --shrink-time";
    for (budget, ending) in [("1ms", "out_of_time"), ("1h", "minimal")] {
        let report = failure(
            desk.stress(&format!("{arguments} {budget}"))
                .feed("2 8 7 1 5"),
        );
        let found = ["verdict", "shrinking"].map(|key| &report[key]);
        assert_eq!(found, ["time_limit", ending]);
        assert_eq!(report["input"] == "1\n1\n1\n1\n", ending == "minimal");
        desk.assert_replays(&report);
    }
    let mut stress = desk.stress("cealalta a --from - --time-limit 50ms");
    let words = stress.feed("1 1 1 1").stdout;
    assert!(words.contains("well over the limit"), "{words}");
}

#[test]
fn a_flaky_program_is_called_so() {
    // Only the very first run fails.
    let desk = Desk::with_script("a", r#"mkdir "$0.ran" && exit 1"#);
    let report = failure(desk.stress("cealalta a --json").run());
    assert_eq!(report["shrinking"], "flaky");
}

#[test]
fn out_never_replaces_the_program_or_the_given_input() {
    let desk = Desk::with_script("a", "exit 1");
    let program = desk.read("a");
    std::os::unix::fs::symlink("a", desk.path("link")).unwrap();
    for out in ["a", "./a", "link"] {
        (desk.stress(&format!("cealalta a --out {out}")).run()).assert_refused("is the program");
    }
    assert_eq!(desk.read("a"), program);
    desk.write("big.in", "2 8 7 1 5");
    (desk.stress("cealalta a --from big.in --out big.in").run()).assert_refused("is the input");

    let unwritten = desk.stress("cealalta a --out absent/x.in").run();
    assert!(unwritten.status == Some(2) && unwritten.stdout.contains("replay: printf"));
    assert_eq!(
        desk.stress("cealalta a --out -").run().stdout,
        "1\n1\n1\n1\n"
    );
}

#[test]
fn what_cannot_be_judged_is_refused() {
    let desk = Desk::with_script("a", "");
    desk.write("b.c", "int main() { return missing; }");
    desk.stress("cealalta b.c").run().assert_refused("missing");
    desk.stress("cealalta c.cpp").run().assert_refused("c.cpp");
    (desk.stress("cealalta a --from -").feed("1 0 1 1"))
        .assert_refused("must be at least 1, not 0");
}

#[test]
fn a_failure_close_to_the_limit_is_not_shrunk() {
    // The kernel's cap on CPU time is 2 s above the limit: 4 s here, and 5 s with the margin. So the
    // program loops under the real limit, and passes at once under the looser one.
    let loops = "case $input in 2*) [ $(ulimit -t) -gt 4 ] || while :; do :; done;; esac";
    let desk = Desk::with_script("a", loops);
    let mut stress = desk.stress("cealalta a --json --from - --time-limit 2s");
    let report = failure(stress.feed("2 8 7 1 5"));
    assert_eq!(
        [&report["verdict"], &report["shrinking"]],
        ["time_limit", "near_limit"]
    );
}

#[test]
fn both_commands_keep_the_language_except_in_json() {
    let desk = Desk::new();
    desk.script("wrong", "echo -7");
    let stress = |flags| {
        desk.stress(&format!("cealalta wrong --lang ro {flags}"))
            .run()
            .stdout
    };
    let report = stress("");
    let mut commands = report.lines().rev().take(2);
    assert!(
        commands.all(|line| line.ends_with(" --lang ro")),
        "{report}"
    );
    assert!(!stress("--json").contains("--lang"));
}
