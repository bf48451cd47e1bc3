//! A run sees nothing that an earlier one left.

use super::own_tasks::desk;
use crate::run::{Run, objects};

/// It crashes if its folders or streams are not as new. Then most runs leave a trace in one.
const LITTERER: &str = r#"
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>
int main() {
    int n, a, best = -99, sum = 0;
    scanf("%d", &n);
    while (n--) scanf("%d", &a), best = a > best ? a : best, sum += a + 99;
    if (scanf("%d", &a) != EOF) abort();
    struct stat it;
    for (int stream = 1; stream <= 2; stream++)
        if (fstat(stream, &it) || it.st_size) abort();
    fputs("a trace", stderr);
    const char *folders[] = {".", getenv("TMPDIR")};
    for (int i = 0; i < 2; i++) {
        if (chdir(folders[i]) || stat(".", &it)) abort();
        if (!access("trace", F_OK) || it.st_mode & S_ISVTX || it.st_mtime == 7) abort();
        if (sum % 12 == i) fclose(fopen("trace", "w"));
        if (sum % 12 == i + 2) mkdir("trace", 0700);
        if (sum % 12 == i + 4) chmod(".", it.st_mode | S_ISVTX);
        if (sum % 12 == i + 6) utime(".", &(struct utimbuf){7, 7});
    }
    printf("%d\n", best);
}"#;

#[test]
fn every_run_starts_afresh_and_threads_change_no_count() {
    let desk = desk("");
    desk.write("a.c", LITTERER);
    let [alone, together] = [1, 3].map(|threads| {
        let flags = format!("--reference a.c --json --threads {threads}");
        let mut command = desk.stress(&format!("t.task a.c {flags}"));
        let outcome = command.args(["--where", "n <= 1"]).run();
        objects(&outcome.answer()).remove(0)
    });
    assert!(alone["tried"]["random"].as_u64() > Some(100), "{alone}");
    assert_eq!(alone, together);
}

/// On Linux the two commands start a program in different ways.
#[test]
#[cfg(target_os = "linux")]
fn a_program_starts_as_it_does_when_graded() {
    let desk = desk("");
    desk.write("tests/1.in", "1\n5\n");
    desk.write("tests/1.out", "5\n");
    let body = r#"{
        grep -E 'Sig(Ign|Blk)' /proc/self/status; cat /proc/self/limits -; ls . /proc/self/fd
        env | sort | sed 's/castout-.*//'; [ $(cut -d ' ' -f 6 /proc/$$/stat) = $$ ] && echo leads
    } > "$SEEN"; echo 5"#;
    desk.script("look", body);
    let seen = ["grade tests look", "stress t.task look --replay tests/1.in"].map(|line| {
        let mut command = desk.enter(crate::run::castout(line));
        command.env("SEEN", desk.path("seen"));
        assert_eq!(command.env("RUST_BACKTRACE", "1").run().status, Some(0));
        desk.read("seen")
    });
    assert!(seen[0].ends_with("leads\n"), "{}", seen[0]);
    assert_eq!(seen[0], seen[1]);

    desk.write("look", "#!/bin/sh\r\n");
    let outcome = desk.stress("t.task look").run();
    outcome.assert_refused("its #! line ends in CRLF");
}
