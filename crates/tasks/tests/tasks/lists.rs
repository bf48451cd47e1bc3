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

/// The values, and each note after its line.
fn noted(text: impl AsRef<[u8]>) -> (Vec<i128>, Vec<String>) {
    let list = read::signed(text.as_ref(), 1000).unwrap();
    let note = |note: &read::Note| format!("{}: {}", note.line, note.message);
    (list.value, list.notes.iter().map(note).collect())
}

fn refusal(text: impl AsRef<[u8]>) -> read::Error {
    read::signed(text.as_ref(), 1000).unwrap_err()
}

#[test]
fn a_leading_zero_after_a_mark_is_refused_with_its_spelling() {
    for (text, column, spelling, one, several) in [
        (&b"4,00\r\n9,00\r\n"[..], 1, "4,00", "`4`", "4 0"),
        (b"1;-1234,000", 3, "-1234,000", "`-1234`", "-1234 0"),
        (b"7 0,05", 3, "0,05", "a whole number", "0 5"),
        (b"[4,00]", 2, "4,00", "`4`", "4 0"),
        (b"1\xa0000", 1, "1 000", "`1000`", "1 0"),
        (
            b"7\xa01\xa0234\xa0000\xa0567",
            3,
            "1 234 000 567",
            "`1234000567`",
            "1 234 0 567",
        ),
        ("1\u{a0}000".as_bytes(), 1, "1 000", "`1000`", "1 0"),
        ("1\u{2009}000".as_bytes(), 1, "1 000", "`1000`", "1 0"),
        (
            "7 12\u{202f}345\u{202f}067".as_bytes(),
            3,
            "12 345 067",
            "`12345067`",
            "12 345 67",
        ),
    ] {
        let error = refusal(text);
        assert_eq!(
            error.to_string(),
            format!("line 1, column {column}: `{spelling}` could be one number or several")
        );
        let help = format!("write {one} for one number, or `{several}` for several");
        assert_eq!(error.help, Some(help));
    }
}

#[test]
fn any_other_doubt_gets_one_note() {
    #[rustfmt::skip]
    let cases: [(&str, &[i128], &str); 9] = [
        ("1,5\n2,25\n", &[1, 5, 2, 25], "1: read `1,5` as 1 and 5, not as one number"),
        ("7\n-1,5; 4,0", &[7, -1, 5, 4, 0], "2: read `-1,5` as -1 and 5, not as one number"),
        ("1,5, 2,25", &[1, 5, 2, 25], "1: read `1,5` as 1 and 5, not as one number"),
        ("1,234,567, 8", &[1, 234, 567, 8], "1: read `1,234,567` as 1 and 234 and 567, not as one number"),
        ("12\u{a0}345\n6", &[12, 345, 6], "1: read `12 345` as 12 and 345, not as one number"),
        ("5\n1 000", &[5, 1, 0], "2: read `1 000` as 1 and 0, not as one number"),
        (",4\n,6", &[4, 6], "1: skipped an empty cell at the start of the line"),
        ("4\n\"\";6", &[4, 6], "2: skipped an empty cell at the start of the line"),
        ("4\t\t6", &[4, 6], "1: read two tabs in a row as one separator, not as an empty cell"),
    ];
    for (text, values, note) in cases {
        assert_eq!(noted(text), (values.to_vec(), vec![note.to_owned()]));
    }
    let (_, notes) = noted(format!("{0}1 000 {0}", "1234 ".repeat(100)));
    assert_eq!(notes, ["1: read `1 000` as 1 and 0, not as one number"]);
}

#[test]
fn a_list_without_doubt_gets_no_note() {
    for text in [
        "1,0,300",
        "1, 0, 300",
        "1;00;300",
        "01,00,0300",
        "001 000 300",
        "1\u{a0}0\u{a0}300",
        "\t1\t0\t300\t\t",
        "1,,\n,,\n\n0;;\r\n300,",
        "\"1\"\n\"0\"\n\"300\"",
        "\"1\",\"0\",\"\"\n\"\",\"\",\"\"\n\"300\",\"\",\"\"",
        "[1, 0, 300]",
        "[1,\n0,300]",
        "[ 1  0 300 ]\n",
        "['1', '0', '300']",
        "[\r\n  1,\r\n  0,\r\n  300,\r\n]\r\n",
        "{1, 0, 300};",
        "[1,0],\n[300]",
    ] {
        assert_eq!(noted(text), (vec![1, 0, 300], vec![]), "{text:?}");
    }
    assert_eq!(noted("1,2\n3,4,5"), (vec![1, 2, 3, 4, 5], vec![]));
    assert_eq!(noted("1,2\n3,-4"), (vec![1, 2, 3, -4], vec![]));
}

#[test]
fn an_empty_cell_between_numbers_is_refused() {
    for (text, column) in [
        ("4,,6", 3),
        ("4; ;\u{a0}6", 4),
        ("\"4\",\"\",\"6\"", 7),
        ("[4,,,6]", 4),
    ] {
        assert_eq!(
            refusal(text).to_string(),
            format!("line 1, column {column}: expected a number, found an empty cell")
        );
    }
}

#[test]
fn a_missing_value_is_no_title() {
    for cell in [
        "#N/A",
        "#DIV/0!",
        "#VALOARE!",
        "Err:502",
        "NA",
        "n/a",
        "NULL",
        "None",
    ] {
        for row in [cell.to_owned(), format!("{cell};3"), format!("\"{cell}\"")] {
            let problem = refusal(format!("weights\n{row}\n4")).problem;
            assert_eq!(problem, format!("expected a number, found `{cell}`"));
        }
    }
    assert_eq!(
        refusal("weights\n\"\"\n4").problem,
        "expected a number, found `\"\"`"
    );
    assert_eq!(words(&b"NaN,x+1\n3,2x"[..]).unwrap(), ["NaN x+1", "3 2x"]);
    for title in [
        "# weights",
        "#TODO!",
        "None of them",
        "[data]",
        "\"weights\"",
    ] {
        let note = format!("1: skipped the title `{title}`");
        assert_eq!(noted(format!("{title}\n4")), (vec![4], vec![note]));
    }
}

#[test]
fn quotes_hold_one_number_and_brackets_hold_whole_lines() {
    for (text, column, problem) in [
        ("\"1,000\"", 2, "expected a number, found `1,000`"),
        ("7 \"1,5\"", 4, "expected a number, found `1,5`"),
        ("\"1\n2\"", 1, "expected a number, found `\"1`"),
        ("4 \"\" 6", 3, "expected a number, found `\"\"`"),
        ("4,\"\"6", 3, "expected a number, found `\"\"6`"),
        ("[1, 2", 1, "this bracket is never closed"),
        ("[1, 2}", 5, "expected a number, found `2}`"),
        ("1, 2]", 4, "expected a number, found `2]`"),
        ("[1] 4 6", 5, "the line goes on after a closing bracket"),
        ("4 [1]", 3, "expected a number, found `[1]`"),
        ("[[1, 2], [3, 4]]", 2, "expected a number, found `[1`"),
        ("(5)", 1, "expected a number, found `(5)`"),
    ] {
        assert_eq!(
            refusal(text).to_string(),
            format!("line 1, column {column}: {problem}")
        );
    }
}

#[test]
fn a_spreadsheets_error_among_words_gets_a_note() {
    let mut words = Words::new("x+1 # N/A\n#N/A,2x\n".as_bytes(), 5).unwrap();
    while words.next_line().unwrap() {}
    let notes = Vec::from_iter(words.notes().iter().map(|note| (note.line, &*note.message)));
    assert_eq!(
        notes,
        [(
            2,
            "read the spreadsheet error `#N/A` as the start of a comment"
        )]
    );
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
