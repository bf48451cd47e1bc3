//! Comparing an output with its answer, word by word.

use std::io::{self, BufRead};

use castout_shape::internal::Verdict;

use super::words::{Position, Words};
use crate::judgement::Judgement;
use crate::messages::{Message, verdict};
use crate::problem::{Comparison, Layout};
use crate::wording::excerpt;

/// How many characters of a word a message shows.
const SHOWN: usize = 40;

/// A wrong word anywhere takes precedence over a wrong layout.
pub fn compare<R: BufRead>(rules: Comparison, answer: R, output: R) -> io::Result<Judgement> {
    let (mut expected, mut got) = (Words::new(answer), Words::new(output));
    let mut layout = None;
    loop {
        expected.advance()?;
        got.advance()?;
        if !are_equal(rules, &expected.word, &got.word) {
            // An output that has ended has no line for the missing word.
            let words = if got.word.is_empty() { &expected } else { &got };
            let place = place(words, &expected.word);
            let (expected, got) = shown(&expected.word, &got.word);
            let difference = verdict::difference(place, expected, got);
            return Ok(Judgement::failed(Verdict::WrongAnswer, difference));
        }
        layout = layout.or_else(|| misplaced(rules.layout, &expected, &got));
        if expected.word.is_empty() {
            return Ok(layout.map_or(Judgement::ACCEPTED, |fault| {
                Judgement::failed(Verdict::WrongLayout, verdict::only_layout(fault))
            }));
        }
    }
}

fn are_equal(rules: Comparison, expected: &[u8], got: &[u8]) -> bool {
    let lowercase = |word| str::from_utf8(word).map(str::to_lowercase);
    let is_close = |error: Option<f64>, is_relative: bool| {
        let (error, expected, got) = (error?, number(expected)?, number(got)?);
        let scale = if is_relative { expected.abs() } else { 1.0 };
        // The slack covers the rounding of a difference that is exactly the error allowed.
        Some((expected - got).abs() <= error * scale * (1.0 + 1e-9))
    };
    expected == got
        || (rules.ignores_case && lowercase(expected).is_ok_and(|word| lowercase(got) == Ok(word)))
        || is_close(rules.absolute_error, false) == Some(true)
        || is_close(rules.relative_error, true) == Some(true)
}

fn number(word: &[u8]) -> Option<f64> {
    let number: f64 = str::from_utf8(word).ok()?.parse().ok()?;
    number.is_finite().then_some(number)
}

fn place(words: &Words<impl BufRead>, expected: &[u8]) -> Message {
    let expected = Some(expected).filter(|word| !word.is_empty());
    match number(expected.unwrap_or(&words.word)) {
        Some(_) => verdict::number_at(words.line, words.place),
        None => verdict::word_at(words.line, words.place),
    }
}

/// Long words are shown from near their first difference.
fn shown(expected: &[u8], got: &[u8]) -> (Message, Message) {
    let common = expected.iter().zip(got).take_while(|(a, b)| a == b).count();
    let is_continuation = |at: &usize| expected[*at] & 0xc0 == 0x80;
    let start = match common {
        ..SHOWN => 0,
        _ => (common - SHOWN / 2..common)
            .find(|at| !is_continuation(at))
            .unwrap_or(common),
    };
    let show = |word: &[u8]| match (word, start) {
        ([], _) => verdict::end_of_output(),
        (_, 0) => excerpt(word, SHOWN).into(),
        _ => format!("...{}", excerpt(&word[start..], SHOWN)).into(),
    };
    (show(expected), show(got))
}

fn misplaced<R: BufRead>(layout: Layout, expected: &Words<R>, got: &Words<R>) -> Option<Message> {
    let is_end = got.word.is_empty();
    let fault = match (layout, expected.position(), got.position()) {
        (Layout::Exact, ..) if expected.gap != got.gap => {
            let [right, wrong] = [&expected.gap, &got.gap].map(|gap| excerpt(gap, SHOWN));
            if is_end {
                return Some(verdict::must_end_with(right, wrong));
            }
            verdict::must_follow(right, wrong)
        }
        (Layout::Lines, right, wrong) if right != wrong && !is_end => match (right, wrong) {
            (Position::Follows, _) => verdict::must_share_line(),
            (_, Position::Follows) => verdict::must_start_line(),
            (Position::Indented, _) => verdict::must_have_space(),
            _ => verdict::must_have_no_space(),
        },
        _ => return None,
    };
    Some(place(got, &expected.word) + " " + fault)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOKENS: Comparison = Comparison {
        layout: Layout::Tokens,
        absolute_error: None,
        relative_error: None,
        ignores_case: false,
    };
    const LINES: Comparison = Comparison {
        layout: Layout::Lines,
        ..TOKENS
    };
    const EXACT: Comparison = Comparison {
        layout: Layout::Exact,
        ..TOKENS
    };

    fn judged(rules: Comparison, expected: &str, got: &str) -> String {
        // A tiny buffer makes words cross its boundaries.
        let [expected, got] =
            [expected, got].map(|text| io::BufReader::with_capacity(2, text.as_bytes()));
        compare(rules, expected, got).unwrap().to_string()
    }

    #[test]
    fn the_first_difference_is_named() {
        for (got, difference) in [
            ("1\n\n3\n4", "line 3, number 1: expected 2, got 3"),
            ("01 2 DA", "line 1, number 1: expected 1, got 01"),
            ("1 2 NU", "line 1, word 3: expected DA, got NU"),
            (
                "1 2",
                "line 2, word 1: expected DA, got the end of the output",
            ),
            (
                "1 2\nDA 0",
                "line 2, number 2: expected the end of the output, got 0",
            ),
            ("\x1b[2J", r"line 1, number 1: expected 1, got \u{1b}[2J"),
        ] {
            assert_eq!(
                judged(TOKENS, "1 2\nDA\n", got),
                format!("wrong answer: {difference}")
            );
        }
        let long = "ș".repeat(999);
        assert!(judged(TOKENS, "1", &long).ends_with(&format!(" {}...", "ș".repeat(SHOWN))));
        let late = judged(TOKENS, &format!("{long}a"), &format!("{long}b"));
        assert!(
            late.ends_with("expected ...șșșșșșșșșșa, got ...șșșșșșșșșșb"),
            "{late}"
        );
    }

    #[test]
    fn the_first_fault_of_layout_is_named() {
        for (rules, expected, got, ending) in [
            (TOKENS, "1 2\n", " 1\n\n2", "accepted"),
            (
                LINES,
                "1 2\n",
                "1\n2\n",
                "line 2, number 1 must be on the same line as the one before",
            ),
            (
                LINES,
                "1\n2\n",
                "1 2\n",
                "line 1, number 2 must start a new line",
            ),
            (
                LINES,
                "1 2\n",
                " 1\n2",
                "line 1, number 1 must have no space before it",
            ),
            (EXACT, "1 2\n", "1 2\n", "accepted"),
            (
                EXACT,
                "1 2\n",
                "1  2\n",
                r#"number 2 must follow " ", not "  ""#,
            ),
            (EXACT, "1 2\n", "1 2", r#"must end with "\n", not """#),
        ] {
            let judgement = judged(rules, expected, got);
            assert!(judgement.ends_with(ending), "{judgement}");
        }
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative_and_only_for_numbers() {
        let rules = Comparison {
            absolute_error: Some(1e-3),
            relative_error: Some(1e-3),
            ..TOKENS
        };
        for (expected, got, passes) in [
            ("0.1", "0.101", true),
            ("0.1", "0.1011", false),
            ("1000", "1.001e3", true),
            ("1000", "1001.1", false),
            ("0", "-0.000", true),
            ("1", "nan", false),
            ("1", "inf", false),
            ("1", "", false),
            ("yes", "YES", false),
        ] {
            assert_eq!(
                judged(rules, expected, got) == "accepted",
                passes,
                "{expected} {got}"
            );
        }
        let caseless = Comparison {
            ignores_case: true,
            ..TOKENS
        };
        assert_eq!(judged(caseless, "yes Ș", "YES ș"), "accepted");
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn layouts_pass_exactly_when_diff_passes_them() {
        let gaps = [
            "", " ", "  ", "\t", "\n", "\r\n", " \n", "\n\n", "\n ", "\n \n", "\r",
        ];
        let folder = tempfile::TempDir::new().unwrap();
        let mut random = fastrand::Rng::with_seed(5);
        let mut accepted = 0;
        for expected in ["1 2\n", "1\n2\n"].repeat(100) {
            let [a, b, c] = [(); 3].map(|()| random.choice(gaps).unwrap());
            let got = format!("{a}1{b}2{c}");
            std::fs::write(folder.path().join("expected"), expected).unwrap();
            std::fs::write(folder.path().join("got"), &got).unwrap();
            let mut diff = std::process::Command::new("diff");
            diff.args(["-qBbEa", "got", "expected"])
                .current_dir(&folder);
            let passes = diff.output().unwrap().status.success();
            assert_eq!(
                judged(LINES, expected, &got) == "accepted",
                passes,
                "{expected:?} {got:?}"
            );
            accepted += usize::from(passes);
        }
        assert!((20..180).contains(&accepted));
    }
}
