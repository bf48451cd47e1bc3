//! What castout does to the window that it runs in.

use std::os::windows::process::CommandExt;
use std::process::Command;

use crate::desk::{AMPLE_TIME, CREATE_NO_WINDOW, Desk, EXECUTABLE, SUM};

const ENABLE_PROCESSED_INPUT: u32 = 1;
const ENABLE_VIRTUAL_TERMINAL_PROCESSING: u32 = 4;

/// The modes of the keyboard and the screen after castout has run in a new console.
fn modes_after(desk: &Desk, arguments: &str) -> [u32; 2] {
    let shell = r#"
        SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
        DWORD both = GENERIC_READ | GENERIC_WRITE, keyboard = 0, screen = 0;
        STARTUPINFOW startup = {sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
        startup.hStdInput = CreateFileA("CONIN$", both, 3, &inherited, OPEN_EXISTING, 0, NULL);
        startup.hStdOutput = CreateFileA("CONOUT$", both, 3, &inherited, OPEN_EXISTING, 0, NULL);
        startup.hStdError = GetStdHandle(STD_ERROR_HANDLE);
        SetConsoleMode(startup.hStdOutput, ENABLE_PROCESSED_OUTPUT);
        PROCESS_INFORMATION child;
        CreateProcessW(NULL, _wgetenv(L"LINE"), NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child);
        WaitForSingleObject(child.hProcess, INFINITE);
        GetConsoleMode(startup.hStdInput, &keyboard);
        GetConsoleMode(startup.hStdOutput, &screen);
        printf("[%lu, %lu]", keyboard, screen);"#;
    desk.executable("shell", shell);
    let mut shell = desk.enter(Command::new(desk.path("shell.exe")));
    for name in ["TERM", "NO_COLOR", "CLICOLOR"] {
        shell.env_remove(name);
    }
    shell.env("LINE", format!(r#""{EXECUTABLE}" {arguments}"#));
    let output = shell.creation_flags(CREATE_NO_WINDOW).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn colours_are_turned_on_and_ctrl_c_outlasts_a_program_that_waits_for_a_key() {
    let desk = Desk::new();
    // This is the state in which `getch` waits.
    let raw = r#"SetConsoleMode((HANDLE)_get_osfhandle(fileno(fopen("CONIN$", "r+"))), 0);"#;
    desk.program("a.c", &format!("{raw} {SUM}"));
    let [keyboard, screen] = modes_after(&desk, &format!("grade sum a.c {AMPLE_TIME}"));
    assert_eq!(
        [
            keyboard & ENABLE_PROCESSED_INPUT != 0,
            screen & ENABLE_VIRTUAL_TERMINAL_PROCESSING != 0
        ],
        [true, true]
    );
}
