//! `--max-memory` and `--max-time` on the engines' commands.

use std::fs;

use tempfile::TempDir;

use crate::run::{Run, answer, castout, refused};

/// A folder of large inputs.
fn files() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, lines: u64, line: fn(u64) -> String| {
        let text: String = (0..lines).map(|i| line(i) + "\n").collect();
        fs::write(folder.path().join(name), text).unwrap();
    };
    write("wide", 120_000, |i| (u64::MAX - i).to_string());
    write("starts", 20_000, |i| (1 + 9973 * i).to_string());
    write("stages", 60_000, |i| format!("1 10x+0..{}", 1 + i % 9));
    write("steps", 60_000, |i| {
        format!("{}x+{i}:{}", 2 + i % 97, i + 1)
    });
    folder
}

/// Whether the command answered, and its peak in MiB.
#[cfg(target_os = "linux")]
fn measured(folder: &TempDir, arguments: &str) -> (bool, u64) {
    // A child's peak starts from what it shares with its parent, which a fork keeps below castout's.
    const SCRIPT: &str = "import os, sys
report = os.dup(1)
os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
_, status, usage = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)
os.write(report, b'%d' % (usage.ru_maxrss // 1024))
sys.exit(os.waitstatus_to_exitcode(status))";
    let mut command = std::process::Command::new("python3");
    command.args(["-ISc", SCRIPT, crate::run::EXECUTABLE]);
    let outcome = command.args(arguments.split(' ')).current_dir(folder).run();
    let has_answered = outcome.status == Some(0);
    assert!(
        has_answered || outcome.stderr.contains("raise --max-memory"),
        "{outcome:?}"
    );
    (has_answered, outcome.stdout.trim().parse().unwrap())
}

#[test]
#[cfg(target_os = "linux")]
fn the_peak_is_within_the_least_budget_that_answers() {
    let folder = files();
    // The pages of an engine's own code count in a peak too, and an idle run touches few of them.
    let idle = measured(&folder, "count --times 1 x+1").1 + 1;
    for arguments in [
        "convolve wide starts",
        "convolve wide wide",
        "convolve wide wide --answer-mod 1e9+7",
        "count --mod 13 --answer-mod 7 --stages stages",
        "reach --mod 1e4 --from 1 --steps steps",
        "reach --mod 1e5+3 --from-file starts --witness 10x+0..1",
        "split wide starts",
    ] {
        let mut budgets = std::iter::successors(Some(6), |mib| Some(mib + mib / 4));
        let least = budgets.find(|mib| {
            let (has_answered, peak) =
                measured(&folder, &format!("{arguments} --max-memory {mib}M"));
            assert!(peak <= idle + mib, "{arguments}: {peak} MiB under {mib}M");
            has_answered || *mib > 100
        });
        assert!(least <= Some(100), "{arguments}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn groups_do_not_share_their_budget_with_the_rounds() {
    let folder = TempDir::new().unwrap();
    for (name, last) in [("values", 1_000_000), ("divisors", 500_000)] {
        let text: String = (1..=last).map(|i| format!("{i}\n")).collect();
        fs::write(folder.path().join(name), text).unwrap();
    }
    let idle = measured(&folder, "count --times 1 x+1").1;
    let (has_answered, peak) =
        measured(&folder, "split values divisors --groups --max-memory 107M");
    assert!(has_answered && peak <= idle + 107, "{peak} MiB");
}

#[test]
fn a_file_that_is_too_long_names_the_flag() {
    let folder = files();
    for arguments in [
        "convolve wide wide",
        "split wide wide",
        "count --mod 13 --stages stages",
        "count --mod 13 --times 1 --steps steps",
        "reach --mod 13 --from 1 --steps steps",
        "reach --mod 13 --from-file wide x+1",
    ] {
        let mut command = castout(&format!("{arguments} --max-memory 1M"));
        let message = command.current_dir(&folder).run().refusal();
        assert!(
            message.contains("past the limit") && message.contains("help: raise --max-memory"),
            "{message}"
        );
    }
}

#[test]
fn a_search_that_gives_up_asks_for_the_memory_that_takes_it_further() {
    let far = "reach --mod 1e18 --from 0 --to 20000 x+1 x-1";
    assert_eq!(
        castout(&format!("{far} --max-memory 1M")).run().refusal(),
        "error: the search gave up before it could prove an answer\n\
         help: raise --max-memory to search further\n"
    );
    assert_eq!(answer(far), "20000\n");
}

#[test]
fn the_time_for_witnesses_grows_with_their_runs() {
    // The steps must alternate, so the witnesses have 50 million runs in all.
    for ends in ["--from all", "--from 0 --to all"] {
        refused(
            &format!("reach --mod 1e4 {ends} --witness --max-time 1s -x+1 -x"),
            "raise --max-time",
        );
    }
    let starts: String = (4000..6000).map(|start| format!("{start}\n")).collect();
    castout("reach --mod 1e4 --from-file - --witness --max-time 20ms -x+1 -x")
        .feed(starts)
        .assert_refused("raise --max-time");
    answer("reach --mod 1e4 --from all --witness --max-time 20ms x+1 x-1");
}
