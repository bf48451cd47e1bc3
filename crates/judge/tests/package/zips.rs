use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

/// An entry is `NAME`, which holds its name, or `NAME=CONTENT`, or the link `NAME>TARGET`.
fn zip(entries: &[&str]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for &entry in entries {
        if let Some((name, target)) = entry.split_once('>') {
            zip.add_symlink(name, target, options).unwrap();
        } else {
            let (name, content) = entry.split_once('=').unwrap_or((entry, entry));
            zip.start_file(name, options).unwrap();
            zip.write_all(content.as_bytes()).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

/// Overwrites a field of every entry, at its offsets in the entry's header and in the directory.
fn patch(mut zip: Vec<u8>, offsets: [usize; 2], value: &[u8]) -> Vec<u8> {
    for (signature, offset) in [b"PK\x03\x04", b"PK\x01\x02"].into_iter().zip(offsets) {
        for at in 0..zip.len() {
            if zip[at..].starts_with(signature) {
                zip[at + offset..][..value.len()].copy_from_slice(value);
            }
        }
    }
    zip
}

fn error(zip: Vec<u8>) -> String {
    Folder::of("").with("t.zip", zip).error("t.zip")
}

#[test]
fn a_zip_is_unpacked_for_as_long_as_its_problem_lives() {
    let bytes = zip(&[
        "top\\=",
        "top\\1.in=a",
        "top\\1.ok=b",
        "__MACOSX/top/._1.in",
    ]);
    let problem = Folder::of("").with("sum.zip", bytes).load("sum.zip");
    assert_eq!((&*problem.name, &*contents(&problem)), ("sum", "a>b"));
    let unpacked = problem.unpacked.as_ref().unwrap().path().to_owned();
    drop(problem);
    assert!(!unpacked.exists());
}

#[test]
fn a_task_file_may_name_a_zip_or_be_in_one() {
    let folder = Folder::of("")
        .with("t.zip", zip(&["1.in", "1.ok"]))
        .with("sum.task", "tests: t.zip")
        .with(
            "whole.zip",
            zip(&["w/sum.task=tests: old", "w/old/2.in=a", "w/old/2.ok=b"]),
        );
    assert_eq!(contents(&folder.load("")), "1.in>1.ok");
    assert_eq!(contents(&folder.load("whole.zip")), "a>b");
}

#[test]
fn links_share_tests() {
    let bytes = zip(&[
        "problem.yaml=type: scoring",
        "data/secret/testdata.yaml=on_reject: continue",
        "data/secret/c>b",
        "data/secret/b/1.in>../a/1.in",
        "data/secret/b/1.ans>../a/1.ans",
        "data/secret/a/1.in=x",
        "data/secret/a/1.ans=y",
    ]);
    let problem = Folder::of("").with("t.zip", bytes).load("t.zip");
    assert_eq!(groups(&problem), ["a 1 [0]", "b 1 [0]", "c 1 [0]"]);
    assert_eq!(contents(&problem), "x>y");
}

#[test]
fn nothing_leads_out_of_a_zip() {
    for (entry, expected) in [
        ("../1.in", "t.zip: ../1.in leads out of the zip"),
        (
            "a\\..\\..\\1.in",
            "t.zip: a/../../1.in leads out of the zip",
        ),
        ("1.in>../2.in", "t.zip: the link 1.in leads out of the zip"),
        ("1.in>/2.in", "t.zip: the link 1.in leads out of the zip"),
        (
            "a/b>..",
            "t.zip: the link a/b leads to no file of the zip, or in a circle",
        ),
        ("a.task=tests: ..", "t.zip/a.task: .. leads out of the zip"),
        ("1.in", "t.zip/1.in: this input has no answer"),
    ] {
        assert_eq!(error(zip(&[entry])), expected);
    }
}

#[test]
fn a_damaged_or_locked_zip_is_refused() {
    let whole = || zip(&["1.in", "1.ok", "2.in"]);
    let (flags, checksum, size) = ([6, 8], [14, 16], [22, 24]);
    for (bytes, expected) in [
        (whole()[..50].to_vec(), "it is damaged, or is no zip"),
        (patch(whole(), flags, &[1]), "1.in needs a password"),
        (patch(whole(), checksum, &[7; 4]), "cannot unpack 1.in"),
        (patch(whole(), size, &[1]), "cannot unpack 1.in"),
        (
            patch(whole(), size, &[0xf0; 4]),
            "a zip may unpack to 8 GiB",
        ),
    ] {
        let found = error(bytes);
        assert!(found.starts_with(&format!("t.zip: {expected}")), "{found}");
    }
}

#[test]
fn too_many_files_are_refused() {
    let names: Vec<_> = (0..100_001).map(|number| format!("{number}=")).collect();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    assert_eq!(error(zip(&names)), "t.zip: a zip may have 100000 files");
}

#[test]
fn a_checker_in_a_zip_is_named_as_its_note_names_it() {
    let folder = Folder::of("").with("t.zip", zip(&["t/1.in", "t/1.ok", "t/check.py=code"]));
    assert!(folder.notes(&folder.load("t.zip"))[0].starts_with("t.zip/t/check.py looks like"));
    let folder = folder.with("t.task", "tests: t.zip\nchecker: cms t.zip/t/check.py");
    let problem = folder.load("t.task");
    let checker = problem.checker.as_ref().unwrap();
    assert_eq!(fs::read_to_string(&checker.path).unwrap(), "code");
}
