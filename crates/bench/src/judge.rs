//! What a student waits for: the cases of `stress`, and the verdict after an edit.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::outcome::Outcome;
use crate::process::Program;
use crate::report::{row, table};
use crate::timing::{best_times, timed};

const MAIN: &str = include_str!("../peers/judge/main.cpp");
const FILES: [(&str, &str); 6] = [
    ("runs.task", include_str!("../peers/judge/runs.task")),
    ("main.cpp", MAIN),
    ("brute.cpp", include_str!("../peers/judge/brute.cpp")),
    ("gen.cpp", include_str!("../peers/judge/gen.cpp")),
    ("tests/1.in", "3\n2 -1 4\n"),
    ("tests/1.out", "5\n"),
];
const COMPILE: &str = "g++ -std=c++17 -O2";
const LOOPED_CASES: u32 = 200;

/// Both sides work in the system's temporary folder, and may use every core.
pub fn judge() -> Outcome {
    // This brings the executable beside ours up to date.
    Program::castout()?;
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    fs::create_dir(folder.join("tests"))?;
    for (name, text) in FILES {
        fs::write(folder.join(name), text)?;
    }
    verdicts(folder)?;
    cases(folder)
}

/// The whole of `castout grade` on one small test, beside `g++` alone on the same source, which
/// includes `<bits/stdc++.h>`. A comment is changed before each run, so it is always compiled.
fn verdicts(folder: &Path) -> Outcome {
    let mut edits = 0;
    let mut grade = || {
        edits += 1;
        fs::write(folder.join("main.cpp"), format!("{MAIN}// {edits}\n")).expect("it was written");
        timed(|| shell(folder, "castout grade tests main.cpp"))
    };
    let mut compile = || timed(|| shell(folder, &format!("{COMPILE} main.cpp -o main")));
    table("from a saved source to its verdict", "`g++`");
    let plain = best_times(1, [&mut compile])[0];
    row("once, with an empty cache", [grade(), plain]);
    // That command has left the header to be precompiled, which takes about three compilations.
    std::thread::sleep(4 * plain);
    row("after an edit", best_times(8, [&mut grade, &mut compile]));
    Ok(())
}

/// The whole of a `castout stress` that finds nothing, with its programs in the cache, over the
/// number of different inputs that it checked. The peer is a loop in `sh` of a generator, both
/// programs and `diff`, all compiled beforehand. Inputs have 1 to 20 values on both sides.
fn cases(folder: &Path) -> Outcome {
    for name in ["gen", "brute"] {
        shell(folder, &format!("{COMPILE} {name}.cpp -o {name}"));
    }
    let script = format!(
        "set -e; for seed in $(seq {LOOPED_CASES}); do
            ./gen $seed > in; ./main < in > out; ./brute < in > answer; diff out answer
        done"
    );
    let stress = |flags: &str| {
        let command = format!("castout stress runs.task main.cpp --reference brute.cpp {flags}");
        let mut report = String::new();
        let time = timed(|| report = shell(folder, &command));
        let report: serde_json::Value = serde_json::from_str(&report).expect("it is JSON");
        let count = |key| report["tried"][key].as_u64().expect("it is a count");
        assert_eq!(count("unchecked"), 0);
        time / (count("random") + count("tests")) as u32
    };
    let [drawn, generated, looped] = best_times(
        2,
        [
            &mut || stress("--json"),
            &mut || stress("--json --generator gen.cpp"),
            &mut || timed(|| shell(folder, &script)) / LOOPED_CASES,
        ],
    );
    table("one small case of `stress`", "shell loop");
    row("inputs from the task file", [drawn, looped]);
    row("inputs from the loop's generator", [generated, looped]);
    Ok(())
}

/// What a script prints. It must succeed.
fn shell(folder: &Path, script: &str) -> String {
    let this = std::env::current_exe().expect("this program has a path");
    let output = Command::new("sh")
        .args(["-c", &format!("castout() {{ \"$0\" \"$@\"; }}; {script}")])
        .arg(this.with_file_name("castout"))
        .current_dir(folder)
        .env("CASTOUT_CACHE", folder.join("cache"))
        .output()
        .expect("sh runs");
    assert!(output.status.success(), "{script}: {output:?}");
    String::from_utf8_lossy(&output.stdout).into_owned()
}
