//! `castout explain`. The tasks' crate checks the working itself.

use std::fs;

use tempfile::TempDir;

use crate::run::{Run, answer, castout, refused};

#[test]
fn a_query_is_checked() {
    let explain = "explain cosulete inputs/cosulete.in --query";
    refused(
        &format!("{explain} 4"),
        "there is no query 4: the input has 3",
    );
    refused(&format!("{explain} 0"), "at least 1");
    refused(&format!("{explain} -1"), "at least 1");
    refused(&format!("{explain} two"), "--query");
}

#[test]
fn a_file_as_windows_saves_it_gives_the_same_working() {
    let saved = castout("explain cealalta").feed("\u{feff}3\r\n10, 20, 5\r\n\r\n3\r\n8 14 67");
    assert_eq!(
        saved.answer(),
        answer("explain cealalta inputs/cealalta.in")
    );
}

#[test]
fn a_page_replaces_neither_its_input_nor_a_file_after_an_error() {
    let folder = TempDir::new().unwrap();
    let (path, input) = (folder.path().join("a.in"), "1\n5\n1\n4\n");
    fs::write(&path, input).unwrap();
    let explain = |arguments: &str| {
        let mut command = castout(&format!("explain cealalta {arguments}"));
        command.current_dir(&folder);
        command
    };
    explain("a.in --html ./a.in")
        .run()
        .assert_refused("is the input");
    explain("--html a.in")
        .feed("1 5 2 4")
        .assert_refused("<stdin>");
    explain("--html a.in --query 2")
        .feed(input)
        .assert_refused("no query 2");
    if cfg!(target_os = "linux") {
        let redirected = explain("--html a.in")
            .stdin(fs::File::open(&path).unwrap())
            .output();
        assert_eq!(redirected.unwrap().status.code(), Some(2));
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), input);

    assert_eq!(explain("a.in --html a.html").run().answer(), "");
    let page = fs::read_to_string(folder.path().join("a.html")).unwrap();
    assert_eq!(page, explain("a.in --html -").run().answer());
}

#[cfg(unix)]
#[test]
fn a_files_name_stays_text_in_the_page() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("<img src=a>&lt;\u{202e}.in");
    fs::write(&path, "1\n5\n1\n4\n").unwrap();
    let page = castout("explain cealalta --html -")
        .arg(&path)
        .run()
        .answer();
    assert!(page.contains(r"<code>&lt;img src=a&gt;&amp;lt;\u{202e}.in</code>"));
    assert!(!page.contains("<img") && !page.contains('\u{202e}'));
}

#[test]
fn the_picture_in_the_docs_is_the_one_that_the_command_draws() {
    let page = answer("explain cosulete inputs/cosulete.in --html -");
    let picture = include_str!("../../docs/images/explain.svg").replace('\r', "");
    assert!(picture.starts_with("<svg") && page.contains(&picture));
}
