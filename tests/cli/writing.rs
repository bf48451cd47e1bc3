//! Where the answer goes, and what a failure leaves behind.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use crate::run::{Outcome, Run, castout};

fn solve_to(path: &Path, input: &str) -> Outcome {
    castout("solve cealalta -o").arg(path).feed(input)
}

#[test]
fn a_file_changes_only_on_success_and_keeps_its_links_and_permissions() {
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("answer"), folder.path().join("link"));
    symlink("answer", &link).unwrap();
    solve_to(&link, "1 1 1").refusal();
    assert!(!file.exists());

    assert_eq!(solve_to(&link, "1 1 2 1 2").answer(), "");
    fs::set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
    solve_to(&link, "1 1 1").refusal();
    assert_eq!(fs::read(&file).unwrap(), b"8 7\n");

    solve_to(&link, "1 1 1 3").answer();
    assert_eq!(fs::read(&file).unwrap(), b"6\n");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert!(link.is_symlink());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_write_that_fails_midway_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("answer"), "old").unwrap();
    let script = r#"trap '' XFSZ; ulimit -f 1 && exec "$0" solve cealalta -o answer"#;
    let mut capped = std::process::Command::new("sh");
    capped
        .args(["-c", script, crate::run::EXECUTABLE])
        .current_dir(&folder);
    capped
        .feed(format!("1 1 5000{}", " 1".repeat(5000)))
        .assert_refused("cannot write answer");
    assert_eq!(fs::read(folder.path().join("answer")).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn the_input_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a"), "1 1 1 1").unwrap();
    castout("solve cealalta a -o ./a")
        .current_dir(&folder)
        .run()
        .assert_refused("is the input");
    assert_eq!(fs::read(folder.path().join("a")).unwrap(), b"1 1 1 1");
}

#[test]
fn an_open_descriptor_is_written_where_it_is() {
    for path in ["/dev/stdout", "/dev/fd/1"] {
        let log = tempfile::NamedTempFile::new().unwrap();
        fs::write(&log, "before\n").unwrap();
        let stdout = File::options().append(true).open(&log).unwrap();
        let status = castout("solve cealalta inputs/cealalta.in -o")
            .arg(path)
            .stdout(stdout)
            .status();
        assert!(status.unwrap().success());
        assert_eq!(fs::read(&log).unwrap(), b"before\n1 2 1\n");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for arguments in ["solve cealalta inputs/cealalta.in", "tasks", "--help"] {
        let full = File::options().write(true).open("/dev/full").unwrap();
        let output = castout(arguments).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(
            output
                .stderr
                .starts_with(b"error: cannot write standard output: No space")
        );
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    for arguments in ["solve cealalta inputs/cealalta.in", "tasks", "--help"] {
        let (_, writer) = std::io::pipe().unwrap();
        let output = castout(arguments).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

/// The kernel sends SIGXFSZ in the middle of the write, so the test needs no clock.
#[test]
fn a_signal_during_a_write_leaves_no_hidden_file() {
    for arguments in [
        "export cosulete --format icpc -o a.zip",
        "gen cealalta -o .",
    ] {
        let folder = tempfile::tempdir().unwrap();
        let script = format!(r#"ulimit -c 0 && ulimit -f 64 && exec "$0" {arguments}"#);
        let mut capped = std::process::Command::new("sh");
        capped.args(["-c", &script, crate::run::EXECUTABLE]);
        assert_eq!(capped.current_dir(&folder).run().status, None);
        for entry in fs::read_dir(&folder).unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            assert!(name == ".castout-gen" || !name.starts_with('.'), "{name}");
        }
    }
}
