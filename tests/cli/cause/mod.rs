//! Why a program failed, with real compilers.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::desk::{AMPLE_TIME, Desk, wait_until};
use crate::run::{Run, castout, objects};
use crate::tools::lacks;

/// For each fault of `faults.cpp` that needs no sanitizer's library, its cause.
const FAULTS: &str = "\
global line 22: index 10 is past the end of global, which has 10 elements
local line 23: index -1 is before the start of local
row line 24: index 10 is past the end of grid[1], which has 4 elements
vector line 25: index 10 is past the end of v, which has 10 elements
either line 26: index 10 is past the end of a vector, which has 10 elements
string line 27: an index is outside a string
queue line 28: an element is taken from an empty container, such as a stack or a queue
int line 29: 10 * 300000000 overflows: the result does not fit in an int
long line 30: -9223372036854775800 - 10 overflows: the result does not fit in a long long
shift line 31: a number of 32 bits cannot be shifted by 40
zero line 32: a division by zero
return line 10: this function ended without a `return`; if it has no result, make it `void`
null line 34: the program crashed here, on a bad memory access
at line 35: the program was aborted here, as by a failed assertion or an uncaught exception";

/// With `t`, a task of one test: the input 10, and the answer `right`.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("t/1.in", "10\n");
    desk.write("t/1.ok", "right\n");
    desk.script("right", "echo right");
    desk
}

fn command(desk: &Desk, arguments: &str) -> Command {
    desk.enter(castout(&format!("{arguments} {AMPLE_TIME}")))
}

/// The report on a program that fails.
#[track_caller]
fn failure(command: &mut Command, input: &str) -> Value {
    let outcome = command.arg("--json").feed(input);
    assert_eq!(outcome.status, Some(1), "{outcome:?}");
    objects(&outcome.stdout).remove(0)
}

#[track_caller]
fn cause_in_c(body: &str) -> Value {
    let desk = desk();
    desk.write("a.c", format!("#include <stdio.h>\n{body}"));
    failure(&mut command(&desk, "grade t a.c"), "")["cause"].take()
}

fn cause_of_fault(desk: &Desk, compiler: &str, fault: &str) -> Value {
    desk.write("a.cpp", include_str!("faults.cpp"));
    let mut replay = command(desk, "stress t a.cpp --reference right --replay -");
    failure(replay.env("CASTOUT_CXX", compiler), &format!("{fault} 10"))["cause"].take()
}

fn assert_each_fault_is_named(desk: &Desk, compiler: &str) {
    for (fault, cause) in FAULTS.lines().filter_map(|line| line.split_once(' ')) {
        assert_eq!(cause_of_fault(desk, compiler, fault), cause);
    }
    assert_eq!(cause_of_fault(desk, compiler, "none"), Value::Null);
}

#[test]
fn each_fault_is_named_with_its_line() {
    let desk = desk();
    assert_each_fault_is_named(&desk, "g++");
    assert_eq!(
        cause_of_fault(&desk, "g++", "heap"),
        "line 36: memory outside an array is read or written"
    );
}

#[test]
fn a_compiler_without_the_sanitizers_libraries_names_them_too() {
    let desk = desk();
    let refuse = "echo 'ld: cannot find -lubsan' >&2; exit 1";
    desk.script(
        "mingw",
        &format!("case $* in *' -fsanitize='*) {refuse};; esac\nexec g++ \"$@\""),
    );
    assert_each_fault_is_named(&desk, "./mingw");
    assert_eq!(cause_of_fault(&desk, "./mingw", "heap"), Value::Null);
}

/// GCC 5 is checked in this mode too.
#[test]
fn the_librarys_debug_mode_hides_no_cause() {
    let desk = desk();
    desk.write(
        "a.cpp",
        "#define _GLIBCXX_DEBUG\n#include <vector>\n\
        int main() { return std::vector<int>(3)[3]; }",
    );
    assert_eq!(
        failure(&mut command(&desk, "grade t a.cpp"), "")["cause"],
        "line 3: index 3 is past the end of a vector, which has 3 elements"
    );
}

#[test]
fn a_shift_is_a_fault_only_by_its_count() {
    let shifts =
        "volatile int n = 31;\nint main() { n = (1 << n) + (-n << 1 < 0);\nreturn 1 << n; }";
    assert_eq!(
        cause_in_c(shifts),
        "line 4: a number of 32 bits cannot be shifted by -2147483647"
    );
}

#[test]
fn a_source_that_renumbers_its_lines_is_not_misquoted() {
    assert_eq!(
        cause_in_c("int v[3], w[9], n = 3;\nint main() { w[n] = 1;\n#line 3\nv[n] = 1; }"),
        "index 3 is past the end of an array, which has 3 elements"
    );
}

#[test]
fn what_happened_is_told_apart_from_what_is_suspected() {
    let desk = desk();
    desk.write(
        "a.c",
        "#include <stdio.h>\r\nint v[20];\r\nint main() {\r\n\tlong long n = 0; scanf(\"%d\", &n);\r\n\
        \tprintf(\"%d\", v[2 * n]); /* \x1b[2J */\r\n}\r\n",
    );
    let english = r#"What happened on 1:
  line 5: index 20 is past the end of v, which has 20 elements
    5 | printf("%d", v[2 * n]); /* \u{1b}[2J */
Suspected from the source, but not seen to happen:
  line 4: the format asks for `int *`, but is given `long long int *`
    4 | long long n = 0; scanf("%d", &n);
Score: 0/100
"#;
    // The second run takes the warnings from the cache.
    for locale in ["C.UTF-8", "C"] {
        let report = command(&desk, "grade t a.c").env("LC_ALL", locale).run();
        assert!(report.stdout.ends_with(english), "{report:?}");
    }
    let report = command(&desk, "stress t a.c --replay t/1.in --lang ro").run();
    let romanian = "\nCe s-a întâmplat pe această intrare:\n  \
        linia 5: indicele 20 trece de sfârșitul lui v, care are 20 de elemente\n";
    assert!(report.stdout.contains(romanian), "{report:?}");
}

#[test]
fn the_compiler_suspects_unset_variables_and_formats() {
    let sum = r#"int main() { int n, sum; scanf("%d", &n);
        while (n--) sum ^= n;
        printf("%d", sum); }"#;
    assert_eq!(
        cause_in_c(sum),
        "suspected: line 2: sum may be used before it is given a value"
    );
    assert_eq!(
        cause_in_c("int f(int n) { if (n) return 1; }\nint main() { printf(\"%I64d\", 1LL); }"),
        "suspected: line 3: %I64d works only on Windows; write %lld\n\
        suspected: line 2: the function may end here without a `return`"
    );
}

#[test]
fn harmless_warnings_are_no_cause() {
    let program = r#"#include <stdint.h>
        int main() {
            int unused, n; unsigned u = 3; int64_t wide = 1; char word[9];
            scanf("%d", &n); sscanf("a", "%s", &word);
            printf("%lld %d %d %d", wide, n < u, u, sizeof word, n);
        }"#;
    assert_eq!(cause_in_c(program), Value::Null);
}

#[test]
fn the_habits_of_windows_are_named() {
    let desk = desk();
    desk.write("a.c", "// A title\n#include <conio.h>\nint main() {}");
    let header = "line 2: conio.h exists only on Windows";
    let report = command(&desk, "grade t a.c").run().stdout;
    assert!(
        report.contains(&format!("The cause:\n  {header}")),
        "{report}"
    );
    (command(&desk, "stress t a.c --replay t/1.in").run()).assert_refused(header);

    desk.write(
        "a.c",
        "#include <stdio.h>\nint main() { int n; fscanf(fopen(\"Sum.in\", \"r\"), \"%d\", &n);\n\
        fputs(\"right\", fopen(\"sum.out\", \"w\")); }",
    );
    assert_eq!(
        failure(
            &mut command(&desk, "grade t a.c --files sum.in sum.out"),
            ""
        )["cause"],
        "line 2: it opens Sum.in, but the file is sum.in, and on Linux capitals matter"
    );
}

#[test]
fn i64d_is_the_cause_of_a_wrong_layout_only_where_it_prints() {
    let desk = desk();
    desk.write("t/1.ok", "10\n");
    desk.write(
        "a.c",
        "#include <stdio.h>\nlong long n; int main() { scanf(\"%I64d\", &n);\nprintf(\"%I64d\\n\", n); }",
    );
    let report = failure(&mut command(&desk, "grade t a.c --compare exact"), "");
    assert_eq!(
        report["cause"],
        "line 3: %I64d works only on Windows; write %lld\n\
        suspected: line 2: %I64d works only on Windows; write %lld"
    );
}

#[test]
fn sanitize_finds_an_index_that_happens_to_work() {
    let desk = desk();
    desk.write(
        "t.task",
        "n\nwhere\n1 <= n <= 50\nreference: right\nmemory: 4M\n",
    );
    // The checks need several times that much memory.
    let program = |size: u32| {
        format!(
            "#include <stdio.h>\nstruct {{ int v[{size}], spare; }} s;\n\
            int main() {{ int n; scanf(\"%d\", &n); s.v[n] = 1; puts(\"right\"); }}"
        )
    };
    desk.write("a.c", program(50));
    let search = "stress t.task a.c --search-time 1h --shrink-time 1h";
    assert!(
        command(&desk, search)
            .run()
            .answer()
            .starts_with("no failure")
    );
    let report = failure(command(&desk, search).arg("--sanitize"), "");
    let cause = "line 3: index 50 is past the end of s.v, which has 50 elements";
    let replay = report["replay"].as_str().unwrap();
    let again = desk
        .enter(Command::new("sh"))
        .args(["-c", &format!("{replay} --json")])
        .run();
    for report in [&report, &objects(&again.stdout)[0]] {
        let found = ["verdict", "input", "cause"].map(|key| &report[key]);
        assert_eq!(found, ["runtime_error", "50\n", cause]);
    }

    desk.write("a.c", program(51));
    let mended = command(&desk, search).arg("--sanitize").run();
    assert!(mended.answer().starts_with("no failure"));
}

#[test]
fn without_checks_the_verdict_stands_and_sanitize_is_refused() {
    let desk = desk();
    desk.script(
        "cc",
        "case $* in *sanitize*) exit 1;; esac\nexec gcc \"$@\"",
    );
    desk.write(
        "a.c",
        "int main() { volatile int zero = 0; return 7 / zero; }",
    );
    let report = failure(command(&desk, "grade t a.c").env("CASTOUT_CC", "./cc"), "");
    assert_eq!(report["cause"], Value::Null);
    assert_eq!(report["score"], 0);
    let sanitize = |name| {
        command(
            &desk,
            &format!("stress t {name} --replay t/1.in --sanitize"),
        )
    };
    (sanitize("a.c").env("CASTOUT_CC", "./cc").run())
        .assert_refused("cannot build a.c with the checks");
    sanitize("right")
        .run()
        .assert_refused("--sanitize takes a source in C or C++");
}

#[test]
fn ctrl_c_while_looking_for_the_cause_keeps_the_report() {
    let desk = desk();
    let mark = desk.path("waits");
    let wait = format!("touch '{}'; sleep 600", mark.display());
    desk.script(
        "cc",
        &format!("case $* in *sanitize*) {wait};; esac\nexec gcc \"$@\""),
    );
    desk.write("a.c", "int main() { return 3; }");
    let mut grade = command(&desk, "grade t a.c --json");
    let grade = grade.env("CASTOUT_CC", "./cc").stdout(Stdio::piped());
    let child = grade.stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| mark.exists());
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(Signal::INT.as_raw()));
    let report = objects(str::from_utf8(&output.stdout).unwrap()).remove(0);
    assert_eq!(report["detail"], "1: exit status 3");
}

#[test]
fn a_loop_without_end_has_a_cause_only_if_a_check_catches_one() {
    let desk = desk();
    let cause = |step: &str| {
        desk.write(
            "a.c",
            format!("int main() {{ for (volatile int i = 1;;) i *= {step}; }}"),
        );
        let mut grade = desk.enter(castout("grade t a.c --time-limit 1s"));
        let mut report = failure(&mut grade, "");
        assert_eq!(report["verdict"], "time_limit");
        report["cause"].take()
    };
    assert_eq!(cause("1"), Value::Null);
    assert_eq!(
        cause("100000"),
        "line 1: 100000 * 100000 overflows: the result does not fit in an int"
    );
}

#[test]
fn pascals_errors_are_put_in_words() {
    if lacks("fpc") {
        return;
    }
    let desk = desk();
    desk.write(
        "a.pas",
        "var n: integer; begin read(n); write(1 div (n - 10)) end.",
    );
    let report = failure(&mut command(&desk, "grade t a.pas"), "");
    assert_eq!(report["cause"], "a division by zero");
}
