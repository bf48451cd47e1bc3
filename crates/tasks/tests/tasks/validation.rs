//! The strict validator.

use castout_tasks::{CEALALTA, COSULETE, Input, Rule, SUPREMA, TASKS, Task};

#[test]
fn a_violation_has_its_rule_line_and_column() {
    use Rule::{Bounds, Count, Encoding, LineEnding, Number, Spacing};

    #[rustfmt::skip]
    let cases: &[(&'static Task, &[u8], _, &str)] = &[
        (&CEALALTA, b"", (Count, 1, 1), "empty"),
        (&CEALALTA, b"\xef\xbb\xbf1\n5\n1\n4\n", (Encoding, 1, 1), "byte-order mark"),
        (&CEALALTA, b"\xff\xfe1\0\n\0", (Encoding, 1, 1), "UTF-16"),
        (&CEALALTA, b"1\0\n\0", (Encoding, 1, 1), "UTF-16"),
        (&CEALALTA, b"\x001\0\n", (Encoding, 1, 1), "UTF-16"),
        (&CEALALTA, b"2\n5\xc2\xa06\n1\n4\n", (Encoding, 2, 2), "U+00A0"),
        (&CEALALTA, b"2\n5\xa06\n1\n4\n", (Encoding, 2, 2), "0xA0"),
        (&CEALALTA, b"1\r\n5\r\n1\r\n4\r\n", (LineEnding, 1, 2), "CRLF"),
        (&CEALALTA, b"1\n5\n1\n4", (LineEnding, 4, 2), "last line"),
        (&CEALALTA, b"1\n5\n1\n4\n\n", (Spacing, 5, 1), "blank line"),
        (&CEALALTA, b"1\n\n5\n1\n4\n", (Spacing, 2, 1), "empty"),
        (&CEALALTA, b"1\n5 \n1\n4\n", (Spacing, 2, 2), "end with a space"),
        (&CEALALTA, b"1\n 5\n1\n4\n", (Spacing, 2, 1), "start with a space"),
        (&CEALALTA, b"2\n5  6\n1\n4\n", (Spacing, 2, 3), "one space"),
        (&CEALALTA, b"2\n5\t6\n1\n4\n", (Spacing, 2, 2), "tabs"),
        (&CEALALTA, b"1\n+5\n1\n4\n", (Number, 2, 1), "sign"),
        (&CEALALTA, b"1\n05\n1\n4\n", (Number, 2, 1), "leading zero"),
        (&CEALALTA, b"1\n1e9\n1\n4\n", (Number, 2, 1), "v_1 is `1e9`"),
        (&CEALALTA, b"1\n0\n1\n4\n", (Bounds, 2, 1), "from 1 to 1000000000"),
        (&CEALALTA, b"1\n18446744073709551621\n1\n4\n", (Bounds, 2, 1), "v_1"),
        (&CEALALTA, b"200001\n", (Bounds, 1, 1), "N is `200001`"),
        (&CEALALTA, b"3\n5 6\n1\n4\n", (Count, 2, 4), "N is 3, so the line must go on with v_3"),
        (&CEALALTA, b"1\n5 6\n1\n4\n", (Count, 2, 3), "N is 1, so the line must end after v_1"),
        (&SUPREMA, b"1 5\n2\n", (Count, 1, 4), "go on with K"),
        (&SUPREMA, b"1 1 1\n0\n1\n0\n", (Bounds, 1, 3), "B is `1`"),
        (&COSULETE, b"1 2\n5\n1 2\n", (Count, 3, 3), "end after X_1"),
        (&COSULETE, b"1 2\n5\n1\n", (Count, 4, 1), "Q is 2, so the file must go on with X_2"),
        (&COSULETE, b"1 1\n5\n1\n2\n", (Count, 4, 1), "Q is 1, so the file must end"),
    ];
    for (task, text, expected, words) in cases {
        let found = task.validate(text, None).unwrap_err();
        let place = (found.rule, found.place.line, found.place.column);
        assert_eq!(place, *expected, "{found}");
        assert!(found.problem.contains(words), "{found}");
    }
}

/// The lenient reader and the writer together say which files are exact.
#[test]
fn a_damaged_file_is_valid_only_if_it_is_what_the_writer_writes() {
    const BYTES: &[u8] = b"0011239   \n\n\r\t+-,x\0\xa0";
    let mut rng = fastrand::Rng::with_seed(1);
    let mut valid = 0;
    for _ in 0..20_000 {
        let task = *rng.choice(TASKS).unwrap();
        let mut text = task.examples[0].input.as_bytes().to_vec();
        for _ in 0..rng.usize(1..=2) {
            let at = rng.usize(..text.len());
            let new = rng.choice(BYTES).filter(|_| rng.u8(..4) > 0);
            text.splice(at..at + rng.usize(..2), new.copied());
        }
        let read = task.shape.read(&text[..]).ok().map(|read| read.value);
        let exact = read.filter(|input| input.is_within_bounds() && input.to_bytes() == text);
        let found = task.validate(&text, None).ok().map(|test| test.value);
        assert_eq!(found, exact, "{}", text.escape_ascii());
        valid += usize::from(found.is_some());
    }
    assert!((1000..10_000).contains(&valid), "{valid}");
}

#[test]
fn the_longest_file_is_valid_and_one_byte_more_is_not() {
    for task in TASKS {
        let fields = task.shape.fields;
        let most = |id: usize| *fields[id].bounds.end();
        let given = (0..fields.len())
            .filter(|&id| task.shape.list_counted_by(id).is_none())
            .map(|id| vec![most(id); fields[id].length().map_or(1, most) as usize]);
        let mut text = Input::new(&task.shape, given).unwrap().to_bytes();
        assert_eq!(text.len() as u64, task.shape.longest_file());
        assert!(task.validate(&text, None).is_ok());
        text.push(b'1');
        assert_eq!(task.validate(&text, None).unwrap_err().rule, Rule::Count);
    }
}

#[test]
fn a_subtask_points_at_the_value_that_is_outside_it() {
    let outcome = |task: &'static Task, text: &str, number: usize| {
        let checked = task.validate(text.as_bytes(), Some(&task.subtasks[number - 1]));
        checked.map(drop).map_err(|violation| violation.to_string())
    };
    let text = "1 101 2\n3\n1\n0\n";
    assert_eq!(outcome(&SUPREMA, text, 2), Ok(()));
    assert_eq!(
        outcome(&SUPREMA, text, 1).unwrap_err(),
        "line 1, column 7: K is 2, but in this subtask it must be 1 [subtask]"
    );
    assert_eq!(
        outcome(&SUPREMA, text, 3).unwrap_err(),
        "line 1, column 3: B is 101, but in this subtask it must be at most 100 [subtask]"
    );
    assert_eq!(
        outcome(&CEALALTA, "2\n3 6\n1\n9\n", 1).unwrap_err(),
        "line 2, column 1: in this subtask some v must be a multiple of 9 [subtask]"
    );
}

#[test]
fn only_repeated_queries_of_cealalta_get_a_note() {
    let notes = |task: &'static Task, text: &[u8]| task.validate(text, None).unwrap().notes;
    assert_eq!(notes(&CEALALTA, b"2\n5 5\n2\n5 4\n"), []);
    assert_eq!(notes(&SUPREMA, b"1 5 1\n5\n2\n4 4\n"), []);
    let [note] = &notes(&CEALALTA, b"1\n5\n4\n7 4 4 7\n")[..] else {
        panic!("one note covers every repeat");
    };
    assert_eq!(note.line, 4);
    assert!((note.message).starts_with("x_2 and x_3 are both 4 (2 repeats in all)"));
}
