//! `castout digits`

use serde_json::json;

use crate::run::{Run, answer, castout, objects, refused};

#[test]
fn every_condition_must_hold() {
    let wanted = (100..=5000u32).filter(|number| {
        let digits = Vec::from_iter((0..=number.ilog(7)).map(|place| number / 7u32.pow(place) % 7));
        let sum: u32 = digits.iter().sum();
        matches!(sum, 4 | 10..=20) && sum % 3 == 1 && number % 5 == 4 && !digits.contains(&2)
    });
    let wanted = Vec::from_iter(wanted);
    let ask = |more: &str| {
        let conditions = "--sum 4,10..20 --sum-mod 3=1 --value-mod 5=-1 --only 0..1,3..6";
        answer(&format!("digits 100..5e3 --base 7 {conditions} {more}"))
    };
    assert_eq!(ask(""), format!("{}\n", wanted.len()));
    assert_eq!(ask("--answer-mod 10"), format!("{}\n", wanted.len() % 10));
    assert_eq!(ask("--nth 20"), format!("{}\n", wanted[19]));
    assert_eq!(
        ask("--nth 20 --answer-mod 97"),
        format!("{}\n", wanted[19] % 97)
    );
    assert_eq!(ask(&format!("--nth {}", wanted.len() + 1)), "none\n");
}

#[test]
fn zero_has_one_digit_and_no_number_has_leading_zeros() {
    assert_eq!(answer("digits 0 --sum 0"), "1\n");
    assert_eq!(answer("digits 0..99 --only 1..9"), "90\n");
    assert_eq!(answer("digits 0.. --only 0 --nth 1"), "0\n");
    assert_eq!(answer("digits 0.. --only 0 --nth 2"), "none\n");
}

#[test]
fn a_table_has_the_sums_allowed_from_the_least_to_the_greatest() {
    assert_eq!(
        answer("digits 1..99 --only 1,3 --by-sum"),
        "1\t1\n2\t1\n3\t1\n4\t2\n5\t0\n6\t1\n"
    );
    assert_eq!(
        answer("digits 1..99 --sum-mod 9 --by-sum --answer-mod 5"),
        "9\t0\n18\t1\n"
    );
}

#[test]
fn json_has_strings_or_null() {
    let rows = |arguments| objects(&answer(&format!("digits {arguments} --json")));
    assert_eq!(rows("1..30 --sum-mod 4"), [json!({"count": "6"})]);
    assert_eq!(rows("7 --by-sum"), [json!({"sum": "7", "count": "1"})]);
    assert_eq!(
        rows("5.. --nth 1e1"),
        [json!({"nth": "10", "number": "14"})]
    );
    assert_eq!(rows("5..9 --nth 6"), [json!({"nth": "6", "number": null})]);
}

#[test]
fn a_bad_argument_is_pointed_at() {
    for (arguments, place, problem) in [
        ("1..", "A..B:1:4", "only --nth"),
        ("..5", "A..B:1:1", "expected a digit"),
        ("-1..5", "A..B:1:1", "at least 0"),
        ("-1.. --nth 1", "A..B:1:1", "at least 0"),
        ("9..5", "A..B:1:1", "ends before it starts"),
        ("1..9 --base 1", "--base:1:1", "at least 2"),
        ("1..9 --sum 2,3..x", "--sum:1:6", "expected a digit"),
        ("1..9 --sum -1", "--sum:1:1", "at least 0"),
        ("1..9 --only 47", "--only:1:1", "at most 9"),
        ("1..9 --only 1,0..2 --base 2", "--only:1:6", "at most 1"),
        ("1..9 --sum-mod 0", "--sum-mod:1:1", "at least 1"),
        (
            "1..9 --value-mod 13=",
            "--value-mod:1:4",
            "expected a digit",
        ),
        ("1..9 --nth 0", "--nth:1:1", "at least 1"),
        ("1..9 --answer-mod 0", "--answer-mod:1:1", "at least 1"),
    ] {
        let message = castout(&format!("digits {arguments}")).run().refusal();
        assert!(
            message.contains(place) && message.contains(problem),
            "{message}"
        );
    }
    refused("digits --summ 5 1..9", "'--sum'");
    refused("digits 1..9 --nth 1 --by-sum", "cannot be used with");
}

#[test]
fn a_refusal_names_the_flag_that_helps() {
    refused("digits 1..1e100000 --sum-mod 1e4", "with --answer-mod");
    refused("digits 1.. --sum 1 --nth 1e9", "raise --max-memory");
    refused(
        "digits 1..1e9999 --sum-mod 1e4 --answer-mod 7 --max-time 10ms",
        "raise --max-time",
    );
}
