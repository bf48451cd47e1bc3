//! The pages of `explain`, as Chromium lays them out.

use std::ffi::OsString;
use std::process::Command;
use std::{env, fs};

use fastrand::Rng;
use tempfile::TempDir;

use crate::run::{Run, castout};
use crate::tools::skip;

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
                     --disable-background-networking --disable-component-update --hide-scrollbars";

/// The browser that `CASTOUT_CHROMIUM` names, or else one on the path.
fn browser() -> Option<OsString> {
    let runs = |name: &&str| {
        (Command::new(name).arg("--version").output()).is_ok_and(|output| output.status.success())
    };
    let names = ["chromium", "chromium-browser", "google-chrome"];
    env::var_os("CASTOUT_CHROMIUM").or_else(|| names.into_iter().find(runs).map(OsString::from))
}

/// What `measure.js` finds wrong with each page.
fn faults(browser: OsString, pages: &[String]) -> Vec<String> {
    let folder = TempDir::new().unwrap();
    let harness = folder.path().join("harness.html");
    let pages = serde_json::to_string(pages)
        .unwrap()
        .replace('<', r"\u003c");
    let script = include_str!("measure.js");
    let head = r#"<!DOCTYPE html><meta charset="utf-8"><body>"#;
    fs::write(
        &harness,
        format!("{head}<script>const pages = {pages};\n{script}</script>"),
    )
    .unwrap();

    let mut command = Command::new(browser);
    command.args(FLAGS.split_whitespace());
    command.arg(format!(
        "--user-data-dir={}",
        folder.path().join("profile").display()
    ));
    // Chromium will not start as root with its sandbox on.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&harness.metadata().unwrap()) == 0 {
        command.arg("--no-sandbox");
    }
    let outcome = command.arg("--dump-dom").arg(&harness).run();
    assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
    let lines = outcome
        .stdout
        .lines()
        .filter_map(|line| line.strip_prefix("faults: "));
    lines.map(str::to_owned).collect()
}

/// The arguments and the input of small, large and awkward cases.
fn cases() -> Vec<(&'static str, String)> {
    let mut rng = Rng::with_seed(1);
    let mut many =
        |count, most| String::from_iter((0..count).map(|_| format!("{} ", rng.u64(1..=most))));
    let (billion, max) = (1_000_000_000, u64::MAX);
    let game = format!("1000 1000 {}{}", many(1000, billion), many(1000, 9));
    let mut cases = vec![
        ("cealalta", "3 10 20 5 3 8 14 67".to_owned()),
        ("cealalta", format!("1 {max} 2 {} 0", max - 1)),
        (
            "cealalta",
            format!("5000 {}5000 {}", many(5000, billion), many(5000, billion)),
        ),
        ("suprema", "3 5 2 1 2 3 2 0 2".to_owned()),
        ("suprema", "1 2 0 7 1 0".to_owned()),
        ("suprema", format!("1 10 {max} {max} 1 {max}")),
        ("suprema", "6 1001 30 1 2 3 4 5 6 2 900 910".to_owned()),
        ("suprema", format!("40 30 11 {}3 0 1 2", many(40, billion))),
        (
            "suprema",
            format!("5000 100000 {billion} {}1 5", many(5000, billion)),
        ),
        ("cosulete", "7 3 7 6 3 5 2 10 20 5 3 1".to_owned()),
        ("cosulete", format!("2 2 0 {} {max} 2", max - 1)),
        (
            "cosulete",
            format!("30 12 {}{}", many(30, 999), many(12, 7)),
        ),
        ("cosulete", game.clone()),
        ("cosulete --query 4", game.clone()),
        ("cosulete --query 1000", game),
    ];
    // Each residue alone gives its own arrangement of arrows.
    cases.extend((1..=8).map(|value| ("cealalta", format!("1 {value} 1 1"))));
    cases
}

#[test]
fn every_page_fits_a_phone_with_no_label_clipped_or_overlapping() {
    let Some(browser) = browser() else {
        return skip("chromium, on PATH or named by CASTOUT_CHROMIUM");
    };
    let (mut names, mut pages) = (Vec::new(), Vec::new());
    for (arguments, input) in cases() {
        for language in ["en", "ro"] {
            let command = format!("explain {arguments} --lang {language} --html -");
            let outcome = castout(&command).feed(&input);
            assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
            names.push(format!("{command} on {input:.40}"));
            pages.push(outcome.stdout);
        }
    }
    // A spoilt page shows that the measurements can fail.
    let spoilt = pages[0].replace("<text ", r#"<text style="font-size: 90px" "#);
    pages.push(spoilt.replace("<main>", r#"<main style="min-width: 400px">"#));

    let mut faults = faults(browser, &pages);
    assert_eq!(faults.len(), pages.len());
    let spoilt = faults.pop().unwrap();
    for fault in ["clipped", "overlaps", "sideways"] {
        assert!(spoilt.contains(fault), "{spoilt}");
    }
    let failures = names
        .iter()
        .zip(&faults)
        .filter(|(_, faults)| *faults != "[]");
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "{failures:#?}");
}
