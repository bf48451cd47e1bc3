//! Nothing of a program remains, however castout ends.

use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::process::CommandExt;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crate::desk::{AMPLE_TIME, CREATE_NO_WINDOW, Desk, EXECUTABLE, MARK, SUM};

const STATUS_CONTROL_C_EXIT: i32 = 0xC000_013A_u32.cast_signed();

/// Starts a child that holds the file `mark` open for ever, and waits until it does.
const PARENT: &str = r#"
    if (strstr(GetCommandLineA(), " --child")) {
        _wfopen(_wgetenv(L"MARK"), L"w");
        fclose(fopen("ready", "w"));
        Sleep(INFINITE);
    }
    WCHAR self[MAX_PATH], line[] = L"self --child";
    STARTUPINFOW startup = {sizeof startup};
    PROCESS_INFORMATION child;
    GetModuleFileNameW(NULL, self, MAX_PATH);
    CreateProcessW(self, line, NULL, NULL, FALSE, DETACHED_PROCESS, NULL, NULL, &startup, &child);
    while (!fopen("ready", "r")) Sleep(5);
"#;

fn child_has_ended(desk: &Desk) -> bool {
    let mut unshared = File::options();
    unshared.read(true).share_mode(0);
    unshared.open(desk.path("mark")).is_ok()
}

#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(120));
        thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn a_child_ends_with_its_parent() {
    let desk = Desk::new();
    desk.program("a.c", &format!("{PARENT} {SUM}"));
    let mut grade = desk.castout(&format!("grade sum a.c {AMPLE_TIME}"));
    let output = grade.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert!(child_has_ended(&desk));
    assert!(desk.litter().is_empty());
}

#[test]
fn killing_castout_ends_the_programs_and_the_next_run_tidies_up() {
    let desk = Desk::new();
    desk.program("a.c", &format!("{PARENT} Sleep(INFINITE);"));
    desk.program("b.c", SUM);
    let mut grade = desk.castout("grade sum a.c --time-limit 60min");
    grade.stderr(Stdio::null());
    let mut grade = grade.spawn().unwrap();
    wait_until(|| desk.path("mark").exists());

    let run_another = || {
        let mut another = desk.castout(&format!("grade sum b.c {AMPLE_TIME}"));
        assert!(another.output().unwrap().status.success());
    };
    run_another();
    assert_eq!(desk.litter().len(), 1, "a living run keeps its folder");
    assert!(!child_has_ended(&desk));

    grade.kill().unwrap();
    grade.wait().unwrap();
    wait_until(|| child_has_ended(&desk));
    run_another();
    assert!(desk.litter().is_empty());
}

#[test]
fn ctrl_c_gives_no_verdict_and_keeps_the_finished_grades() {
    let desk = Desk::new();
    desk.program("a.c", SUM);
    desk.program("b.c", &format!("{MARK}; Sleep(INFINITE);"));
    // It runs castout as a shell does, and presses Ctrl-C once the second program has started.
    let shell = r#"
        STARTUPINFOW startup = {sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
        startup.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
        PROCESS_INFORMATION child;
        DWORD status;
        SetConsoleCtrlHandler(NULL, FALSE);
        CreateProcessW(NULL, _wgetenv(L"LINE"), NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child);
        SetConsoleCtrlHandler(NULL, TRUE);
        while (WaitForSingleObject(child.hProcess, 10) && _waccess(_wgetenv(L"MARK"), 0));
        GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
        WaitForSingleObject(child.hProcess, INFINITE);
        GetExitCodeProcess(child.hProcess, &status);
        return status;"#;
    desk.executable("shell", shell);
    let line = format!(r#""{EXECUTABLE}" grade sum a.c b.c --json --threads 1 {AMPLE_TIME}"#);
    let mut shell = desk.enter(Command::new(desk.path("shell.exe")));
    shell.env("LINE", line).creation_flags(CREATE_NO_WINDOW);
    let output = shell.output().unwrap();
    assert_eq!(
        output.status.code(),
        Some(STATUS_CONTROL_C_EXIT),
        "{output:?}"
    );
    let grades = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    let grades: Vec<serde_json::Value> = grades.map(Result::unwrap).collect();
    assert_eq!(
        [&grades[0]["verdict"], &grades[1]["verdict"]],
        ["accepted", "not_graded"]
    );
    assert!(desk.litter().is_empty());
}
