//! Every rule of docs/input.md.

use crate::run::{Outcome, Run, castout};

const CLEAN: &str = "3 5 2\n1 2 3\n2\n0 2\n";
const ANSWER: &str = "3\n2\n";

fn suprema(input: impl AsRef<[u8]>) -> Outcome {
    castout("solve suprema").feed(input)
}

#[test]
fn blanks_and_line_endings_do_not_matter() {
    for text in [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.trim_end().to_owned(),
        format!("\n\n{}", CLEAN.replace('\n', " \n\t\n")),
        CLEAN.replace(' ', "\t"),
        CLEAN.replace(' ', "   "),
        CLEAN.replace(' ', "\u{a0}"),
        CLEAN.replace(' ', "\u{202f}"),
        format!("{CLEAN}\x1a"),
        format!("{}\x1a\r\n", CLEAN.trim_end()),
    ] {
        assert_eq!(suprema(&text).answer(), ANSWER, "{text:?}");
    }
}

#[test]
fn a_byte_order_mark_gives_the_encoding() {
    let text = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    assert_eq!(suprema(&text).answer(), ANSWER);
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let marked: Vec<u8> = text.encode_utf16().flat_map(bytes).collect();
        assert_eq!(suprema(&marked).answer(), ANSWER);
        suprema(&marked[2..]).assert_refused("save the file as plain text, in UTF-8");
    }
}

#[test]
fn numbers_flow_across_lines_where_the_counts_agree() {
    for text in [
        "3 5 2 1 2 3 2 0 2",
        "3 5 2\n1 2\n3\n2\n0 2",
        &CLEAN.replace(' ', "\n"),
    ] {
        assert_eq!(suprema(text).answer(), ANSWER, "{text:?}");
    }
    assert_eq!(
        castout("solve cosulete").feed("2 2\n2 3\n2 2").answer(),
        "0\n2\n"
    );
}

#[test]
fn commas_semicolons_plus_signs_and_leading_zeros_are_taken() {
    for text in [
        &CLEAN.replace(' ', ","),
        &CLEAN.replace(' ', "; "),
        "+3 +5 002\n1 2 3\n2\n000 +02",
    ] {
        assert_eq!(suprema(text).answer(), ANSWER, "{text:?}");
    }
}

#[test]
fn a_title_is_skipped_with_a_note() {
    for title in [
        "stdin",
        "Exemplul 1",
        "suprema.in",
        "# test 2:",
        "N B K",
        "```",
    ] {
        let outcome = suprema(format!("\n{title}\n\n{CLEAN}"));
        assert_eq!((outcome.status, outcome.stdout.as_str()), (Some(0), ANSWER));
        assert_eq!(
            outcome.stderr,
            format!("note: <stdin>:2: skipped the title `{title}`\n")
        );
    }
}

#[test]
fn mistyped_data_is_no_title() {
    for (line, found) in [
        ("1O 20", "1O"),
        ("3 5 x", "x"),
        ("x 5 2", "x"),
        ("l0", "l0"),
        ("O", "O"),
        ("three 5 2", "three"),
    ] {
        suprema(format!("{line}\n{CLEAN}")).assert_refused(&format!("found `{found}`"));
    }
}

#[test]
fn other_spellings_are_refused_with_the_way_to_write_them() {
    for (spelling, digits) in [
        ("1.000", "`1000` or `1`"),
        ("3.0", "`3`"),
        ("1e9", "`1000000000`"),
        ("1.5E+03", "`1500`"),
        ("10^9", "`1000000000`"),
        ("1_000", "`1000`"),
    ] {
        let message = suprema(format!("3 5 {spelling}\n1 2 3\n2\n0 2")).refusal();
        assert!(
            message.contains(&format!(
                "1:5: expected K (the number of additions), found `{spelling}`"
            )),
            "{message}"
        );
        assert!(
            message.ends_with(&format!("help: write it in plain digits, as {digits}\n")),
            "{message}"
        );
    }
}

#[test]
fn a_doubtful_comma_is_settled_by_the_counts() {
    assert_eq!(suprema("3 5 2\n1,102,103\n2\n0 2").answer(), ANSWER);
    suprema("3 5 2\n1 2 12,345\n2\n0 2")
        .assert_refused("2:5: `12,345` could be one number or several");
    suprema("3 5 2 1 2 3 2 0 12,345").assert_refused("write `12345` for one number");
    suprema("3 5 2\n1,000 3\n2\n0 2").assert_refused("2:1: `1,000` could be");
    suprema("3,5,2\n1 2 12,345\n2\n0 2").assert_refused("N is 3, but line 2 has 4 values");
}

#[test]
fn the_counts_settle_what_a_list_would_refuse() {
    for text in [
        "3,5,02\n1,2,3\n2\n0,02",
        "3 5 2\n1\u{a0}002 3\n2\n0 2",
        "3,5,2\n1,,2,3\n,2\n0,2",
        "\"3\",\"5\",\"2\"\n[1, 2, 3]\n\"2\",\"\",\"\"\n[0,2]",
    ] {
        assert_eq!(suprema(text).answer(), ANSWER, "{text:?}");
    }
    assert_eq!(suprema(format!("#N/A\n{CLEAN}")).stdout, ANSWER);
}

#[test]
fn an_error_shows_its_line() {
    let expected =
        "error: <stdin>:2:7: N is 3, but line 2 has 4 values\n 2 | 1 2 3 3\n   |       ^\n";
    assert_eq!(suprema("3 5 2\n1 2 3 3\n2\n0 2\n").refusal(), expected);
}

#[test]
fn errors_give_the_place_and_the_statements_name() {
    for (text, expected) in [
        ("", "1:1: the input has no numbers; expected N"),
        (
            "3 5 2\r\n1 2\r\n2\r\n0 2",
            "2:4: N is 3, but line 2 has 2 values",
        ),
        (
            "3 5\n1 2 3\n2\n0 2",
            "1:4: line 1 should hold N, B and K, but has 2 values",
        ),
        (
            "3 5 2\n1 2 3\n2 2 2\n0 2",
            "3:3: line 3 should hold only Q, but has 3 values",
        ),
        (
            "3 5 2\n1 2 3\n2\n0",
            "4:2: Q is 2, but line 4 has 1 value\n",
        ),
        (
            "3 5 2\n1 2 3 end\n2\n0 2",
            "2:7: line 2 should end after v_3, but `end` follows",
        ),
        (
            "3 5 2 1 2 3 2 0\n",
            "1:16: the input ends before x_2 (a starting number), as Q is 2",
        ),
        (
            "3 5 2\n1 2 3\n2\n0 2\n7",
            "5:1: the input should end after x_2, as Q is 2, but `7` follows",
        ),
        (
            "3 5 2\r1\u{a0}two 3\r2\r0 2",
            "2:3: expected v_2 (a value), found `two`",
        ),
        (
            "3 5 2\n1 -2 3\n2\n0 2",
            "2:3: v_2 (a value) must be at least 0, not -2",
        ),
        (
            "3 5 18446744073709551616",
            "1:5: K (the number of additions) must be at most 18446744073709551615",
        ),
        (
            "0 5 2",
            "1:1: N (the number of values) must be at least 1, not 0",
        ),
        ("3 1 2", "1:3: B (the base) must be at least 2, not 1"),
        ("3 10000001 2", "1:3: B (the base) must be at most 10000000"),
        (
            "3 5 2\x1a\n1 2 3\n2\n0 2",
            "1:6: the text goes on after a Ctrl-Z",
        ),
    ] {
        suprema(text).assert_refused(&format!("error: <stdin>:{expected}"));
    }
    let cosulete = |text| castout("solve cosulete").feed(text);
    cosulete("1 2\n5\n3\n0\n").assert_refused("4:1: X_2 (a round's divisor) must be at least 1");
    cosulete("1 2\n5\n3 4\n1\n")
        .assert_refused("3:3: line 3 should hold only X_1, but has 2 values");
    castout("solve cealalta inputs/suprema.in")
        .run()
        .assert_refused("inputs/suprema.in:1:3: ");
}

#[test]
fn a_line_is_shown_cut_and_escaped() {
    let values = "123456789 ".repeat(50_000);
    let message = suprema(format!(
        "100001 5 2\n{values}\x1b[2J\u{202e} {values}\n1\n0"
    ))
    .refusal();
    let lines: Vec<_> = message.lines().collect();
    assert!(
        lines[0].ends_with(r":2:500001: expected v_50001 (a value), found `\u{1b}[2J\u{202e}`")
    );
    assert!(lines[1].starts_with(" 2 | ...") && lines[1].ends_with("...") && lines[1].len() < 100);
    assert_eq!(lines[1].find('\\'), lines[2].find('^'));
}

#[cfg(target_os = "linux")]
#[test]
fn endless_and_oversized_input_is_refused_under_a_memory_cap() {
    use std::io::{self, Read};

    /// Repeats a text without end.
    struct Endless(io::Cursor<String>);

    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            if self.0.position() == self.0.get_ref().len() as u64 {
                self.0.set_position(0);
            }
            self.0.read(buffer)
        }
    }

    for (start, repeated, expected) in [
        ("", "y\n", "found `y`"),
        ("", "\0", "not text"),
        ("", "\n", "blanks in a row"),
        ("", "1", "without a blank"),
        ("", "2\n", "should end after x_2"),
        ("", "2 ", "should end after x_2"),
        ("99999999999 5 2\n", "1 ", "must be at most 10000000"),
    ] {
        let endless = Endless(io::Cursor::new(repeated.repeat(4096)));
        let mut capped = std::process::Command::new("sh");
        capped.args([
            "-c",
            r#"ulimit -v 2097152 && exec "$0" solve suprema"#,
            crate::run::EXECUTABLE,
        ]);
        capped
            .stream(start.as_bytes().chain(endless))
            .assert_refused(expected);
    }
}
