//! `gen`, `validate` and `grade` on a task file that lays out its input.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::desk::Desk;
use crate::run::{Outcome, Run, castout, objects};

const TASK: &str =
    "name: Two words\na b\nwhere\n1 <= a <= b <= 1000\nsubtask 30: b <= 9\nsubtask 70:\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("t.task", TASK);
    desk.script("right", "read a b; echo $((a + b))");
    desk.script("small", "read a b; echo $(((a + b) % 100))");
    desk
}

impl Desk {
    fn castout(&self, arguments: &str) -> Outcome {
        self.enter(castout(arguments)).run()
    }

    #[track_caller]
    fn score(&self, arguments: &str) -> Value {
        let outcome = self.castout(&format!("grade {arguments} --json"));
        assert!(matches!(outcome.status, Some(0 | 1)), "{outcome:?}");
        objects(&outcome.stdout)[0]["score"].clone()
    }
}

#[test]
fn gen_writes_different_valid_tests_that_reach_every_bound() {
    let desk = desk();
    let listing = desk.castout("gen t.task -o out --reference right").answer();
    let mut pairs = BTreeSet::new();
    for line in listing.lines() {
        let (name, subtask) = line.split_once("\tsubtask ").unwrap();
        desk.castout(&format!(
            "validate t.task out/{name}.in --subtask {subtask}"
        ))
        .answer();
        let numbers: Vec<u32> = desk
            .read(&format!("out/{name}.in"))
            .split_whitespace()
            .flat_map(str::parse)
            .collect();
        assert_eq!(
            desk.read(&format!("out/{name}.ok")),
            format!("{}\n", numbers[0] + numbers[1])
        );
        assert!(pairs.insert((numbers[0], numbers[1])), "{name}");
    }
    assert!(pairs.len() >= 20);
    assert!(
        pairs.contains(&(1, 1))
            && pairs.contains(&(1000, 1000))
            && pairs.iter().any(|pair| pair.1 == 9)
    );

    // The manifest knows a name with a space, and without a reference the answers go.
    assert_eq!(desk.castout("gen t.task -o out --seed 1").status, Some(0));
    let names = fs::read_dir(desk.path("out"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    assert_eq!(
        names
            .filter(|path| path.extension().is_some_and(|it| it == "ok"))
            .count(),
        0
    );
}

#[test]
fn gen_keeps_its_names_true_where_inputs_are_few() {
    let desk = desk();
    desk.write("t.task", "n\nwhere\n1 <= n <= 20");
    let listing = desk.castout("gen t.task -o out --reference right").answer();
    let named = |name: &str| {
        let mut files = listing.lines().flat_map(|line| line.split('\t').next());
        let file = files.find(|file| &file[3..] == name).expect(name);
        desk.read(&format!("out/{file}.in"))
    };
    assert_eq!(listing.lines().count(), 20);
    assert_eq!([named("smallest"), named("largest")], ["1\n", "20\n"]);
}

#[test]
fn gen_tells_of_the_tests_that_it_cannot_make() {
    let desk = desk();
    desk.write("t.task", "n\nwhere\n1 <= n <= 1000");
    desk.script("low", "read n; [ $n -lt 900 ]");
    let outcome = desk.castout("gen t.task -o out --validator low");
    assert!(
        outcome.stderr.contains("no valid input was found for")
            && !outcome.stdout.contains("largest"),
        "{outcome:?}"
    );
    desk.write("t.task", "a[1..9]\nwhere\n-9 <= a <= 9; sum(a*a) = 728");
    desk.castout("gen t.task -o none")
        .assert_refused("no input was found that satisfies `sum(a*a) = 728`");
}

#[test]
fn generated_and_stored_tests_give_the_same_score_by_subtasks() {
    let desk = desk();
    desk.castout("grade t.task small")
        .assert_refused("give --reference");
    desk.write("example.in", "500 600\n");
    desk.write("example.out", "1100\n");
    assert_eq!(desk.score("t.task small --reference right"), 30);
    assert!(
        desk.castout("gen t.task -o tests --reference right")
            .answer()
            .starts_with("01-example\texample\n")
    );
    assert_eq!(
        [desk.score("t.task small"), desk.score("t.task right")],
        [30, 100]
    );
}

#[test]
fn an_invalid_stored_test_gets_a_note_and_still_counts() {
    let desk = desk();
    for (name, input, answer) in [("1", "1 2", "3"), ("2", "700 600", "1300")] {
        desk.write(&format!("{name}.in"), input);
        desk.write(&format!("{name}.ok"), answer);
    }
    desk.write("failing.in", "1 1\n");
    let outcome = desk.castout("grade t.task small");
    assert!(
        outcome.stderr.contains("the test 2 is invalid")
            && outcome.stderr.contains("failing.in has no answer"),
        "{outcome:?}"
    );
    assert!(outcome.stdout.ends_with("Score: 30/100\n"), "{outcome:?}");
}

#[test]
fn without_stored_tests_only_an_input_named_like_a_test_gets_a_note() {
    for (name, is_noted) in [
        ("failing.in", false),
        ("1.in", true),
        ("sample.in", true),
        ("tests/small.in", true),
    ] {
        let desk = desk();
        desk.write(name, "1 1\n");
        let outcome = desk.castout("grade t.task right --reference right");
        assert_eq!(
            outcome.stderr.contains("has no answer"),
            is_noted,
            "{outcome:?}"
        );
    }
}

#[test]
fn a_test_that_the_reference_cannot_answer_earns_a_wrong_program_nothing() {
    let desk = desk();
    desk.write(
        "t.task",
        "a b\nwhere\n1 <= a, b <= 1000\nreference: partial",
    );
    // It passes the limit of output at once, as a slow one would pass that of time.
    desk.script(
        "partial",
        "read a b; [ $b -lt 1000 ] || dd if=/dev/null of=big bs=1 seek=268435457; echo $((a + b))",
    );
    desk.script("silent", "");
    assert!(
        desk.castout("grade t.task right")
            .stderr
            .contains("so they have no answers")
    );
    assert_eq!(
        [desk.score("t.task right"), desk.score("t.task silent")],
        [100, 0]
    );
}

#[test]
fn a_validator_and_a_generator_have_their_say() {
    let desk = desk();
    desk.script(
        "even",
        "read a b; [ $((a % 2)) = 0 ] || { echo a is odd >&2; exit 1; }",
    );
    desk.write("t.task", format!("{TASK}validator: even"));
    desk.write("odd.in", "1 2\n");
    let outcome = desk.castout("validate t.task odd.in");
    assert!(
        outcome.status == Some(1) && outcome.stderr.contains("a is odd"),
        "{outcome:?}"
    );
    desk.script("gen", "echo $1 $(($1 + 1))");
    for flags in ["-o one", "-o two --generator gen"] {
        let listing = desk.castout(&format!("gen t.task {flags}")).stdout;
        assert!(listing.lines().count() >= 20, "{listing}");
        for (name, _) in listing.lines().flat_map(|line| line.split_once('\t')) {
            let text = desk.read(&format!("{}/{name}.in", &flags[3..6]));
            assert_eq!(
                text.split(' ').next().unwrap().parse::<u32>().unwrap() % 2,
                0
            );
        }
    }
    desk.script("never", "exit 1");
    desk.castout("gen t.task -o three --validator never")
        .assert_refused("no valid test was found");
}

#[test]
fn no_output_replaces_a_file_of_the_task() {
    let desk = desk();
    let files = [
        ("task/t.task", TASK),
        ("task/1.in", "500 600\n"),
        ("task/1.ok", "1100\n"),
    ];
    files.iter().for_each(|(name, text)| desk.write(name, text));
    for command in [
        "export task --format kilonova -o",
        "stress task small --reference right -o",
        "grade task small --csv",
    ] {
        for (name, text) in files {
            desk.castout(&format!("{command} {name}"))
                .assert_refused("will not be overwritten");
            assert_eq!(desk.read(name), text);
        }
    }
}

#[test]
fn validate_names_the_constraint_and_its_place() {
    let desk = desk();
    desk.write("a.in", "5 3\n");
    let report = &objects(&desk.castout("validate t.task a.in --json").stdout)[0];
    assert_eq!(
        [&report["rule"], &report["problem"]],
        ["constraint", "`a <= b` must hold, but a is 5 and b is 3"]
    );
    desk.write("a.in", "3 5\n");
    assert_eq!(
        desk.castout("validate t.task a.in").answer(),
        "a.in: valid, in subtasks 1, 2\n"
    );
    desk.write("t.task", "time: 1s");
    desk.castout("validate t.task a.in")
        .assert_refused("does not say what its input looks like");
}

#[test]
fn validate_needs_no_layout_beside_a_validator() {
    let desk = desk();
    desk.script("one", "read a; [ $a = 1 ]");
    desk.write("t.task", "validator: one");
    desk.write("a.in", "1\n");
    desk.write("b.in", "2\n");
    let outcome = desk.castout("validate t.task a.in b.in --threads 1");
    assert_eq!(
        (outcome.status, &*outcome.stdout),
        (Some(1), "a.in: valid\nb.in: invalid\n")
    );
    desk.write("t.task", "a\nwhere\n1 <= a <= 9\nsubtask 100: a = 1");
    assert_eq!(
        desk.castout("validate t.task b.in").answer(),
        "b.in: valid, but in no subtask\n"
    );
}
