//! What a program gets for each way of ending.

use crate::desk::{AMPLE_BUDGETS, AMPLE_TIME, Desk, MARK, SUM, objects, verdict};

#[test]
fn crlf_passes_an_exact_comparison_and_a_star_names_every_source() {
    let desk = Desk::new();
    desk.program("coș 1.c", SUM);
    desk.program("coș 2.c", r#"puts("6");"#);
    assert_eq!(
        desk.verdicts(&format!("*.c --compare exact {AMPLE_TIME}")),
        [
            "accepted",
            "wrong_answer: line 1, number 1: expected 5, got 6"
        ]
    );
}

#[test]
fn a_star_works_in_quotes_and_brackets_are_part_of_a_name() {
    let desk = Desk::new();
    desk.program("clasa [9]/a.C", SUM);
    desk.program("a[1].c", SUM);
    desk.program("a1.c", "return 1;");
    let mut grade = desk.castout(&format!("grade sum --json {AMPLE_TIME} a[1].c"));
    let grades = objects(grade.arg(r"clasa [9]\*.c"));
    let verdicts: Vec<_> = grades.iter().map(verdict).collect();
    assert_eq!(verdicts, ["accepted", "accepted"]);
}

#[test]
fn crashes_are_named() {
    let desk = Desk::new();
    #[rustfmt::skip]
    let crashes = [
        ("*(volatile int *)8 = 1;", "0xC0000005 (a bad memory access)"),
        ("volatile int a = 7, b = 0; return a / b;", "0xC0000094 (a division by zero)"),
        ("__builtin_trap();", "0xC000001D (undefined behaviour or an unknown instruction)"),
        ("return 7;", "exit status 7"),
        ("return -1;", "exit status -1"),
    ];
    for (number, (body, _)) in crashes.iter().enumerate() {
        desk.program(&format!("class/{number}.c"), body);
    }
    assert_eq!(
        desk.verdicts(&format!("class {AMPLE_TIME}")),
        crashes.map(|(_, words)| format!("runtime_error: {words}"))
    );
    // Its status depends on the C library.
    desk.program("assert.c", "assert(argc == 9);");
    let verdict = &desk.verdicts(&format!("assert.c {AMPLE_TIME}"))[0];
    assert!(verdict.contains("a failed assertion"), "{verdict}");
}

#[test]
fn a_source_gets_a_deep_stack_and_an_executable_keeps_its_own() {
    let desk = Desk::new();
    let deep = format!("volatile char local[64 << 20]; local[0] = 0; {SUM} return local[0];");
    desk.program("deep.c", &deep);
    desk.executable("ready", &deep);
    assert_eq!(
        desk.verdicts(&format!("deep.c ready.exe {AMPLE_TIME}")),
        ["accepted", "runtime_error: 0xC00000FD (a stack overflow)"]
    );
}

#[test]
fn a_missing_dll_is_named_and_opens_no_dialog() {
    let desk = Desk::new();
    desk.executable("whole", SUM);
    let mut bytes = std::fs::read(desk.path("whole.exe")).unwrap();
    let import = bytes.windows(12).position(|name| name == b"KERNEL32.dll");
    bytes[import.unwrap()] = b'Q';
    desk.write("lacking.exe", bytes);
    let verdicts = desk.verdicts(&format!("whole.exe lacking.exe sum/1.in {AMPLE_TIME}"));
    assert_eq!(verdicts[0], "accepted");
    assert!(
        verdicts[1].contains("0xC0000135 (a DLL is missing"),
        "{verdicts:?}"
    );
    assert!(verdicts[2] == "not_graded", "{verdicts:?}");
}

#[test]
fn only_memory_that_is_touched_counts() {
    let desk = Desk::new();
    let array = "static volatile char all[512 << 20];";
    desk.program("idle.c", &format!("{array} all[argc] = 1; {SUM}"));
    let touch = "for (int i = 0; i < 128 << 20; i += 4096) all[i] = 1; Sleep(INFINITE);";
    desk.program("greedy.c", &format!("{array} {touch}"));
    assert_eq!(
        desk.verdicts(&format!("idle.c greedy.c --memory-limit 64M {AMPLE_TIME}")),
        ["accepted", "memory_limit: more than 64 MiB of memory"]
    );
}

#[test]
fn a_flood_is_stopped_wherever_it_goes() {
    let desk = Desk::new();
    let flood = format!(
        "static char block[2 << 20]; fwrite(block, 1, sizeof block, out); Sleep(50000); {MARK};"
    );
    desk.program("a.c", &format!("FILE *out = stdout; {flood}"));
    desk.program("b.c", &format!(r#"FILE *out = fopen("log", "w"); {flood}"#));
    assert_eq!(
        desk.verdicts(&format!("a.c b.c --output-limit 1M {AMPLE_TIME}")),
        ["standard output", "log"]
            .map(|place| format!("output_limit: more than 1 MiB written to {place}"))
    );
    assert!(!desk.path("mark").exists());
}

#[test]
fn a_sleeper_is_stopped_by_the_clock() {
    let desk = Desk::new();
    desk.program("a.c", "Sleep(INFINITE);");
    assert_eq!(
        desk.verdicts("a.c --time-limit 2s"),
        ["time_limit: still asleep or waiting after 4s"]
    );
}

#[test]
fn files_work_and_the_wrong_channel_is_noticed() {
    let desk = Desk::new();
    let files = r#"freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout);"#;
    desk.program("a.c", &format!("{files} {SUM}"));
    desk.program("b.c", SUM);
    let verdicts = desk.verdicts(&format!("a.c b.c --files sum.in sum.out {AMPLE_TIME}"));
    assert_eq!(verdicts[0], "accepted");
    assert!(
        verdicts[1].starts_with("wrong_channel: it writes to standard output"),
        "{verdicts:?}"
    );
}

#[test]
fn stress_shrinks_and_writes_its_replay_for_powershell() {
    let desk = Desk::new();
    desk.write("sum.task", "a b\nwhere\n0 <= a, b <= 100\n");
    desk.program("brute.c", SUM);
    desk.program("it's.c", &SUM.replace("a + b", "a < 7 ? a + b : 0"));
    let stress =
        format!("stress sum.task it's.c --reference brute.c --json {AMPLE_TIME} {AMPLE_BUDGETS}");
    let report = &objects(&mut desk.castout(&stress))[0];
    assert_eq!([&report["input"], &report["output"]], ["7 0\n", "0\n"]);
    let replay = report["replay"].as_str().unwrap();
    assert!(replay.starts_with("'7 0' | "), "{replay}");
    assert!(
        replay.contains(" stress sum.task 'it''s.c' --replay - "),
        "{replay}"
    );
}
