//! `castout solve`

use std::fs;

use crate::run::{Run, castout};

#[test]
fn the_four_examples() {
    for (arguments, answer) in [
        ("cealaltacusumacifrelor inputs/cealalta.in", "1 2 1\n"),
        ("supremacusumacifrelor inputs/suprema.in", "3\n2\n"),
        ("suprema inputs/suprema-2.in", "1\n"),
        ("coșulețe inputs/cosulete.in", "0\n1\n3\n"),
    ] {
        assert_eq!(
            castout(&format!("solve {arguments}")).run().answer(),
            answer
        );
    }
}

#[test]
fn a_dash_is_a_standard_stream() {
    assert_eq!(
        castout("solve cealalta - -o -").feed("1 1 1 1").answer(),
        "8\n"
    );
}

#[test]
fn cosulete_uses_the_statements_files() {
    let folder = tempfile::tempdir().unwrap();
    let solve = || castout("solve cosulete --files").current_dir(&folder).run();
    solve().assert_refused("cannot open cosulete.in");
    fs::write(folder.path().join("cosulete.in"), "2 2\n2 3\n2\n2\n").unwrap();
    assert_eq!(solve().answer(), "");
    assert_eq!(
        fs::read(folder.path().join("cosulete.out")).unwrap(),
        b"0\n2\n"
    );
    castout("solve suprema --files")
        .run()
        .assert_refused("names no files");
}

#[test]
fn values_past_the_bounds_are_answered_with_a_note() {
    for (task, input, answer, note) in [
        (
            "cealalta",
            "1 0 2 5 9",
            "1 0\n",
            "v_1 is 0, outside the statement's 1 to 1000000000",
        ),
        ("cealalta", "2 9 18 2 0 4", "0 1\n", "x_1 is 0"),
        // 2^64 − 1 leaves 6, which takes three additions of 1.
        (
            "cealalta",
            "1 1 1 18446744073709551615",
            "3\n",
            "x_1 is 18446744073709551615",
        ),
        ("suprema", "2 5 0 1 2 2 8 9", "1\n0\n", "K is 0"),
        (
            "suprema",
            "1 10 18446744073709551615 1 2 3 4",
            "1\n0\n",
            "K is 18446744073709551615",
        ),
        (
            "suprema",
            "1 1000001 2 500000 2 0 1",
            "1\n0\n",
            "B is 1000001",
        ),
        ("cosulete", "2 2 0 5 5 7", "1\n0\n", "A_1 is 0"),
    ] {
        let outcome = castout(&format!("solve {task}")).feed(input);
        assert_eq!(
            (outcome.status, outcome.stdout.as_str()),
            (Some(0), answer),
            "{input}"
        );
        assert!(
            outcome
                .stderr
                .starts_with(&format!("note: <stdin>:1: {note}")),
            "{}",
            outcome.stderr
        );
    }
}

#[test]
fn a_refusal_names_the_flag_that_would_help() {
    let input = "3 100000 1000000000\n1 2 77777\n1\n0\n";
    castout("solve suprema --max-memory 1K")
        .feed(input)
        .assert_refused("help: raise --max-memory");
    castout("--max-time 0.01ms solve suprema")
        .feed(input)
        .assert_refused("help: raise --max-time");
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    castout("solve suprema absent\x1b[2J.in")
        .run()
        .assert_refused(r"cannot open absent\u{1b}[2J.in");
    castout("solve suprema inputs")
        .run()
        .assert_refused("inputs: ");
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_is_told_that_input_is_awaited() {
    assert_awaits_input("solve suprema");
    assert_awaits_input("solve suprema /dev/stdin");
}

#[cfg(target_os = "linux")]
fn assert_awaits_input(arguments: &str) {
    use std::io::{BufRead, BufReader};

    let terminal = fs::File::open("/dev/ptmx").unwrap();
    let mut command = castout(arguments);
    let mut child = command
        .stdin(terminal)
        .stderr(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    let stderr = BufReader::new(child.stderr.take().unwrap());
    let (sender, lines) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(stderr.lines().next()));
    let first = lines.recv_timeout(std::time::Duration::from_secs(60));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(
        first
            .unwrap()
            .unwrap()
            .unwrap()
            .starts_with("note: waiting for input")
    );
}
