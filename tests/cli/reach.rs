//! `castout reach`

use castout_core::Integer;
use serde_json::json;

use crate::run::{Run, answer, castout, objects, refused};

#[test]
fn all_on_either_side_gives_a_row_for_every_residue() {
    assert_eq!(
        answer("reach --mod 4 --from all --to 1 x+1"),
        "0\t1\n1\t0\n2\t3\n3\t2\n"
    );
    assert_eq!(
        answer("reach --mod 4 --from 5 --to all x+2 --witness"),
        "0\tunreachable\n1\t0\t\n2\tunreachable\n3\t1\tx+2\n"
    );
    for starts in ["all", "1,2"] {
        refused(
            &format!("reach --mod 4 --from {starts} --to all x+1"),
            "a single start",
        );
    }
}

#[test]
fn json_has_the_starts_as_given_and_null_where_there_is_no_way() {
    assert_eq!(
        objects(&answer(
            "reach --mod 7 --from 1e6 --witness --json 10x 10x+1"
        )),
        [json!({"from": "1000000", "to": "0", "cost": "3",
            "witness": [{"step": "10x", "times": "2"}, {"step": "10x+1", "times": "1"}]})]
    );
    assert_eq!(
        objects(&answer(
            "reach --mod 4 --from -1,2 --to -2 --witness --json x+2"
        )),
        [
            json!({"from": "-1", "to": "-2", "cost": null, "witness": null}),
            json!({"from": "2", "to": "-2", "cost": "0", "witness": []}),
        ]
    );
    for (ends, from, to) in [
        ("--from all --to 9", "0", "9"),
        ("--from 9 --to all", "9", "0"),
    ] {
        let rows = objects(&answer(&format!("reach --mod 2 {ends} --json x+1")));
        assert_eq!(rows[0], json!({"from": from, "to": to, "cost": "1"}));
    }
}

#[test]
fn starts_of_any_length_and_sign_stand_for_their_residues() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut starts = vec!["-0".to_owned(), "+007".to_owned()];
    for length in 1..100 {
        let digits: String = (0..length).map(|_| rng.digit(10)).collect();
        starts.push(if rng.bool() {
            format!("-{digits}")
        } else {
            digits
        });
    }
    for modulus in [1, 97, u64::MAX] {
        let rows = castout(&format!("reach --mod {modulus} --from-file - --json x-1"))
            .feed(starts.join("\n"))
            .answer();
        let expected = starts.iter().map(|start| {
            let start: Integer = start.parse().unwrap();
            let cost = start.residue(modulus).unwrap();
            json!({"from": start.to_string(), "to": "0", "cost": cost.to_string()})
        });
        assert_eq!(objects(&rows), expected.collect::<Vec<_>>());
    }
}

#[test]
fn steps_may_begin_with_a_minus_wherever_they_stand() {
    for arguments in [
        "-2x+1 -x --mod 9 --from -4 --witness",
        "--mod 9 -2x+1 --from -4 -x --witness",
        "--mod 9 --from -4 --witness -- -2x+1 -x",
        "--mod 9 --from=-4 -2x+1,-x --witness",
    ] {
        assert_eq!(answer(&format!("reach {arguments}")), "1\t-2x+1\n");
    }
}

#[test]
fn typed_steps_and_files_keep_their_order_in_a_tie() {
    for (steps, witness) in [("x+1 --steps -", "x+1"), ("--steps - x+1", "2x")] {
        let mut command = castout(&format!("reach --mod 9 --from 1 --to 2 --witness {steps}"));
        assert_eq!(
            command.feed("# doubling\r\n2x\r\n").answer(),
            format!("1\t{witness}\n")
        );
    }
}

#[test]
fn without_a_modulus_nothing_wraps() {
    for (arguments, lines) in [
        ("--from 0 --to 123456789012345 10x+0..9", "15\n"),
        (
            "--from 0,-5,1e19 --to 1e18 x+1",
            "1000000000000000000\n1000000000000000005\nunreachable\n",
        ),
        ("--from 1 --to 2^100 --witness x+1 2x", "100\tx+1 2x*99\n"),
        ("--from -3 --to 4 --witness -2x x+1", "2\tx+1 -2x\n"),
        (
            "--from 4 --to 7 --within -7..7 --witness 2x x-1",
            "unreachable\n",
        ),
    ] {
        assert_eq!(answer(&format!("reach {arguments}")), lines);
    }
    let rows = castout("reach --from-file - --to -1 --json x+2")
        .feed("-007\n+4\n")
        .answer();
    assert_eq!(
        objects(&rows),
        [
            json!({"from": "-7", "to": "-1", "cost": "3"}),
            json!({"from": "4", "to": "-1", "cost": null})
        ]
    );
}

#[test]
fn all_gives_a_row_for_every_integer_within_the_bounds() {
    assert_eq!(
        answer("reach --within -2..1 --from all x+2"),
        "-2\t1\n-1\tunreachable\n0\t0\n1\tunreachable\n"
    );
    assert_eq!(
        answer("reach --within 2..4 --from 2 --to all --witness 2x x-1"),
        "2\t0\t\n3\t2\t2x x-1\n4\t1\t2x\n"
    );
}

#[test]
fn a_question_on_integers_is_refused_with_its_cause() {
    for (arguments, message) in [
        ("--from all x+1", "give --within A..B"),
        ("--from 1,2 --to all --within 0..9 x+1", "a single start"),
        ("--from all --within 0..1e18 x+1", "in place of `all`"),
        ("--mod 9 --from 1 --within 0..5 x+1", "not residues"),
        (
            "--from 1,12 --within 0..9 x-1",
            "--from:1:3: 12 is outside --within 0..9",
        ),
        ("--from 1 --within 1..9 x-1", "--to:1:1: 0 is outside"),
        ("--from 1 --within 9..0 x-1", "ends before it starts"),
        ("--from 1 --within 0..1e36 x-1", "36 digits"),
        ("--from 1e40 x-1", "36 digits"),
        ("--from 1e20 x-1", "the total cost is past the limit"),
        ("--from 1e18 --max-memory 1M -x x+1", "with --within A..B"),
        (
            "--from 1e18 --max-memory 1M --within -1e18..1e18 -x x+1",
            "narrow --within",
        ),
    ] {
        refused(&format!("reach {arguments}"), message);
    }
}

#[test]
fn the_greatest_base_is_two_to_the_64() {
    assert_eq!(
        answer("reach --base 2^64 --from 1 x+1"),
        format!("{}\n", u64::MAX - 1)
    );
    refused(
        "reach --base 2^64+1 --from 1 x+1",
        "at most 18446744073709551616",
    );
    refused("reach --base 1 --from 1 x+1", "at least 2");
}

#[test]
fn a_bad_argument_is_pointed_at() {
    assert_eq!(
        castout("reach --mod 9 --from 1 x+1,2y").run().refusal(),
        "error: step:1:6: expected x, in a step such as x+7, 2x, 10x+1 or x+1..6\n 1 | x+1,2y\n   |      ^\n"
    );
    for (arguments, message) in [
        ("--mod 1,000 --from 1 x", "--mod:1:3: `000`"),
        ("--mod 9 --from 1,000 x", "--from:1:3: `000`"),
        ("--mod 9 --from 1 x+1,000", "step:1:5: `000`"),
        ("--mod 12,345 --from 1 x", "--mod:1:4: expected one value"),
        ("--mod 9 --from 1,,2 x", "--from:1:3: a value is missing"),
        ("--mod 9 --from 1,2.5 x", "--from:1:4: expected a number"),
        (
            "--mod -9 --from 1 x",
            "--mod:1:1: this number must be at least 1",
        ),
        (
            "--mod 2^64 --from 1 x",
            "--mod:1:1: this number must be at most",
        ),
        ("--mod 9 --from 1 -x+", "step:1:4: expected a digit"),
        ("--mod 9 --from 1 x\x1b", r"x\u{1b}"),
        ("--mod 9 --from 1", "there are no steps"),
        ("--mod 9 --base 10 --from 1 x", "cannot be used with"),
        (
            "--mod 9 --from-file - --steps -",
            "standard input is given twice",
        ),
    ] {
        refused(&format!("reach {arguments}"), message);
    }
}

#[test]
fn a_bad_file_is_pointed_at() {
    for (arguments, text, message) in [
        (
            "--from 1 --steps -",
            "x+1\n2x x+z",
            "<stdin>:2:6: expected a digit",
        ),
        ("--from 1 --steps -", "# none\n", "has no steps"),
        (
            "--from-file - x",
            "1\n2 1e9",
            "<stdin>:2:3: expected a number",
        ),
    ] {
        castout(&format!("reach --mod 9 {arguments}"))
            .feed(text)
            .assert_refused(message);
    }
}

#[test]
fn impossible_work_is_refused_with_a_way_out() {
    let message = castout("reach --mod 1e15 --from all x+1 2x")
        .run()
        .refusal();
    assert!(
        message.contains("PiB") && message.contains("in place of `all`"),
        "{message}"
    );
    // The costs fit and the witnesses do not, which must be known before the first row.
    refused(
        "reach --mod 1e5 --from all --max-memory 1500K --witness x+1 2x",
        "--max-memory",
    );
    assert_eq!(
        answer("reach --mod 1e5 --from all --max-memory 1500K x+1 2x")
            .lines()
            .count(),
        100_000
    );
    refused(
        "reach --mod 9 --from 8,1 x+1:2^64-1",
        "the total cost is past the limit",
    );
}
