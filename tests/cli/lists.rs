//! `castout split` and `castout convolve`, which each read two lists.

use std::fs;

use serde_json::json;

use crate::run::{Outcome, Run, castout, objects, refused};

/// Runs with `a` in a file called `a`, and `b` on standard input.
fn on(arguments: &str, a: &str, b: &str) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a"), a).unwrap();
    castout(&format!("{arguments} a -"))
        .current_dir(&folder)
        .feed(b)
}

#[test]
fn split_prints_rounds_or_groups() {
    let split = |flags| {
        on(
            &format!("split {flags}"),
            "18446744073709551615 4 0 4",
            "5 5",
        )
        .answer()
    };
    assert_eq!(split(""), "2\t0\n2\t2\n");
    assert_eq!(split("--groups"), "0 18446744073709551615\n4 4\n");
    assert_eq!(
        objects(&split("--json"))[1],
        json!({"divisor": "5", "groups": 2, "thrown": 2})
    );
    assert_eq!(
        objects(&split("--groups --json"))[0],
        json!({"values": ["0", "18446744073709551615"]})
    );
}

#[test]
fn products_are_exact_and_signed() {
    let product = |flags, a, b| on(&format!("convolve {flags}"), a, b).answer();
    assert_eq!(product("", "1 -1 1", "1 -1 1"), "1\n-2\n3\n-2\n1\n");
    assert_eq!(product("", "9007199254740993", "1"), "9007199254740993\n");
    let (max, min) = (u128::from(u64::MAX), i128::from(i64::MIN));
    assert_eq!(
        product(
            "",
            "18446744073709551615",
            "18446744073709551615 -9223372036854775808"
        ),
        format!("{}\n{}\n", max * max, max as i128 * min)
    );
    assert_eq!(product("--cyclic 2", "1 -1", "1 -1"), "2\n-2\n");
    assert_eq!(
        product("--cyclic 3 --answer-mod 2^64-1", "-1", "1"),
        format!("{}\n0\n0\n", max - 1)
    );
    assert_eq!(
        objects(&product("--json", "1 -1", "3"))[1],
        json!({"degree": 1, "coefficient": "-3"})
    );
}

#[test]
fn long_exact_products_keep_their_signs_and_inner_zeros() {
    const LEN: usize = 100;
    let product = |flags: &str, a: &str, b: &str| {
        let [a, b] = [a, b].map(|terms| format!("{terms}\n").repeat(LEN));
        on(&format!("convolve {flags}"), &a, &b).answer()
    };
    let (max, min) = (u64::MAX.to_string(), i64::MIN.to_string());
    for (a, b, first) in [
        (&*max, &*max, "340282366920938463426481119284349108225"),
        (&max, &min, "-170141183460469231722463931679029329920"),
        ("1000000000", "-1000000000", "-1000000000000000000"),
        ("10000000", "1", "10000000"),
        ("-1", "-999999999", "999999999"),
    ] {
        let (text, middle) = (product("", a, b), format!("{first}00"));
        let lines = Vec::from_iter(text.lines());
        assert_eq!(lines.len(), 2 * LEN - 1);
        assert_eq!([lines[0], lines[LEN - 1]], [first, &middle]);
        assert_eq!(product("--cyclic 100", a, b), (middle + "\n").repeat(LEN));
    }
    // Terms that wrap round pass 64 bits.
    assert_eq!(
        product("--cyclic 50", &max, &min),
        "-34028236692093846344492786335805865984000\n".repeat(50)
    );
    let rows = objects(&product("--cyclic 500 --json", "-1 1", "1 1"));
    for (degree, coefficient) in [(0, "-1"), (1, "0"), (398, "1"), (499, "0")] {
        assert_eq!(
            rows[degree],
            json!({"degree": degree, "coefficient": coefficient})
        );
    }
}

#[test]
fn modular_products_are_right_at_the_edges_of_their_moduli() {
    for (modulus, a, b, len, middle) in [
        (998_244_353u64, 998_244_352u64, 998_244_352u64, 19, "19"),
        (641, 640, 640, 61, "61"),
        (4_294_967_295, 4_294_967_294, 4_294_967_294, 1, "1"),
        (23, 1, 32, 1, "9"),
    ] {
        let [a, b] = [a, b].map(|value| format!("{value}\n").repeat(len));
        let product = on(&format!("convolve --answer-mod {modulus}"), &a, &b).answer();
        assert_eq!(product.lines().nth(len - 1), Some(middle));
    }
}

#[test]
fn a_comma_that_may_be_decimal_gets_a_note() {
    let outcome = on("convolve", "1,5\r\n2,25\r\n", "[\"1\"]");
    assert_eq!(outcome.stdout, "1\n5\n2\n25\n");
    assert_eq!(
        outcome.stderr,
        "note: a:1: read `1,5` as 1 and 5, not as one number\n"
    );
}

#[test]
fn a_bad_list_is_pointed_at() {
    for (command, a, b, message) in [
        ("split", "1 -2", "1", "a:1:3: a number must be at least 0"),
        (
            "split",
            "1",
            "2\n0",
            "<stdin>:2:1: a number must be at least 1",
        ),
        ("split", "", "2", "a:1:1: the input has no numbers"),
        (
            "convolve",
            "1",
            "-9223372036854775809",
            "<stdin>:1:1: a number must be at least",
        ),
        ("convolve", "1 2.5", "1", "a:1:3: expected a number"),
        ("convolve", "1,000", "1", "1,000"),
        ("convolve", "4,00\n9,00", "1", "a:1:1: `4,00` could be"),
        (
            "split",
            "4",
            "4,,6",
            "<stdin>:1:3: expected a number, found an empty cell",
        ),
        (
            "split",
            "#N/A\n4",
            "2",
            "a:1:1: expected a number, found `#N/A`",
        ),
        ("convolve --cyclic 0", "1", "1", "--cyclic:1:1:"),
    ] {
        on(command, a, b).assert_refused(message);
    }
    for command in ["split", "convolve"] {
        refused(&format!("{command} - -"), "standard input is given twice");
        refused(&format!("{command} absent -"), "cannot open absent");
    }
}

#[test]
fn a_cycle_that_is_too_long_is_blamed_and_no_modulus_is_advised() {
    for flags in ["", "--answer-mod 7"] {
        let message = on(&format!("convolve --cyclic 1e12 {flags}"), "1 2", "3").refusal();
        assert!(message.contains("help: leave out --cyclic"), "{message}");
        assert!(!message.contains("--answer-mod"), "{message}");
    }
    let wide = format!("{}\n", u64::MAX).repeat(5000);
    on("convolve --max-memory 700K", &wide, &wide).assert_refused("with --answer-mod");
    on("convolve --max-memory 700K --answer-mod 7", &wide, &wide).answer();
}

#[test]
fn impossible_work_is_refused_with_a_way_out() {
    on("convolve --cyclic 1e15", "1", "1").assert_refused("no practical --max-memory");
    on("split --max-memory 1K", &"7 ".repeat(1000), "2").assert_refused("raise --max-memory");
}
