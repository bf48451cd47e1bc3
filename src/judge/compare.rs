//! Comparing an answer with the right one, as Kilonova's `diff -qBbEa` does.
//!
//! Blank lines, spaces at the end of a line and the length of a run of spaces do not matter. Line
//! breaks and a space at the start of a line do.

use super::verdict::Verdict;
use crate::terminal::excerpt;

/// How many characters of a word a message shows.
const SHOWN: usize = 40;

pub fn compare(expected: &[u8], got: &[u8]) -> Verdict {
    if expected == got {
        return Verdict::Accepted;
    }
    let (mut expected, mut got) = (words(expected), words(got));
    let (mut layout, mut place) = (None, 0);
    loop {
        place += 1;
        match (expected.next(), got.next()) {
            (None, None) => return layout.map_or(Verdict::Accepted, Verdict::WrongLayout),
            (Some(right), Some(word)) if right.text == word.text => {
                if right.position != word.position && layout.is_none() {
                    layout = Some(misplaced(place, right.position, word.position));
                }
            }
            (right, word) => {
                let (right, word) = (show(right), show(word));
                let difference = format!("number {place}: expected {right}, got {word}");
                return Verdict::WrongAnswer(difference);
            }
        }
    }
}

struct Word<'a> {
    text: &'a [u8],
    position: Position,
}

#[derive(Clone, Copy, PartialEq)]
enum Position {
    StartsLine,
    Indented,
    Follows,
}

fn words(text: &[u8]) -> impl Iterator<Item = Word<'_>> {
    let is_space = |byte: &u8| byte.is_ascii_whitespace() || *byte == b'\x0b';
    text.split(|&byte| byte == b'\n').flat_map(move |line| {
        let mut next = match line.first() {
            Some(byte) if is_space(byte) => Position::Indented,
            _ => Position::StartsLine,
        };
        let texts = line.split(is_space).filter(|text| !text.is_empty());
        texts.map(move |text| Word {
            text,
            position: std::mem::replace(&mut next, Position::Follows),
        })
    })
}

fn misplaced(place: usize, expected: Position, got: Position) -> String {
    let fault = match (expected, got) {
        (Position::Follows, _) => "must be on the same line as the one before",
        (_, Position::Follows) => "must start a new line",
        _ => "must have no space before it",
    };
    format!("the numbers are right, but number {place} {fault}")
}

fn show(word: Option<Word>) -> String {
    match word {
        Some(word) => excerpt(word.text, SHOWN),
        None => "the end of the output".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judged(expected: &str, got: &str) -> String {
        compare(expected.as_bytes(), got.as_bytes()).to_string()
    }

    #[test]
    fn the_first_difference_is_named() {
        for (got, difference) in [
            ("1\n3\n4", "number 2: expected 2, got 3"),
            ("01 2 1", "number 1: expected 1, got 01"),
            ("1 2", "number 3: expected 1, got the end of the output"),
            ("1 2 1 0", "number 4: expected the end of the output, got 0"),
            ("\x1b[2J", r"number 1: expected 1, got \u{1b}[2J"),
        ] {
            assert_eq!(
                judged("1 2 1\n", got),
                format!("wrong answer: {difference}")
            );
        }
        assert!(judged("1", &"ș".repeat(999)).ends_with(&format!(" {}...", "ș".repeat(SHOWN))));
    }

    #[test]
    fn the_first_fault_of_layout_is_named() {
        assert!(
            judged("1 2\n", "1\n2\n").ends_with("2 must be on the same line as the one before")
        );
        assert!(judged("1\n2\n", "1 2\n").ends_with("2 must start a new line"));
        assert!(judged("1 2\n", " 1\n2").ends_with("1 must have no space before it"));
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
                judged(expected, &got) == "accepted",
                passes,
                "{expected:?} {got:?}"
            );
            accepted += usize::from(passes);
        }
        assert!((20..180).contains(&accepted));
    }
}
