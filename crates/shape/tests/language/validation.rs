//! The strict validator, and its agreement with the reader and the writer.

use castout_shape::internal::TaskFile;
use fastrand::Rng;

use crate::reading::{CASES, GRID, QUERIES, TREE, WIDE, WORDS, shape};

#[test]
fn a_violation_has_its_place_its_case_and_its_rule() {
    #[rustfmt::skip]
    let cases = [
        (CASES, "2\n0\n1\n5\n", "3, column 1: in case 1, an empty line must stand here, for a list without values [count]"),
        (CASES, "2\n0\n\n2\n5\n", "5, column 2: in case 2, n is 2, so the line must go on with a_2 [count]"),
        (CASES, "2\n0\n\n", "4, column 1: in case 2, t is 2, so the file must go on with n [count]"),
        (CASES, "1\n1\n5\n1\n", "4, column 1: t is 1, so the file must end after the line of a_1 [count]"),
        (CASES, "1\n1\n-0\n", "3, column 1: a_1 is `-0`, but zero must have no sign [number]"),
        (CASES, "1\n1\n+1\n", "3, column 1: a_1 is `+1`, but a number must have no plus sign [number]"),
        (CASES, "1\n1\n-01\n", "3, column 1: a_1 is `-01`, but a number must have no leading zero [number]"),
        (CASES, "1\n1\n-\n", "3, column 1: a_1 is `-`, but a number must be digits alone [number]"),
        (CASES, "2\n0\n\n2\n-1 -1\n", "5, column 4: in case 2, `distinct a` must hold, but a_1 and a_2 are equal [constraint]"),
        (QUERIES, "3 1\n01 1 1\n", "2, column 1: the kind of row 1 is `01`, but must be `1` or `?` [bounds]"),
        (QUERIES, "3 1\n1 1 4\n", "2, column 5: `r <= n` must hold, but r_1 is 4 and n is 3 [constraint]"),
        (GRID, "1 2\n.o\n", "2, column 2: `s in [.#]` must hold, but s_1,2 is `o` [constraint]"),
        (GRID, "1 2\n.·\n", "2, column 2: a test must be ASCII, but this is U+00B7 [encoding]"),
        (GRID, " 1 2\n..\n", "1, column 1: a line must not start with a space [spacing]"),
        (GRID, "1  2\n..\n", "1, column 3: there must be just one space between values [spacing]"),
        (GRID, "1 2\n\n", "2, column 1: a line must not be empty [spacing]"),
        (WORDS, "2\n\nabcd\n1\n", "3, column 1: |s_2| is 4, but must be from 0 to 3 [bounds]"),
        (WIDE, "-9223372036854775809 0\n", "1, column 1: a is `-9223372036854775809`, but must be from -9223372036854775808 to 18446744073709551615 [bounds]"),
    ];
    for (declaration, text, expected) in cases {
        let violation = shape(declaration).validate(text.as_bytes()).unwrap_err();
        assert_eq!(violation.to_string(), format!("line {expected}"));
    }
}

#[test]
fn a_subtask_blames_the_value_that_is_outside_it() {
    let subtasks = "subtask 1: a >= 0\nsubtask 1: a[i] < a[i+1]\nsubtask 1: n <= 2";
    let file: TaskFile = format!("{CASES}\n{subtasks}").parse().unwrap();
    let shape = file.shape.unwrap();
    let outcomes = file.subtasks.iter().map(|subtask| {
        let test = shape.validate_in(subtask, b"2\n1\n5\n2\n3 -1\n");
        test.map_or_else(|violation| violation.to_string(), |_| "valid".to_owned())
    });
    assert_eq!(
        Vec::from_iter(outcomes),
        [
            "line 5, column 3: in case 2, a_2 is -1, but in this subtask it must be at least 0 [subtask]",
            "line 5, column 3: in case 2, in this subtask `a[i] < a[i+1]` must hold, but a_1 is 3 and a_2 is -1 [subtask]",
            "valid"
        ]
    );
    let (invalid, _) = shape.read_loosely(&b"1 2 70 70"[..]).unwrap().value;
    let fits = (file.subtasks.iter()).map(|subtask| shape.is_in(&subtask.shape, &invalid));
    assert_eq!(Vec::from_iter(fits), [true, false, true]);
}

#[test]
fn distinct_compares_whole_strings_with_or_without_a_subscript() {
    for name in ["s", "s_i", "s[i]"] {
        let shape = shape(&format!(
            "2 lines: s\nwhere\ns in [ab]; |s| <= 2\ndistinct {name}"
        ));
        assert!(shape.validate(b"aa\nab\n").is_ok(), "{name}");
        assert!(shape.validate(b"ab\nab\n").is_err(), "{name}");
    }
}

#[test]
fn the_first_of_many_wrong_gaps_in_a_long_list_is_blamed() {
    let shape = shape("a[1..300]\nwhere\n1 <= a <= 99");
    for right in 0..100 {
        let text = "10 ".repeat(right) + &"10\t".repeat(299 - right) + "10\n";
        let violation = shape.validate(text.as_bytes()).unwrap_err().to_string();
        let place = format!("line 1, column {}:", 3 * right + 3);
        assert!(violation.starts_with(&place), "{place} {violation}");
    }
}

#[test]
fn constraints_on_signed_values_mean_what_arithmetic_says() {
    type Holds = fn(i32, i32) -> bool;
    let constraints: [(&str, Holds); 4] = [
        ("sum a <= 0", |x, y| x + y <= 0),
        ("abs(sum a) <= 1", |x, y| (x + y).abs() <= 1),
        ("abs(a[i] - a[i+1]) = 2", |x, y| (x - y).abs() == 2),
        ("abs(a_j) != 2", |x, y| x.abs() != 2 && y.abs() != 2),
    ];
    for (constraint, holds) in constraints {
        let shape = shape(&format!(
            "n\na[1..n]\nwhere\n1 <= n <= 3; -3 <= a <= 3\n{constraint}"
        ));
        for (x, y) in (-3..=3).flat_map(|x| (-3..=3).map(move |y| (x, y))) {
            let is_valid = shape.validate(format!("2\n{x} {y}\n").as_bytes()).is_ok();
            assert_eq!(is_valid, holds(x, y), "{constraint}: {x} {y}");
        }
    }
}

#[test]
fn the_size_counts_numbers_letters_and_tags() {
    for (declaration, text, size) in [
        (GRID, "2 3\n.#.\n###\n", 8),
        (QUERIES, "3 2\n1 1 2\n? 2 5 5\n", 9),
    ] {
        let valid = shape(declaration).validate(text.as_bytes()).unwrap();
        assert_eq!(valid.value.size(), size, "{text}");
    }
}

#[test]
fn sums_keep_the_longest_file_short() {
    let declaration = "t\nt times:\n  n\n  a[1..n]\nwhere\n1 <= t <= 1000; 1 <= n; 0 <= a <= 9";
    let longest = |more: &str| shape(&format!("{declaration}; {more}")).longest_file();
    assert_eq!(longest("n <= 1000"), 5 + 1000 * 5 + 1_000_000 * 2);
    assert_eq!(longest("sum n <= 1000"), 5 + 1000 * 5 + 1000 * 2);
    assert_eq!(longest("n <= 3e7"), 5 + 1000 * 9 + 30_000_000 * 2);

    let shape = shape(&format!("{declaration}; sum n <= 9"));
    let text = format!("9\n{}", "9\n1 1 1 1 1 1 1 1 1\n".repeat(9));
    let cut = &text.as_bytes()[..=shape.longest_file() as usize];
    let problem = shape.validate(cut).unwrap_err().problem;
    assert_eq!(
        problem,
        "the constraints allow no file of more than 38 bytes"
    );
}

const EVERYTHING: &str = r#"t
t times:
  n q
  a[1..n] z
  n lines: m[i..n]
  q lines: -1 k b[1..k] | "[" w | ","
  s
where
1 <= t <= 3; 0 <= n, q, k <= 3
-2^63 <= a, z < 2^64; -2 <= m, b <= 2
s, w in [a1#"][,]; 0 <= |s| <= 3; |w| <= 3"#;

/// A valid file of [`EVERYTHING`], written without the crate's help.
fn everything(rng: &mut Rng) -> String {
    let wide = |rng: &mut Rng| (rng.i128(i64::MIN.into()..1 << 64) >> rng.u32(..64)).to_string();
    let small =
        |rng: &mut Rng, count| Vec::from_iter((0..count).map(|_| rng.i8(-2..=2).to_string()));
    let word = |rng: &mut Rng, least| {
        let length = rng.usize(least..=3);
        String::from_iter((0..length).map(|_| *rng.choice(b"a1#,\"[]").unwrap() as char))
    };
    let cases = rng.usize(1..=3);
    let mut lines = vec![cases.to_string()];
    for _ in 0..cases {
        let (n, q) = (rng.usize(..=3), rng.usize(..=3));
        lines.push(format!("{n} {q}"));
        lines.push(Vec::from_iter((0..=n).map(|_| wide(rng))).join(" "));
        lines.extend((0..n).map(|row| small(rng, n - row).join(" ")));
        lines.extend((0..q).map(|_| match rng.usize(..6) {
            4 => format!("[ {}", word(rng, 1)),
            5 => ",".to_owned(),
            k => [vec![format!("-1 {k}")], small(rng, k)].concat().join(" "),
        }));
        lines.push(word(rng, 0));
    }
    lines.join("\n") + "\n"
}

#[test]
fn what_is_written_validates_and_reads_back() {
    let (shape, mut rng) = (shape(EVERYTHING), Rng::with_seed(1));
    for _ in 0..2000 {
        let text = everything(&mut rng);
        let input = shape.validate(text.as_bytes()).unwrap().value;
        assert_eq!(input.to_string(), text);
        assert!(text.len() as u64 <= shape.longest_file());
        let saved = text.replace(' ', " \t").replace('\n', " \r\n");
        for text in [&text, saved.trim_end()] {
            assert_eq!(shape.read(text.as_bytes()).unwrap().value, input, "{text}");
        }
    }
}

/// The reader and the writer together say which files are exact.
#[test]
fn a_damaged_file_is_valid_only_if_it_is_what_the_writer_writes() {
    const BYTES: &[u8] = b"00112239   \n\n\n\r\t+--,\"[]#.a?\0\x1a\xa0\xc2";
    let mut rng = Rng::with_seed(2);
    let tasks = [
        (CASES, "3\n2\n1 -2\n0\n\n3\n3 0 9\n"),
        (QUERIES, "3 3\n1 1 2\n? 2 3 9\n1 2 3\n"),
        (TREE, "3\n1 2\n3 2\n"),
        (GRID, "2 2\n#.\n..\n"),
        (WORDS, "3\n\naa\n\n1\n"),
        (EVERYTHING, ""),
    ];
    let tasks = tasks.map(|(declaration, text)| (shape(declaration), text));
    let mut valid = 0;
    for (shape, text) in tasks.iter().cycle().take(30_000) {
        let mut text = match text {
            &"" => everything(&mut rng).into_bytes(),
            text => text.as_bytes().to_vec(),
        };
        for _ in 0..rng.usize(1..=2) {
            let at = rng.usize(..text.len());
            let new = rng.choice(BYTES).filter(|_| rng.u8(..4) > 0);
            text.splice(at..at + rng.usize(..2), new.copied());
        }
        let read = shape.read(&text[..]).ok().map(|read| read.value);
        let loose = shape.read_loosely(&text[..]).ok().map(|read| read.value);
        let faultless = loose.and_then(|(input, fault)| fault.is_none().then_some(input));
        assert_eq!(faultless, read, "{}", text.escape_ascii());
        let found = shape.validate(&text).ok().map(|test| test.value);
        let exact = read.filter(|input| input.to_bytes() == text);
        assert_eq!(found, exact, "{}", text.escape_ascii());
        valid += usize::from(found.is_some());
    }
    assert!((1000..15_000).contains(&valid), "{valid}");
}
