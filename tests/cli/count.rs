//! `castout count`

use serde_json::json;

use crate::run::{Run, answer, castout, objects, refused};

#[test]
fn plain_sums_run_from_the_least_to_the_greatest() {
    assert_eq!(
        answer("count --times 2 --from -1 x-1 x+1@2"),
        "-3\t1\n-2\t0\n-1\t4\n0\t0\n1\t4\n"
    );
    assert_eq!(
        answer("count --times 1 --from -2^128 x+0..1"),
        format!(
            "-340282366920938463463374607431768211456\t1\n-{}\t1\n",
            u128::MAX
        )
    );
}

#[test]
fn rows_are_named_by_their_values() {
    for (arguments, rows) in [
        (
            "--times any --from 10 --rows 9..12 x+1..2",
            "9\t0\n10\t1\n11\t1\n12\t2\n",
        ),
        ("--times 1..2 --mod 5 --rows 3..4 x+2", "3\t0\n4\t1\n"),
        ("--times 2 --unordered --rows -1..0 x-1..1", "-1\t1\n0\t2\n"),
        (
            "--times 2 --from 1 --within -2..4 -2x x+1",
            "-1\t1\n0\t0\n1\t0\n2\t0\n3\t1\n4\t1\n",
        ),
        (
            "--times 2 --rows 1 --probability --digits 1 x x+1",
            "1\t0.5\n",
        ),
    ] {
        assert_eq!(answer(&format!("count {arguments}")), rows, "{arguments}");
    }
}

#[test]
fn an_infinite_count_says_why() {
    for (arguments, reason) in [
        ("x+1", "--to or --rows"),
        ("--to 3 x+0..1", "adds 0"),
        ("--to 3 x-1 x+2", "undo each other"),
        ("--to 3 --mod 5 --unordered x+1", "round the modulus"),
        ("--to 3 2x x+1", "from 0 back to 0"),
    ] {
        refused(&format!("count --times any {arguments}"), reason);
    }
}

#[test]
fn counts_are_exact_modular_or_shares() {
    let coins = "count --mod 2 --times 101 x+0..1";
    assert_eq!(answer(coins), format!("0\t{0}\n1\t{0}\n", 1u128 << 100));
    let rest = (1u128 << 100) % 1_000_000_007;
    assert_eq!(
        answer(&format!("{coins} --to -1 --answer-mod 1e9+7")),
        format!("{rest}\n")
    );
    assert_eq!(
        answer(&format!("{coins} --to 1 --probability")),
        "0.500000000000\n"
    );
}

#[test]
fn json_names_what_it_holds() {
    for (arguments, row) in [
        ("", json!({"value": "-2", "count": "1"})),
        ("--to 0", json!({"to": "0", "count": "3"})),
        (
            "--to -1..1e1 --answer-mod 5",
            json!({"to": "-1..10", "count": "3"}),
        ),
        (
            "--probability --digits 2",
            json!({"value": "-2", "probability": "0.11"}),
        ),
    ] {
        let rows = objects(&answer(&format!(
            "count --times 2 x-1..1 --json {arguments}"
        )));
        assert_eq!(rows[0], row);
    }
}

#[test]
fn stages_apply_in_order_however_they_are_saved() {
    for text in [
        "1 x+1\n1e1 2x\n",
        "\u{feff}Stages\r\n\r\n1;x+1\r\n10\t2x  # doubling",
    ] {
        let outcome = castout("count --mod 2000 --to 1024 --stages -").feed(text);
        assert_eq!((outcome.status, outcome.stdout.as_str()), (Some(0), "1\n"));
    }
}

#[test]
fn a_bad_stage_is_pointed_at() {
    for (text, message) in [
        ("1 x+1\nx+2", "<stdin>:2:1: expected a digit"),
        ("1 x+1\n3\n", "<stdin>:2:2: this stage has no steps"),
        ("-1 x+1", "<stdin>:1:1: this number must be at least 0"),
        ("1,000 x+1", "<stdin>:1:6: expected x"),
        ("\n", "has no stages"),
    ] {
        castout("count --stages -")
            .feed(text)
            .assert_refused(message);
    }
}

#[test]
fn bad_usage_is_named() {
    for (arguments, message) in [
        ("x+1", "--times"),
        ("--times 1", "there are no steps"),
        ("--stages - x+1", "cannot be used with"),
        ("--times 1 --digits 3 x+1", "--probability"),
        (
            "--times 1 --probability --answer-mod 7 x+1",
            "cannot be used with",
        ),
        ("--times 1 --answer-mod 0 x+1", "--answer-mod:1:1:"),
        (
            "--times 1 --probability --digits 1e7 x+1",
            "at most 1000000",
        ),
        ("--times 1 --to 1..y x+1", "--to:1:4:"),
        ("--times 1 --to 2..1 x+1", "ends before it starts"),
        ("--times all x+1", "a range A..B or `any`"),
        ("--times -1..3 x+1", "at least 0"),
        ("--times 1 --rows 0..3 --to 1 x+1", "cannot be used with"),
        ("--times 1 --rows 0..7 --mod 7 x+1", "0 to 6"),
        ("--times 1 --within 0..3 --mod 7 x+1", "cannot be used with"),
        ("--stages - --unordered", "cannot be used with"),
        ("--times 2 --unordered 2x", "2x is not an addition"),
        ("--times 2 --unordered --within 0..3 x+1", "no order"),
        ("--times any --to 3 --probability x+1", "not equally likely"),
        ("--times 200 --from 1 2x", "--within"),
    ] {
        refused(&format!("count {arguments}"), message);
    }
}

#[test]
fn impossible_work_is_refused_with_a_way_out() {
    for (arguments, flag) in [
        ("--mod 7 --times 1e18 x+1..6", "--answer-mod"),
        (
            "--mod 1e15 --times 1e18 --answer-mod 7 x+1..6",
            "help: no practical --max-",
        ),
        (
            "--mod 1e6 --times 1e18 --answer-mod 7 x+1..6 --max-time 1ms",
            "--max-time",
        ),
    ] {
        refused(&format!("count {arguments}"), flag);
    }
}

#[test]
fn a_budget_is_worth_raising_only_for_plausible_work() {
    for arguments in [
        "--mod 7 --times 1e18 x+1..6",
        "--mod 1e7 --times 1e18 --answer-mod 7 x+1 2x",
    ] {
        let message = castout(&format!("count {arguments}")).run().refusal();
        assert!(!message.contains("raise"), "{message}");
    }
    refused(
        "count --mod 1e9 --times 1 --answer-mod 7 x+1",
        "raise --max-memory",
    );
}

#[test]
fn short_additions_after_a_product_fit_on_any_modulus() {
    let stages = "2 3x+1 3x+2\n30 x-4..5\n30 x-5..4\n";
    let count = |modulus| {
        castout(&format!("count --mod {modulus} --to 3 --stages -"))
            .feed(stages)
            .answer()
    };
    // No sum is far enough from 0 to wrap on either.
    assert_eq!(count("2^64-1"), count("1000"));
}

#[test]
fn a_long_table_has_every_row() {
    let expected: String = (1..=100_000).map(|sum| format!("{sum}\t1\n")).collect();
    assert!(answer("count --times 1 x+1..1e5") == expected);
}

#[cfg(target_os = "linux")]
#[test]
fn long_work_draws_a_bar_on_a_terminal() {
    use std::io::{BufReader, Read};

    // A pseudo-terminal echoes what is written to its master side.
    let terminal = std::fs::File::options()
        .read(true)
        .write(true)
        .open("/dev/ptmx")
        .unwrap();
    let mut child = castout("count --mod 10007 --times 1e7 --answer-mod 7 --max-time 9d x+1 2x")
        .env("TERM", "xterm")
        .stderr(terminal.try_clone().unwrap())
        .spawn()
        .unwrap();
    let (sender, shown) = std::sync::mpsc::channel();
    let mut bytes = BufReader::new(terminal).bytes().map_while(Result::ok);
    std::thread::spawn(move || sender.send(bytes.any(|byte| byte == b'%')));
    let has_bar = shown.recv_timeout(std::time::Duration::from_secs(60));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(has_bar, Ok(true));
}
