//! Lists and words, which declare no count.

use std::io::{self, Read};

use castout_tasks::read::{self, Words};

fn unsigned(text: &str) -> Result<Vec<u64>, String> {
    read::unsigned(text.as_bytes(), 0, 5)
        .map(|list| list.value)
        .map_err(|error| error.to_string())
}

fn words(text: impl Read) -> Result<Vec<String>, read::Error> {
    let mut words = Words::new(text, 5)?;
    let mut lines = Vec::new();
    while words.next_line()? {
        let mut line = Vec::new();
        while let Some(word) = words.next_word()? {
            line.push(word.to_owned());
        }
        lines.push(line.join(" "));
    }
    Ok(lines)
}

#[test]
fn a_comma_separates_only_where_some_comma_must() {
    assert_eq!(unsigned("12,345,6").unwrap(), [12, 345, 6]);
    assert_eq!(unsigned("1234,567").unwrap(), [1234, 567]);
    assert_eq!(unsigned("12,345\n1, 2").unwrap(), [12, 345, 1, 2]);
    for (text, column, spelling) in [
        ("7 12,345", 3, "12,345"),
        ("1,234,567", 1, "1,234,567"),
        ("1,2 1,234,000", 5, "1,234,000"),
        ("1,2 01,234", 5, "01,234"),
    ] {
        let expected =
            format!("line 1, column {column}: `{spelling}` could be one number or several");
        assert_eq!(unsigned(text), Err(expected));
    }
}

#[test]
fn lists_have_exact_limits() {
    assert_eq!(
        unsigned("18446744073709551615 -0 1 2 3").unwrap(),
        [u64::MAX, 0, 1, 2, 3]
    );
    assert!(
        unsigned("18446744073709551616")
            .unwrap_err()
            .contains("at most 18446744073709551615")
    );
    assert!(unsigned("-1").unwrap_err().contains("at least 0"));
    assert!(
        unsigned("1 2 3 4 5 6")
            .unwrap_err()
            .contains("column 11: the list is past the limit of 5")
    );
    assert!(unsigned(" \n").unwrap_err().contains("no numbers"));

    let signed = |text: &str| read::signed(text.as_bytes(), 5).map(|list| list.value);
    assert_eq!(
        signed("-9223372036854775808 18446744073709551615"),
        Ok(vec![i64::MIN.into(), u64::MAX.into()])
    );
    assert!(signed("-9223372036854775809").is_err());
}

#[test]
fn decimals_may_be_longer_than_the_window() {
    let text = format!("+1 -{} 22", "7".repeat(300_000));
    let lengths = read::decimals(text.as_bytes(), 5, |digits| Ok(digits.len()));
    assert_eq!(lengths.unwrap().value, [1, 300_001, 2]);
    let refused = read::decimals(text.as_bytes(), 5, |digits| {
        if digits == "22" {
            Err("no".into())
        } else {
            Ok(())
        }
    });
    assert_eq!(
        refused.unwrap_err().to_string(),
        "line 1, column 300006: no"
    );
}

#[test]
fn words_come_by_line() {
    let text = "\u{feff}steps\r\n# 1 2 3\r\nx\r\r10\tx+1..6,\u{a0}2x:3 # why\r\n\u{1a}";
    assert_eq!(words(text.as_bytes()).unwrap(), ["x", "10 x+1..6 2x:3"]);
    assert!(
        words(&b"x+\xff"[..])
            .unwrap_err()
            .problem
            .contains("not UTF-8")
    );
    assert!(
        words(&b"x x x x x x"[..])
            .unwrap_err()
            .problem
            .contains("limit of 5 words")
    );
}

#[test]
fn endless_words_are_refused() {
    for (byte, problem) in [
        (b'#', "comments"),
        (b'x', "without a blank"),
        (b'\n', "blanks"),
        (0, "not text"),
    ] {
        assert!(
            words(io::repeat(byte))
                .unwrap_err()
                .problem
                .contains(problem)
        );
    }
}
