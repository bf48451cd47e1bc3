//! What only Windows itself can show.

use std::process::Command;

use crate::desk::{AMPLE_BUDGETS, AMPLE_TIME, Desk, SUM, objects};

#[test]
fn a_loop_passes_its_cpu_time() {
    let desk = Desk::new();
    let spin = r#"
        FILETIME unused, user = {0};
        while (user.dwLowDateTime < 3000000) {
            for (volatile int i = 0; i < 1000000; i++);
            GetProcessTimes(GetCurrentProcess(), &unused, &unused, &unused, &user);
        }"#;
    desk.program("a.c", &format!("{spin} {SUM}"));
    let test = &desk.grade(&format!("a.c {AMPLE_TIME}"))[0]["tests"][0];
    assert!(test["time_seconds"].as_f64().unwrap() >= 0.3, "{test}");
    assert_eq!(
        desk.grade("a.c --time-limit 200ms")[0]["verdict"],
        "time_limit"
    );
}

#[test]
fn the_peak_of_memory_outlasts_the_program() {
    let desk = Desk::new();
    let touch = "static volatile char all[32 << 20]; for (int i = 0; i < sizeof all; i += 4096) all[i] = 1;";
    desk.program("a.c", &format!("{SUM} {touch}"));
    let test = &desk.grade(&format!("a.c {AMPLE_TIME}"))[0]["tests"][0];
    assert!(
        (32.0..48.0).contains(&test["memory_mib"].as_f64().unwrap()),
        "{test}"
    );
}

#[test]
fn windows_powershell_runs_the_replay() {
    let desk = Desk::new();
    desk.write("sum.task", "a\nb\nwhere\n0 <= a, b <= 100\n");
    desk.program("Ana’s $1.c", &format!("{SUM} return a >= 7;"));
    let mut stress = desk.castout(&format!(
        "stress sum.task --json {AMPLE_TIME} {AMPLE_BUDGETS}"
    ));
    let report = &objects(stress.arg("Ana’s $1.c"))[0];
    let replay = report["replay"].as_str().unwrap();
    desk.write("replay.ps1", format!("\u{feff}{replay} --json"));
    let mut powershell = desk.enter(Command::new("powershell"));
    powershell.args([
        "-NoProfile",
        "-ExecutionPolicy",
        "Bypass",
        "-File",
        "replay.ps1",
    ]);
    let replayed = &objects(&mut powershell)[0];
    assert_eq!(
        [&replayed["verdict"], &replayed["input"]],
        ["runtime_error", "7\n0\n"]
    );
}
