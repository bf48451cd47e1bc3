//! Compares the fast path with the plain one, and both with the values that were written.

use std::io::{self, Read};

use fastrand::Rng;

use super::clean::Run;
use super::scanner::Scanner;
use super::values::Allowed;
use super::{declared, list};
use crate::input::Input;
use crate::model::Shape;

const ROW_GAPS: [&str; 5] = [" ", "\t", ";", ",", ", "];
const COLUMN_GAPS: [&str; 3] = ["\n", "\r\n", " \n"];

/// A row and a column, each with room for any value and with less.
fn shapes() -> [Shape; 2] {
    ["a[1..n]\nq lines: x", "n lines: a\nx[1..q]"].map(|lists| {
        let bounds = "1 <= n, q <= 1e6; 0 <= a < 2^64; 1 <= x <= 1e9";
        format!("n q\n{lists}\nwhere\n{bounds}").parse().unwrap()
    })
}

/// Gives its text in pieces of random sizes, as a pipe may.
struct Pieces<'a>(&'a [u8], Rng);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = (1usize << self.1.u32(..14)).min(buffer.len());
        self.0.read(&mut buffer[..self.1.usize(1..=most)])
    }
}

/// The plain path, the fast path, and the fast path on a text that comes in pieces.
fn scanners<'a>(text: &'a [u8], rng: &mut Rng) -> [Scanner<'a>; 3] {
    let mut plain = Scanner::for_numbers(text);
    plain.fast = false;
    [
        plain,
        Scanner::for_numbers(text),
        Scanner::for_numbers(Pieces(text, rng.fork())),
    ]
}

fn random_input(shape: &Shape, rng: &mut Rng) -> Input {
    // A few inputs are long enough to slide the window.
    let longest = if rng.u8(..60) == 0 { 20_000 } else { 90 };
    let shortest_shift = [0, 34, 35, 55][rng.usize(..4)];
    let [a, x] = [0..=u64::MAX, 1..=1_000_000_000].map(|range| {
        let count = rng.usize(1..longest);
        let mut value = || rng.u64(..) >> rng.u32(shortest_shift..64);
        Vec::from_iter((0..count).map(|_| value().clamp(*range.start(), *range.end())))
    });
    Input::from_columns(shape, &[vec![a.len() as u64], vec![x.len() as u64], a, x])
}

fn with_random_gaps(input: &Input, rng: &mut Rng) -> Vec<u8> {
    let text = input
        .to_string()
        .replace(' ', rng.choice(ROW_GAPS).unwrap());
    text.replace('\n', rng.choice(COLUMN_GAPS).unwrap()).into()
}

fn damage(text: &mut Vec<u8>, rng: &mut Rng) {
    const SCRAPS: [&str; 28] = [
        "",
        " ",
        "\n",
        "\r\n",
        "\r",
        "\t",
        ",",
        ";",
        ",000",
        ",123 ",
        " 1 000 ",
        ",,",
        "\"",
        " \"7\" ",
        "\n[",
        "]\n",
        "0",
        " 0 ",
        "\n0\n",
        "-",
        "+",
        ".",
        "x",
        "/",
        ":",
        "\u{a0}",
        "\u{1a}",
        "99999999999",
    ];
    for _ in 0..rng.usize(..4) {
        let start = rng.usize(..=text.len());
        let end = (start + [0, 0, 1, 12][rng.usize(..4)]).min(text.len());
        let scrap = if rng.u8(..20) == 0 {
            vec![rng.u8(..)]
        } else {
            SCRAPS[rng.usize(..SCRAPS.len())].into()
        };
        text.splice(start..end, scrap);
    }
}

#[test]
fn every_path_reads_back_what_was_written() {
    let mut rng = Rng::with_seed(3);
    for shape in shapes().iter().cycle().take(300) {
        let input = random_input(shape, &mut rng);
        let text = with_random_gaps(&input, &mut rng);
        for scanner in scanners(&text, &mut rng) {
            let read = declared::input(shape, scanner, Allowed::Bounds, None);
            assert_eq!(read.unwrap().value, input);
        }
    }
}

#[test]
fn every_path_gives_the_same_values_notes_and_errors() {
    let mut rng = Rng::with_seed(4);
    let mut errors = 0;
    for shape in shapes().iter().cycle().take(4800) {
        let mut text = with_random_gaps(&random_input(shape, &mut rng), &mut rng);
        damage(&mut text, &mut rng);
        let [plain, fast, pieces] = scanners(&text, &mut rng)
            .map(|scanner| declared::input(shape, scanner, Allowed::Bounds, None));
        assert_eq!([&fast, &pieces], [&plain; 2]);
        errors += usize::from(plain.is_err());

        let (least, limit) = (rng.i128(-1..=1), [50, usize::MAX][rng.usize(..2)]);
        let [plain, fast, pieces] = scanners(&text, &mut rng)
            .map(|scanner| list::integers(scanner, least, limit, |value| value));
        assert_eq!([&fast, &pieces], [&plain; 2]);
    }
    assert!(
        (1200..3600).contains(&errors),
        "{errors} errors leave one side untested"
    );
}

#[test]
fn the_validator_takes_just_the_texts_that_are_written_back_unchanged() {
    let mut rng = Rng::with_seed(5);
    for shape in shapes().iter().cycle().take(1200) {
        let mut text = random_input(shape, &mut rng).to_bytes();
        damage(&mut text, &mut rng);
        let read = shape.read(&text[..]).ok().map(|input| input.value);
        let exact = read.filter(|input| input.to_bytes() == text);
        assert_eq!(shape.validate(&text).ok().map(|test| test.value), exact);
    }
}

#[test]
fn the_fast_path_takes_clean_text() {
    for gap in ROW_GAPS.iter().chain(&COLUMN_GAPS) {
        let text = format!("1234567890123456789012345678901234{gap}").repeat(2)
            + &format!("123456789{gap}").repeat(100);
        let mut scanner = Scanner::for_numbers(text.as_bytes());
        for _ in 0..2 {
            assert!(scanner.find_word().unwrap());
            scanner.take_word().unwrap();
        }
        let is_row = ROW_GAPS.contains(gap);
        let run = if is_row { Run::Row } else { Run::Column };
        let mut values = [0; 90];
        assert_eq!(scanner.take_run(run, &(0..=u64::MAX), &mut values), 90);
        assert_eq!(values, [123_456_789; 90]);
    }
}

#[test]
fn the_fast_path_takes_twenty_digits_only_where_they_fit() {
    for too_large in ["18446744073709551616", "99999999999999999999"] {
        let greatest = format!(" {}", u64::MAX).repeat(5);
        let text = format!("{greatest} {too_large}{greatest}");
        let mut values = [0; 9];
        let (count, _) =
            super::clean::numbers::<1, false>(text.as_bytes(), 42, &(0..=u64::MAX), &mut values);
        assert_eq!(values[..count], [u64::MAX; 3]);
    }
}

#[test]
fn utf16_is_decoded_however_it_is_cut() {
    let text = "\u{feff}coșulețe 🧺🧺🧺\r\n1\u{a0}2";
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for cut in 0..bytes.len() {
        let list = super::unsigned(bytes[..cut].chain(&bytes[cut..]), 0, 9).unwrap();
        assert_eq!(list.value, [1, 2]);
        assert_eq!(list.notes[0].message, "skipped the title `coșulețe 🧺🧺🧺`");
    }
    assert!(super::unsigned(&bytes[..bytes.len() - 1], 0, 9).is_err());
}

#[test]
fn nothing_is_read_after_the_end_of_input() {
    /// Ends after each text, as a terminal does at Ctrl-D.
    struct Terminal<'a>(std::slice::Iter<'a, &'a [u8]>);

    impl Read for Terminal<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.next().copied().unwrap_or_default().read(buffer)
        }
    }

    let typed = [&b"5\n"[..], b"", b"6\n"];
    let list = super::unsigned(Terminal(typed.iter()), 0, 9).unwrap();
    assert_eq!(list.value, [5]);
}

#[test]
fn a_no_break_space_may_be_in_a_code_page() {
    let list = super::unsigned(&b"\xa01\xa02\xa0\xa03 \xa0\r\n4\xa0"[..], 0, 9).unwrap();
    assert_eq!(list.value, [1, 2, 3, 4]);
    // In UTF-8 the same byte ends these characters.
    for word in ["2à3", "2†3"] {
        let error = super::unsigned(word.as_bytes(), 0, 9).unwrap_err();
        assert_eq!(error.place.unwrap().focus, word);
    }
}
