//! The reader's own limits, on both sides, and the details of what it says.

use std::io::{self, ErrorKind, Read};

use castout_tasks::read::{self, Error, Place, Words};

fn list(text: &str) -> Result<Vec<u64>, Error> {
    read::unsigned(text.as_bytes(), 0, 1000).map(|list| list.value)
}

fn parts(place: Place) -> [String; 3] {
    [place.before, place.focus, place.after]
}

#[test]
fn a_gap_may_have_one_mebibyte() {
    let gap = |blanks| list(&format!("1{}2", " ".repeat(blanks)));
    assert_eq!(gap(1 << 20), Ok(vec![1, 2]));
    assert!(gap((1 << 20) + 1).unwrap_err().problem.contains("blanks"));
}

#[test]
fn titles_may_have_ten_lines_of_a_thousand_bytes() {
    let titled = |lines, bytes| list(&(("a".repeat(bytes) + "\n").repeat(lines) + "7"));
    assert_eq!(titled(10, 1000), Ok(vec![7]));
    assert_eq!(titled(11, 5).unwrap_err().place.unwrap().line, 11);
    assert_eq!(titled(2, 1001).unwrap_err().place.unwrap().line, 1);
}

#[test]
fn comments_in_a_row_may_have_64_kibibytes() {
    let after_comments = |bytes: usize| {
        let text = format!("x\n# one\n{}\nx", "#".repeat(bytes - "\n# one\n".len()));
        let mut words = Words::new(text.as_bytes(), 9)?;
        words.next_line()?;
        words.next_line()
    };
    assert_eq!(after_comments(1 << 16), Ok(true));
    assert!(after_comments((1 << 16) + 1).is_err());
}

#[test]
fn each_part_of_a_line_is_cut_after_32_characters() {
    // Characters of four bytes need the most of the text around the place.
    let shown = |count: usize| {
        let part = "🧺".repeat(count);
        parts(Place::in_text(
            part.repeat(3).as_bytes(),
            part.len()..2 * part.len(),
        ))
    };
    let most = "🧺".repeat(32);
    assert_eq!(shown(32), [most.as_str(); 3]);
    for count in [33, 100] {
        let cut = format!("{most}...");
        assert_eq!(shown(count), [format!("...{most}"), cut.clone(), cut]);
    }
}

#[test]
fn a_place_counts_each_kind_of_line_break_once() {
    let place = Place::in_text("a\r\nb\rc\n\r\nș\td e\rf".as_bytes(), 12..13);
    assert_eq!((place.line, place.column), (5, 3));
    assert_eq!(parts(place), ["ș ", "d", " e"]);
}

#[test]
fn an_error_marks_exactly_what_is_at_fault() {
    for (text, column, marked) in [
        ("1 2 ab\0c 3", 5, ["1 2 ", "ab\\0", "c 3"]),
        ("1 2 \u{1a} 3", 5, ["1 2 ", "\\u{1a}", " 3"]),
        ("1 2 3,456,789 1", 5, ["1 2 ", "3,456,789", " 1"]),
        ("10 1,2,345,000 1", 6, ["10 1,", "2,345,000", " 1"]),
    ] {
        let place = *list(text).unwrap_err().place.unwrap();
        assert_eq!(place.column, column, "{text}");
        assert_eq!(parts(place), marked);
    }
}

#[test]
fn advice_is_given_only_for_what_was_meant_as_a_number() {
    const ANY: Option<&str> = Some("write a whole number in plain digits");
    for (word, help) in [
        ("123'456", Some("write it in plain digits, as `123456`")),
        ("2**10", Some("write it in plain digits, as `1024`")),
        ("1234_567", ANY),
        ("012_345", ANY),
        ("1_00", ANY),
        ("2.5", ANY),
        ("[5]", ANY),
        ("five", None),
    ] {
        let error = list(&format!("1 {word}")).unwrap_err();
        assert_eq!(error.help.as_deref(), help, "{word}");
    }
}

/// Fails once, and then ends.
struct Fails(Option<ErrorKind>);

impl Read for Fails {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), |kind| Err(kind.into()))
    }
}

#[test]
fn only_an_interrupted_read_is_tried_again() {
    let read = |kind| read::unsigned(b"1 2 3".chain(Fails(Some(kind))).chain(&b"4"[..]), 0, 9);
    assert_eq!(read(ErrorKind::Interrupted).unwrap().value, [1, 2, 34]);
    let error = read(ErrorKind::TimedOut).unwrap_err();
    assert_eq!(error.to_string(), "cannot be read: timed out");
}

#[test]
fn a_short_text_is_not_read_again_after_its_end() {
    for text in ["7", "77", "777", "7777"] {
        // A terminal gives more after an end of input, as this does.
        let mut typed = [text, "", "8"].into_iter();
        let keyboard = Keyboard(&mut typed, &[]);
        let list = read::unsigned(keyboard, 0, 9).unwrap();
        assert_eq!(list.value, [text.parse().unwrap()]);
    }
}

/// Gives each text in turn, where an empty one is an end of input.
struct Keyboard<'a>(&'a mut dyn Iterator<Item = &'static str>, &'static [u8]);

impl Read for Keyboard<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.is_empty() {
            self.1 = self.0.next().unwrap_or_default().as_bytes();
        }
        self.1.read(buffer)
    }
}
