//! Finding a compiler, and calling it.

use std::fs;
use std::process::Command;

use crate::desk::{AMPLE_TIME, Desk, SUM, objects, verdict};

/// `grade`, on a machine whose only programs are those on the desk.
fn grade_alone(desk: &Desk, program: &str) -> Command {
    let mut command = desk.castout(&format!("grade sum {program} --json {AMPLE_TIME}"));
    let path = [desk.path("first"), desk.path("second")];
    command.env("PATH", std::env::join_paths(path).unwrap());
    // Windows sets `ProgramFiles` anew from `ProgramW6432`. GitHub's runner has `C:\mingw64`.
    for root in [
        "ProgramFiles",
        "ProgramW6432",
        "ProgramFiles(x86)",
        "LOCALAPPDATA",
        "SystemDrive",
    ] {
        command.env(root, desk.path("disk"));
    }
    command
}

#[test]
fn a_compiler_is_found_where_its_installer_puts_it() {
    let desk = Desk::new();
    desk.write("a.cpp", "");
    let missing = grade_alone(&desk, "a.cpp").output().unwrap();
    let error = String::from_utf8(missing.stderr).unwrap();
    for part in [
        "C++ needs g++",
        r"disk\CodeBlocks\MinGW\bin",
        "install Code::Blocks",
    ] {
        assert!(error.contains(part), "{error}");
    }

    // It poses as GCC 8.1, and its compile error tells how it was called.
    let posing = r#"
        if (!strcmp(argv[1], "--version")) return puts("g++.exe (MinGW-W64) 8.1.0") < 0;
        if (!strcmp(argv[1], "-dumpmachine")) return puts("i686-w64-mingw32") < 0;
        for (int i = 1; i < argc; i++) printf("%s ", argv[i]);
        WCHAR found[MAX_PATH];
        if (SearchPathW(_wgetenv(L"PATH"), L"g++.exe", NULL, MAX_PATH, found, NULL)) puts("on PATH");
        return 1;"#;
    desk.executable("posing", posing);
    let compiler = fs::read(desk.path("posing.exe")).unwrap();
    for home in [
        "CodeBlocks/MinGW/bin",
        "Dev-Cpp/MinGW64/bin",
        "Microsoft/WinGet/Packages/BrechtSanders.WinLibs.POSIX.UCRT_x/mingw64/bin",
    ] {
        desk.write(&format!("disk/{home}/g++.exe"), &compiler);
        let verdict = verdict(&objects(&mut grade_alone(&desk, "a.cpp"))[0]);
        for part in [
            "-Wl,--stack,268435456",
            "-D_GLIBCXX_FILESYSTEM",
            "-no-canonical-prefixes",
            "on PATH",
        ] {
            assert!(verdict.contains(part), "{home}: {verdict}");
        }
        fs::remove_file(desk.path(&format!("disk/{home}/g++.exe"))).unwrap();
    }
}

#[test]
fn the_stub_of_the_store_does_not_hide_python() {
    let desk = Desk::new();
    desk.write("a.py", "");
    desk.executable("first/python", "return 9009;");
    // It names itself, passes every syntax, and answers rightly only in UTF-8 mode.
    let posing = r#"
        WCHAR wide[MAX_PATH];
        char self[4 * MAX_PATH];
        GetModuleFileNameW(NULL, wide, MAX_PATH);
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, self, sizeof self, NULL, NULL);
        puts(!strcmp(argv[1], "-c") ? self : getenv("PYTHONUTF8") ? "5" : "0");"#;
    desk.executable("second/python", posing);
    assert_eq!(
        verdict(&objects(&mut grade_alone(&desk, "a.py"))[0]),
        "accepted"
    );
}

#[test]
fn cpp_has_pi_as_on_linux_and_is_compiled_once() {
    let desk = Desk::new();
    let main = "int main() { int a; std::cin >> a; std::cout << a + int(M_PI) << '\\n'; }";
    let headers = "#include <cmath>\r\n#include <iostream>";
    desk.write("a.cpp", format!("{headers}\r\n{main}\r\n"));
    assert_eq!(desk.verdicts(&format!("a.cpp {AMPLE_TIME}")), ["accepted"]);

    let mut cached = desk.path("cache/programs").read_dir().unwrap();
    desk.executable("other", "return 9;");
    fs::copy(
        desk.path("other.exe"),
        cached.next().unwrap().unwrap().path(),
    )
    .unwrap();
    assert_eq!(
        desk.verdicts(&format!("a.cpp {AMPLE_TIME}")),
        ["runtime_error: exit status 9"]
    );
}

#[test]
fn a_checker_includes_its_headers_from_a_folder_with_diacritics() {
    let desk = Desk::new();
    desk.program("a.c", SUM);
    desk.program("b.c", r#"puts("6");"#);
    desk.write("right.h", "#define RIGHT 5\n");
    let check = r#"#include "../right.h"
        int got = 0; fscanf(fopen(argv[2], "r"), "%d", &got); return got != RIGHT;"#;
    desk.program("verificări/check.c", check);
    assert_eq!(
        desk.verdicts(&format!(
            "a.c b.c --checker testlib verificări/check.c {AMPLE_TIME}"
        )),
        ["accepted", "wrong_answer: the checker rejects it"]
    );
}

#[test]
fn a_validator_with_testlib_takes_lines_that_end_in_lf() {
    let desk = Desk::new();
    desk.write("sum.task", "a b\nwhere\n0 <= a, b <= 100\n");
    desk.program("a.c", SUM);
    // It chooses its end of line as testlib.h does.
    let validate = r#"
        #if defined(_WIN32) && !defined(FOR_LINUX)
        const char end = '\r';
        #else
        const char end = '\n';
        #endif
        _setmode(0, 0x8000);
        scanf("%*d %*d");
        return getchar() != end;"#;
    desk.program("validate.c", validate);
    let replay = "stress sum.task a.c --validator validate.c --replay sum/1.in";
    let output = desk.castout(&format!("{replay} {AMPLE_TIME}")).output();
    let output = output.unwrap();
    assert!(output.status.success(), "{output:?}");
}
