//! `castout show`, and the pages of `docs/tasks/` that come from the same texts.

use std::path::Path;
use std::{env, fs};

use castout_tasks::{Channel, Locale, TASKS, Task};

use crate::run::{Run, answer, castout, refused};

fn shown(arguments: &str, columns: &str) -> String {
    let mut show = castout(&format!("show {arguments}"));
    show.env("COLUMNS", columns).run().answer()
}

/// The arguments for every statement and editorial.
fn texts() -> impl Iterator<Item = String> {
    let options = ["", "--lang ro", "--editorial", "--editorial --lang ro"];
    (TASKS.iter()).flat_map(move |task| options.map(|option| format!("{} {option}", task.name)))
}

#[test]
fn a_statement_holds_what_its_task_declares() {
    let statement = shown("suprema", "");
    for passage in [
        "supremacusumacifrelor\n=====================\n",
        "  • Input: standard input\n",
        "  • Time limit: 8 s\n  • Memory limit: 256 MiB\n",
        "  2 ≤ B ≤ 100 000   the base\n  1 ≤ K ≤ 10^9      the number of additions\n",
        "  3         21       N ≤ 100, B ≤ 100, K ≤ 100\n",
        "stdin\n  2 4 2\n  1 2\n  1\n  1\n\nstdout\n  1\n",
    ] {
        assert!(statement.contains(passage), "{passage} in:\n{statement}");
    }
}

#[test]
fn romanian_names_the_files_too() {
    let statement = shown("coșulețe --lang RO", "");
    assert!(statement.contains("  • Intrare: cosulete.in\n  • Ieșire: cosulete.out\n"));
    assert!(statement.contains("1 ≤ N ≤ 1000     numărul de bile\n"));
}

#[test]
fn an_editorial_heads_each_subtask_with_its_points() {
    let editorial = shown("cealalta --editorial --lang ro", "");
    assert!(editorial.contains("\nSubtaskul 1 (15 puncte): cel puțin un v_i este multiplu de 9\n"));
    assert!(editorial.contains("\nSubtaskul 4 (30 de puncte): N ≤ 100 000, Q ≤ 30\n"));
}

#[test]
fn text_is_wrapped_to_the_width_and_loses_nothing() {
    let letters = |text: &str| {
        let mut letters: Vec<char> = text.chars().filter(|c| c.is_alphanumeric()).collect();
        // A table's cells wrap side by side, which changes the order.
        letters.sort_unstable();
        letters
    };
    for arguments in texts() {
        let usual = letters(&shown(&arguments, ""));
        for (columns, width) in [("1", 40), ("57", 57), ("0", 80), ("wide", 80), ("500", 100)] {
            let text = shown(&arguments, columns);
            let longest = text.lines().map(|line| line.chars().count()).max().unwrap();
            assert!((width - 8..=width).contains(&longest), "{columns}:\n{text}");
            assert_eq!(letters(&text), usual, "{arguments}");
        }
    }
}

#[test]
fn piped_text_has_no_markup_and_no_style() {
    for arguments in texts() {
        let text = shown(&arguments, "");
        let marks = [
            '$', '\\', '*', '`', '#', '@', '|', '{', '}', '\x1b', '\u{a0}',
        ];
        assert_eq!(text.matches(marks).next(), None, "{text}");
        assert!(!text.contains(" \n"), "{text}");
    }
}

#[test]
fn style_adds_only_bold_type_and_never_touches_a_solution() {
    let styled = |arguments| {
        let mut show = castout(arguments);
        show.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
        show.env("COLUMNS", "").run().answer()
    };
    let text = styled("show cealalta");
    assert!(text.contains("\x1b[1mon one line\x1b[0m"));
    let stripped = text.replace("\x1b[1m", "").replace("\x1b[0m", "");
    assert_eq!(stripped, shown("cealalta", ""));
    assert!(!styled("show cealalta --solution rs").contains('\x1b'));
}

/// The `collection` tests grade these same sources, and require 100 of any without a mistake.
#[test]
fn a_solution_is_the_graded_model_byte_for_byte() {
    for task in TASKS {
        for extension in ["cpp", "rs"] {
            let printed = answer(&format!("show {} --solution {extension}", task.name));
            let model = (task.programs.iter()).find(|program| program.source() == printed);
            let model = model.map(|model| (model.file_name(), model.mistake));
            assert_eq!(model, Some((format!("model.{extension}"), None)));
        }
    }
}

#[test]
fn bad_usage_is_refused() {
    refused("show suprema --lang fr", "[possible values: en, ro]");
    refused("show suprema --solution java", "[possible values: cpp, rs]");
    refused(
        "show suprema --editorial --solution rs",
        "cannot be used with",
    );
    refused("show supreme", "'suprema'");
}

/// The file names and texts of a task's pages. Each ends with links to the others.
fn pages(task: &Task) -> [(String, String); 4] {
    let statement = |locale| task.statement(locale, Channel::Declared);
    let pages = [
        ("Statement", "md", statement(Locale::En)),
        ("Editorial", "editorial.md", task.editorial(Locale::En)),
        ("Enunț", "ro.md", statement(Locale::Ro)),
        ("Soluție", "editorial.ro.md", task.editorial(Locale::Ro)),
    ]
    .map(|(label, ending, text)| (label, format!("{}.{ending}", task.short_name), text));
    let links = (pages
        .each_ref()
        .map(|(label, file, _)| format!("[{label}]({file})")))
    .join(" · ");
    let notice = format!(
        "<!-- Made from crates/tasks/src/{}/texts/. -->",
        task.short_name
    );
    pages.map(|(_, file, text)| {
        (
            file,
            format!("{notice}\n{}\n---\n\n{links}\n", text.markdown()),
        )
    })
}

#[test]
fn the_tasks_pages_are_renderings_of_their_texts() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/tasks");
    for (file, text) in TASKS.iter().flat_map(|task| pages(task)) {
        let path = folder.join(&file);
        if env::var_os("UPDATE_DOCS").is_some() {
            fs::write(&path, &text).unwrap();
        }
        let page = fs::read_to_string(path).unwrap_or_default();
        assert!(
            page.lines().eq(text.lines()),
            "docs/tasks/{file} differs from its source. Edit the source, and then run\n  \
             UPDATE_DOCS=1 cargo test --test cli the_tasks_pages"
        );
    }
}

#[test]
fn a_task_file_holds_the_declaration_and_the_settings() {
    let expected = "name: cealaltacusumacifrelor

N
v[1..N]
Q
x[1..Q]
where
1 <= N <= 2e5   # the number of values
1 <= v <= 1e9   # a value
1 <= Q <= 2e5   # the number of queries
1 <= x <= 1e9   # a starting number

subtask 15: exists v % 9 = 0
subtask 10: exists v % 3 = 0
subtask 35: N <= 100; Q <= 100
subtask 30: N <= 1e5; Q <= 30
subtask 10:

time: 1s
memory: 256M
compare: lines
";
    assert_eq!(answer("show cealalta --task-file"), expected);
    let cosulete = answer("show cosulete --task-file");
    assert!(cosulete.contains("\nN Q\nA[1..N]\nQ lines: X\nwhere\n"));
    assert!(cosulete.contains("\nfiles: cosulete.in cosulete.out\n"));
    refused(
        "show cealalta --task-file --editorial",
        "cannot be used with",
    );
}
