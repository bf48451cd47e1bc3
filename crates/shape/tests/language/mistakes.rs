//! Mistakes in task files, each with its whole message.
//!
//! In `mistakes/`, a paragraph is a task file, with `¶` between its lines, and then its error.
//! `UPDATE_EXPECT=1` writes the errors.

use castout_shape::Error;
use castout_shape::internal::TaskFile;
use expect_test::expect_file;

fn shown(error: &Error) -> String {
    let place = error.place.as_ref().expect("a mistake has a place");
    let line = format!("{}{}{}", place.before, place.focus, place.after);
    let margin = " ".repeat(place.before.chars().count());
    let caret = "^".repeat(place.focus.chars().count().max(1));
    let help = error.help.as_ref().expect("a mistake has a way out");
    format!("  {error}\n  | {line}\n  | {margin}{caret}\n  help: {help}\n")
}

fn error(text: impl AsRef<[u8]>) -> Error {
    let (bytes, text) = (text.as_ref(), String::from_utf8_lossy(text.as_ref()));
    TaskFile::read(bytes)
        .err()
        .unwrap_or_else(|| panic!("accepted: {text}"))
}

#[test]
fn each_gets_its_place_its_cause_and_a_way_out() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/language/mistakes");
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let table = std::fs::read_to_string(&path).unwrap();
        let tasks = table
            .lines()
            .filter(|line| !line.is_empty() && !line.starts_with("  "));
        let paragraph =
            |task: &str| format!("{task}\n{}", shown(&error(task.replace(" ¶ ", "\n"))));
        expect_file![path].assert_eq(&tasks.map(paragraph).collect::<Vec<_>>().join("\n"));
    }
}

#[test]
fn a_file_is_read_as_people_save_it() {
    let text = "name: Coș\n# țară\nn\nwhere\n1 ≤ n ≤ 5\nsubtask 100:\n";
    let windows = text.replace('\n', "\r\n");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{windows}")
            .encode_utf16()
            .flat_map(bytes)
            .collect()
    };
    let saved: [Vec<u8>; 6] = [
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        format!("\u{feff}{windows}\x1a").into(),
        text.replace('\n', "\r").into(),
        text.replace(' ', "\u{a0}").into(),
        text.trim_end().into(),
    ];
    for bytes in saved {
        let task = TaskFile::read(&bytes[..]).unwrap();
        assert_eq!(task.settings.name.as_deref(), Some("Coș"));
        assert!(task.shape.unwrap().narrowed("n > 5").is_err());
        assert_eq!(task.subtasks[0].points, 100.0);
    }
    assert_eq!(error("n\r\nwhere\r\n\r\n1 <= m").place.unwrap().line, 4);
}

#[test]
fn an_old_code_page_matters_only_outside_comments() {
    assert!(TaskFile::read(&b"# \xfear\xe3\nn # co\xba\nwhere\n1 <= n <= 5"[..]).is_ok());
    for bytes in [
        &b"name: Co\xba"[..],
        b"co\xba\nwhere\n1 <= co\xba <= 5",
        b"n\0\n\0",
    ] {
        assert!(error(bytes).help.unwrap().contains("UTF-8"));
    }
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let each = |count: usize, part: fn(usize) -> String| (0..count).map(part).collect::<String>();
    let constraint = |text: String| format!("n\nwhere\n1 <= n <= 5\n{text}");
    let group = "n, ".repeat(199);
    let many_parts = "an expression may have 100 parts";
    for (text, problem) in [
        ("#".repeat(65_537), "a task file may have 64 KiB"),
        (
            each(201, |k| format!("a{k} ")),
            "a layout may have 200 names",
        ),
        ("1 lines: 1\n".repeat(201), "a layout may have 200 lines"),
        (
            each(6, |k| " ".repeat(k) + "2 times:\n"),
            "`times` may be nested 4 deep",
        ),
        (
            "2 lines: ".to_owned() + &each(65, |k| format!("{k} | ")),
            "a row may have 64 kinds",
        ),
        (constraint("(".repeat(60_000)), many_parts),
        (constraint("|".repeat(60_000)), many_parts),
        (constraint("n^".repeat(30_000)), many_parts),
        (constraint("sum ".repeat(15_000)), many_parts),
        (
            constraint("1,".repeat(30_000)),
            "commas may join 200 values",
        ),
        (
            constraint("n < 9\n".repeat(999)),
            "a task file may have 1000 comparisons",
        ),
        (
            constraint(format!("subtask 1: {group}n < 9\n").repeat(5)),
            "a task file may have 1000 comparisons",
        ),
        (
            constraint(format!("{group}n <= {group}n")),
            "the comparisons may have 32 KiB, when each is written out",
        ),
        (
            constraint("subtask 1:\n".repeat(101)),
            "a task may have 100 subtasks",
        ),
    ] {
        assert_eq!(error(text).problem, problem);
    }
    assert_eq!(
        TaskFile::read(std::io::repeat(b'n')).unwrap_err().problem,
        "a task file may have 64 KiB"
    );
}

#[test]
fn bounds_run_along_a_chain_of_all_the_names() {
    let names: Vec<_> = (0..200).map(|k| format!("a{k}")).collect();
    let text = format!(
        "{}\nwhere\n1 <= {} <= 200",
        names.join(" "),
        names.join(" < ")
    );
    let shape = text.parse::<castout_shape::Shape>().unwrap();
    assert!(shape.narrowed("a99 = 100").is_ok() && shape.narrowed("a99 != 100").is_err());
}
