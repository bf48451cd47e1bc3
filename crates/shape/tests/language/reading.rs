//! Inputs as people save and paste them.

use std::io::{self, Read};

use castout_shape::Shape;

pub const CASES: &str = "t\nt times:\n  n\n  a[1..n]\nwhere\n1 <= t <= 9; 0 <= n <= 5; -9 <= a <= 9; sum n <= 6; distinct a";
pub const QUERIES: &str =
    "n q\nq lines: 1 l r | \"?\" k x[1..k]\nwhere\n1 <= n, q, k, x <= 9; 1 <= l <= r <= n";
pub const TREE: &str = "n\nn-1 lines: u v\nwhere\n1 <= n <= 9; (u, v) is a tree on 1..n";
pub const GRID: &str = "h w\nh lines: s\nwhere\n1 <= h, w <= 9; s in [.#]; |s| = w";
pub const WIDE: &str = "a b\nwhere\n-2^63 <= a, b < 2^64";
pub const WORDS: &str = "n\nn lines: s\nk\nwhere\n1 <= n, k <= 9; s in [a-z]; 0 <= |s| <= 3";
const SIGNS: &str = "s\nn\na[1..n]\nu\nwhere\ns, u in [a-z#;\"'][,]; |s|, |u| <= 9; 1 <= n, a <= 9";

pub fn shape(declaration: &str) -> Shape {
    declaration.parse().unwrap()
}

#[test]
fn a_pasted_input_is_the_clean_one() {
    #[rustfmt::skip]
    let cases = [
        (CASES, "2\r\n0\r\n2\r\n[-3, +04]", "2\n0\n\n2\n-3 4\n"),
        (CASES, "Input\n2 1 5 0", "2\n1\n5\n0\n\n"),
        (QUERIES, "3,2\n+1,2,3\n?\t2 7 8\n\n", "3 2\n1 2 3\n? 2 7 8\n"),
        (TREE, "1", "1\n"),
        (GRID, "2 2\n\n  #.\n\"..\"\x1a", "2 2\n#.\n..\n"),
        (WIDE, "-9223372036854775808;18446744073709551615", "-9223372036854775808 18446744073709551615\n"),
        (WORDS, "4\r\n\r\nab\r\n\r\n\r\n7", "4\n\nab\n\n\n7\n"),
        (WORDS, "2 ab c 7", "2\nab\nc\n7\n"),
        (SIGNS, "stdin\n2,\n[1, 2]\n,;#", "stdin\n2\n1 2\n,;#\n"),
        (SIGNS, "\u{feff}\"a,b\"\n1\n\"5\",\n]'[", "\"a,b\"\n1\n5\n]'[\n"),
        (SIGNS, "[a]\n1 1 \"\"", "[a]\n1\n1\n\"\"\n"),
        ("s\nwhere\ns in [ab]; 0 <= |s| <= 3", "", "\n"),
        ("2 lines: \"add\" x | \"end\"\nwhere\n1 <= x <= 9", "end\nadd 3", "end\nadd 3\n"),
        ("n\nn lines: c[i..n]\nwhere\n1 <= n, c <= 9", "2\n{1, 2}\n{3}", "2\n1 2\n3\n"),
    ];
    for (declaration, pasted, clean) in cases {
        let read = shape(declaration).read(pasted.as_bytes());
        let read = read.unwrap_or_else(|error| panic!("{pasted:?}: {error}"));
        assert_eq!(read.value.to_string(), clean);
        assert_eq!(read.notes.len(), usize::from(pasted.starts_with("Input")));
    }
}

#[test]
fn an_error_gives_the_place_the_name_and_the_case() {
    #[rustfmt::skip]
    let cases = [
        (CASES, "2\n1\n5\n2\n3 10", "5:3: in case 2, a_2 must be at most 9, not 10"),
        (CASES, "1\n2\n3 -10", "3:3: a_2 must be at least -9, not -10"),
        (CASES, "2\n1\n5\n3\n3, 4, \"3\"", "5:8: in case 2, `distinct a` must hold, but a_1 and a_3 are equal"),
        (CASES, "2\n4\n1 2 3 4\n3\n1 2 3", "1:1: `sum n <= 6` must hold, but the sum is 7"),
        (CASES, "2\n1\n5 1\n1\n4", "3:3: in case 1, n is 1, but line 3 has 2 values"),
        (CASES, "3 1 5 1 4", "1:10: in case 3, the input ends before n, as t is 3"),
        (CASES, "1 1 5 1 4", "1:7: the input should end after a_1, as t is 1, but `1` follows"),
        (QUERIES, "3 1\n2 1 1", "2:1: the kind of row 1 must be `1` or `?`, not `2`"),
        (QUERIES, "3 2\n1 1\n1 1 2", "2:4: line 2 should hold `1`, l_1 and r_1, but has 2 values"),
        (QUERIES, "3 1\n? 2 5", "2:6: line 2 should hold `?`, k_1 and 2 values of x, but has 3 values"),
        (QUERIES, "3 2\n? 1 1\n1 3 2", "3:5: `l <= r` must hold, but l_2 is 3 and r_2 is 2"),
        (TREE, "3\n1 2\n2 1", "3:3: `(u, v) is a tree on 1..n` must hold, but the edge (2, 1) closes a cycle"),
        (GRID, "2 2\n#.\n.x", "3:2: `s in [.#]` must hold, but s_2,2 is `x`"),
        (GRID, "2 2\n#.\n...", "3:1: `|s| = w` must hold, but |s_2| is 3 and w is 2"),
        (GRID, "2 2\n# .\n..", "2:3: line 2 should hold only s_1, but has 2 values"),
        (GRID, "2 2\n#.\n\n", "2:3: the input ends before s_2, as h is 2"),
        (WIDE, "0 18446744073709551616", "1:3: b must be at most 18446744073709551615, not 18446744073709551616"),
        (SIGNS, " \n", "1:1: the input is empty; expected s"),
        ("t\nt times:\n  n\nwhere\n1 <= t, n <= 9; distinct n", "3 4 5 4", "1:7: `distinct n` must hold, but n of case 1 and n of case 3 are equal"),
        ("n\na[1..n]\nwhere\n1 <= n, a <= 9; 2 * a < sum a", "3\n1 5 2", "2:3: `2 * a < sum a` must hold, but a_2 is 5 and the sum is 8"),
    ];
    for (declaration, text, expected) in cases {
        let error = shape(declaration).read(text.as_bytes()).unwrap_err();
        let place = error.place.unwrap();
        let found = format!("{}:{}: {}", place.line, place.column, error.problem);
        assert_eq!(found, expected);
    }
}

#[test]
fn a_mismatched_line_is_a_possible_cause_where_cases_hide_the_number_of_lines() {
    let shape = shape("t\nt times:\n  m\n  m lines: u v\nwhere\n1 <= t, m <= 3; 1 <= u, v <= 9");
    let error = shape.read(&b"2\n1\n1 2 9\n1\n1 2"[..]).unwrap_err();
    assert_eq!(error.problem, "in case 2, m must be at most 3, not 9");
    assert_eq!(
        error.help.unwrap(),
        "the cause may be earlier: in case 1, line 3 should hold u_1 and v_1, but has 3 values"
    );
}

#[test]
fn a_loose_reading_keeps_the_input_with_its_fault() {
    let loosely = |declaration, text: &str| shape(declaration).read_loosely(text.as_bytes());
    let (input, fault) = loosely(CASES, "2 1 5\n6\n1 2 3 4 5 60").unwrap().value;
    assert_eq!(input.to_string(), "2\n1\n5\n6\n1 2 3 4 5 60\n");
    assert_eq!(
        fault.unwrap().to_string(),
        "line 2, column 1: in case 2, n is 6, but must be from 0 to 5"
    );
    assert_eq!(loosely(TREE, "2 2 1").unwrap().value.1, None);
    assert_eq!(
        loosely(TREE, "0").unwrap_err().problem,
        "n is 0, so a count would be -1"
    );
}

#[test]
fn counts_alone_take_neither_memory_nor_time() {
    let matrix = shape("n m\nn lines: a[1..m]\nwhere\n0 <= n, m <= 3e7; 0 <= a <= 9");
    let problem = |text: &str| matrix.read_loosely(text.as_bytes()).unwrap_err().problem;
    assert_eq!(
        problem("30000000 30000000 1"),
        "the input ends before a_1,2, as m is 30000000"
    );
    assert_eq!(
        problem("30000001 1"),
        "n is 30000001, so the input is past the limit of 30000000 values"
    );
    assert_eq!(
        problem("30000000 0"),
        "the input is past the limit of 1000000 empty rows"
    );
}

#[test]
fn a_character_in_place_of_a_letter_is_shown_whole() {
    let error = shape("s\nwhere\ns in [a-z]; |s| <= 9").read("abéc".as_bytes());
    assert_eq!(error.unwrap_err().place.unwrap().focus, "é");
}

#[test]
fn letters_count_towards_the_limit_on_values() {
    let shape = shape("a[1..2]\nwhere\na in [a]; |a| <= 2e7");
    let [short, long] = [14_000_000, 16_000_001].map(|letters| io::repeat(b'a').take(letters));
    let error = shape.read(short.chain(&b" "[..]).chain(long)).unwrap_err();
    assert_eq!(
        error.problem,
        "the input is past the limit of 30000000 values"
    );
}
