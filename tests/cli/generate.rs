//! `castout gen`

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use castout_tasks::{Group, TASKS, Task};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::run::{Outcome, Run, castout};

const MANIFEST: &str = ".castout-gen";

fn generate(arguments: &str, folder: &Path) -> Outcome {
    castout(&format!("gen {arguments} --out")).arg(folder).run()
}

/// A new folder with the tests of `cosulete`, which are small.
fn generated() -> TempDir {
    let folder = TempDir::new().unwrap();
    generate("cosulete", folder.path()).answer();
    folder
}

fn hash(bytes: impl AsRef<[u8]>) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// The hash of each file, by name.
fn snapshot(folder: &Path) -> BTreeMap<String, String> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries
        .map(|entry| {
            (
                entry.file_name().into_string().unwrap(),
                hash(fs::read(entry.path()).unwrap()),
            )
        })
        .collect()
}

#[track_caller]
fn assert_refused_untouched(arguments: &str, folder: &Path, expected: &str) {
    let before = snapshot(folder);
    generate(arguments, folder).assert_refused(expected);
    assert_eq!(snapshot(folder), before);
}

/// Each hash is what `sha256sum * | sha256sum` prints in the folder.
#[test]
fn a_seed_keeps_its_bytes() {
    for (arguments, expected) in [
        (
            "cealalta",
            "a8aafff09081eab259825c761478d4d81aa4d38250f63f4ecfd6fb0bf35d6a16",
        ),
        (
            "suprema",
            "451dc1d7166875ef6b8eb2d41e44d409675e356b82da12a126d412aafcaffea3",
        ),
        (
            "cosulete",
            "9a1095008ae3d9f5b0c0244c41e8923f5a20ba646d3acc7257cdd929da74eb02",
        ),
        (
            "cosulete --seed 2^64-1",
            "9088adfce3dbde8d71316f2c0c06504e58c56388e1fd493aaee97f4d0cc73ff7",
        ),
    ] {
        let folder = TempDir::new().unwrap();
        generate(arguments, folder.path()).answer();
        let mut files = snapshot(folder.path());
        files.remove(MANIFEST);
        let listing: String = files
            .iter()
            .map(|(name, hash)| format!("{hash}  {name}\n"))
            .collect();
        assert_eq!(hash(listing), expected, "{arguments}");
    }
}

#[test]
fn a_random_input_keeps_its_bytes() {
    let inputs = TASKS.iter().flat_map(|task| {
        (0..=Task::LARGEST_SIZE).flat_map(|size| task.random_input(size.into(), size).to_bytes())
    });
    assert_eq!(
        hash(Vec::from_iter(inputs)),
        "5c8cf425aa1577a7bb26c42310a599d6bdcffe9546c706944a6623aa1026efaf"
    );
}

#[test]
fn every_test_is_valid_for_its_subtask() {
    for task in TASKS {
        let folder = TempDir::new().unwrap();
        generate(&format!("{} --seed 5", task.name), folder.path()).answer();
        for tests in task.tests(5).chunk_by(|a, b| a.group == b.group) {
            let mut validate = castout(&format!("validate {}", task.name));
            if let Group::Subtask(index) = tests[0].group {
                validate.args(["--subtask", &(index + 1).to_string()]);
            }
            let files = tests
                .iter()
                .map(|test| folder.path().join(format!("{}.in", test.name)));
            // An answer has no warning either, such as that of a repeated query.
            assert_eq!(
                validate.args(files).run().answer().lines().count(),
                tests.len()
            );
        }
    }
}

#[test]
fn another_seed_replaces_our_files_and_leaves_the_rest() {
    let folder = generated();
    fs::write(folder.path().join("99-mine.in"), "1 1\n1\n1\n").unwrap();
    let first = snapshot(folder.path());
    generate("cosulete", folder.path()).answer();
    assert_eq!(snapshot(folder.path()), first);

    generate("cosulete --seed 1", folder.path()).answer();
    let second = snapshot(folder.path());
    assert!(second.keys().eq(first.keys()) && second != first);

    fs::remove_file(folder.path().join("01-example.ok")).unwrap();
    generate("cosulete", folder.path()).answer();
    assert_eq!(snapshot(folder.path()), first);
}

#[test]
fn an_edited_file_is_refused_before_anything_is_written() {
    let folder = generated();
    fs::write(folder.path().join("26-largest.ok"), "mine\n").unwrap();
    assert_refused_untouched(
        "cosulete --seed 1",
        folder.path(),
        "26-largest.ok was edited",
    );
}

#[test]
fn without_a_manifest_only_the_same_bytes_are_ours() {
    let folder = generated();
    fs::remove_file(folder.path().join(MANIFEST)).unwrap();
    assert_refused_untouched(
        "cosulete --seed 1",
        folder.path(),
        "is not from `castout gen`",
    );
    generate("cosulete", folder.path()).answer();
}

#[test]
fn the_folder_of_another_task_is_refused() {
    assert_refused_untouched(
        "cealalta",
        generated().path(),
        "holds the tests of cosulete",
    );
}

#[test]
fn a_manifest_that_is_not_understood_is_refused() {
    let folder = generated();
    for text in [
        "",
        "castout 2 cosulete\n",
        "castout 1 cosulete\n00  ../01-example.in\n",
    ] {
        fs::write(folder.path().join(MANIFEST), text).unwrap();
        assert_refused_untouched(
            "cosulete",
            folder.path(),
            "is damaged, or is from a later version",
        );
    }
}

#[test]
fn a_test_of_another_version_is_removed_unless_it_was_edited() {
    let folder = generated();
    let path = |name: &str| folder.path().join(name);
    let mut manifest = fs::read_to_string(path(MANIFEST)).unwrap();
    for (name, text) in [("02-old.in", "old"), ("03-old.in", "edited")] {
        manifest += &format!("{}  {name}\n", hash("old"));
        fs::write(path(name), text).unwrap();
    }
    // As a checkout on Windows may leave it.
    fs::write(path(MANIFEST), manifest.replace('\n', "\r\n")).unwrap();
    generate("cosulete", folder.path()).answer();
    assert!(!path("02-old.in").exists() && path("03-old.in").exists());
}

#[test]
fn a_missing_folder_is_made_and_a_file_in_its_place_is_kept() {
    let folder = TempDir::new().unwrap();
    generate("cosulete", &folder.path().join("a/b")).answer();
    let file = folder.path().join("a/b/01-example.ok");
    generate("cosulete", &file).assert_refused("cannot create");
    assert_eq!(fs::read_to_string(file).unwrap(), "0\n1\n3\n");
}

#[cfg(unix)]
#[test]
fn a_link_is_not_written_through() {
    let folder = TempDir::new().unwrap();
    let target = folder.path().join("elsewhere");
    std::os::unix::fs::symlink(&target, folder.path().join("01-example.in")).unwrap();
    generate("cosulete", folder.path()).assert_refused("01-example.in");
    assert!(!target.exists());
}
