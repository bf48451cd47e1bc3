//! Files that a release wrote.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::run::{Run, castout};

/// Part of what `castout gen cosulete --seed 5` wrote, with its whole manifest of version 1.
fn gen_folder() -> TempDir {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/released/gen-1");
    let folder = TempDir::new().unwrap();
    for entry in fs::read_dir(stored).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    folder
}

#[test]
fn a_manifest_of_version_1_tells_our_files_from_edited_ones() {
    let folder = gen_folder();
    let test = folder.path().join("08-small-numbers.in");
    let stored = fs::read(&test).unwrap();
    castout("gen cosulete -o").arg(folder.path()).run().answer();
    assert_ne!(fs::read(&test).ok(), Some(stored));

    let folder = gen_folder();
    fs::write(folder.path().join("01-example.in"), "edited").unwrap();
    let generate = |task: &str| castout("gen -o").arg(folder.path()).arg(task).run();
    generate("cosulete").assert_refused("01-example.in was edited");
    generate("suprema").assert_refused("holds the tests of cosulete");
}
