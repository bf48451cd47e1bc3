//! Why a program failed, with a compiler that has no sanitizer's library.

use crate::desk::{AMPLE_TIME, Desk, SUM};

#[test]
fn a_bad_index_is_named_and_the_habits_of_windows_are_no_cause() {
    let desk = Desk::new();
    desk.program(
        "a.c",
        r#"static int v[3]; int n; scanf("%*d %d", &n); printf("%d 0", v[n]);"#,
    );
    assert_eq!(
        desk.grade(&format!("a.c {AMPLE_TIME}"))[0]["cause"],
        "line 9: index 3 is past the end of v, which has 3 elements"
    );
}

#[test]
fn a_fault_in_the_library_and_a_crash_have_their_lines() {
    let desk = Desk::new();
    let cause = |statement: &str| {
        let start = "#include <vector>\nstd::vector<int> v(3);\nint *volatile p, n = 3;";
        desk.write("a.cpp", format!("{start}\nint main() {{\n{statement}\n}}"));
        desk.grade(&format!("a.cpp {AMPLE_TIME}"))[0]["cause"].clone()
    };
    assert_eq!(
        cause("v[n] = 1;"),
        "line 5: index 3 is past the end of v, which has 3 elements"
    );
    assert_eq!(
        cause("n = *p;"),
        "line 5: the program crashed here, on a bad memory access"
    );
}

#[test]
fn a_program_that_passes_hears_what_linux_would_refuse() {
    let desk = Desk::new();
    let files = r#"freopen("Sum.in", "r", stdin);"#;
    let source = format!("#include <conio.h>\n#include <stdio.h>\nint main() {{ {files} {SUM} }}");
    desk.write("a.c", source);
    let mut grade = desk.castout(&format!("grade sum a.c --files sum.in - {AMPLE_TIME}"));
    let output = grade.output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{report}");
    for part in [
        "This works here, but not on a judge that runs Linux:",
        "line 1: conio.h exists only on Windows",
        "line 3: it opens Sum.in, but the file is sum.in",
    ] {
        assert!(report.contains(part), "{report}");
    }
}
