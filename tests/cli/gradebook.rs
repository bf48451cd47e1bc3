//! `castout gradebook`, on classes whose scores are known by construction.
//!
//! A task has four tests, with the inputs 1 to 4, and its answer is the input times the task's own
//! factor. So a source that went to the wrong task would score 0.

use std::io::{Cursor, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::desk::{Desk, wait_until};
use crate::run::{Run, castout, objects};
use crate::workbook::{columns, sheets};

const TASKS: [&str; 3] = ["sum", "sum2", "cosuri"];

/// A source for the task at `task` that earns `score`.
fn source(task: usize, score: usize) -> Vec<u8> {
    let (factor, last) = (task + 1, score / 25);
    let body = format!(r#"int n; scanf("%d", &n); printf("%d", n <= {last} ? n * {factor} : 0);"#);
    format!("#include <stdio.h>\nint main() {{ {body} }}\n").into()
}

fn zip(entries: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn patched(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    for at in 0..bytes.len() {
        if bytes[at..].starts_with(old) {
            bytes[at..][..new.len()].copy_from_slice(new);
        }
    }
    bytes
}

fn desk(files: &[(&str, Vec<u8>)]) -> Desk {
    let desk = Desk::new();
    for (factor, task) in (1..).zip(TASKS) {
        for input in 1..=4 {
            desk.write(&format!("{task}/{input}.in"), input.to_string());
            desk.write(&format!("{task}/{input}.ok"), (input * factor).to_string());
        }
    }
    for (name, bytes) in files {
        desk.write(&format!("class/{name}"), bytes);
    }
    desk
}

fn gradebook(desk: &Desk, class: &str, flags: &str) -> Command {
    let tasks = TASKS.join(" ");
    desk.enter(castout(&format!(
        "gradebook {class} {tasks} --time-limit 10min {flags}"
    )))
}

/// For each student, the name and the file of each task. With no compiler, nothing is run.
fn sorted(names: &str) -> String {
    let files: Vec<_> = names.split('|').map(|name| (name, name.into())).collect();
    let desk = desk(&files);
    let outcome = gradebook(&desk, "class", "--json")
        .env("CASTOUT_CC", "none")
        .run();
    let row = |row: Value| {
        let files = row["files"].as_array().unwrap().iter().zip(TASKS);
        let tasks = files.filter_map(|(file, task)| file.is_string().then_some(task));
        let tasks: Vec<_> = tasks.collect();
        format!("{}: {}", row["student"].as_str().unwrap(), tasks.join(" "))
    };
    let rows: Vec<_> = objects(&outcome.stdout).into_iter().map(row).collect();
    rows.join("|")
}

fn messy_class() -> Vec<(&'static str, Vec<u8>)> {
    let junk = || b"MZ junk".to_vec();
    let old_names = zip(&[("co#uri.c", source(2, 50))]);
    vec![
        ("=Ana/Sum/main.c", source(0, 100)),
        ("=Ana/Sum/Sum.cbp", junk()),
        ("=Ana/Sum/bin/Debug/Sum.exe", junk()),
        ("=Ana/Sum/obj/Debug/main.o", junk()),
        ("=Ana/Sum2.c.txt", source(1, 75)),
        ("=Ana/COS\u{326}URI.c", source(2, 100)),
        ("Bob/sum.c", source(0, 25)),
        ("Bob/sum (2).c", source(0, 100)),
        ("Bob/sum_v3.c", b"int main(".into()),
        ("Bob/more.zip", zip(&[("sum2/main.c", source(1, 75))])),
        (
            "bob.zip",
            zip(&[("Bob/sum.c", source(0, 25)), ("__MACOSX/._sum.c", junk())]),
        ),
        ("Cezar.zip", patched(old_names, b"co#uri", b"co\xaduri")),
        ("Dan.rar", b"Rar!".into()),
        ("Ema/sum.zip", b"PK\x03\x04 cut".into()),
        ("Ema/sum2.c.txt", b"#error unfinished".into()),
        ("Ion Sum/main.c", source(0, 100)),
        ("Ion Sum/sum/cosuri.c", source(2, 100)),
        ("Ion Sum/tema.docx", junk()),
        (
            "Ștefan Pop_417_assignsubmission_file_/cosuri.c",
            source(2, 50),
        ),
        ("stefan_pop_sum.c", source(0, 25)),
    ]
}

#[test]
fn a_messy_class_gets_its_known_scores_in_every_format() {
    let desk = desk(&messy_class());
    let outcome = gradebook(&desk, "class", "--xlsx a.xlsx --csv a.csv").run();
    assert_eq!(outcome.status, Some(0), "{outcome:?}");
    let (compiler, report): (Vec<_>, Vec<_>) =
        (outcome.stdout.lines()).partition(|line| line.starts_with("  Ema/sum2.c.txt:1:"));
    assert_eq!(compiler.len(), 1);
    expect_test::expect![[r#"
        student            sum        sum2      cosuri  total
        =Ana               100          75         100    275
        Bob                100          75     missing    175
        Cezar          missing     missing          50     50
        Dan         unreadable  unreadable  unreadable      -
        Ema         unreadable           0     missing      0
        Ion Sum       missing?    missing?    missing?      -
        Ștefan Pop          25     missing          50     75

        The best of several versions
          Bob/sum (2).c (100), over sum.c (25), sum_v3.c (compile error)

        Compile errors

        Left out
          Dan.rar: castout reads no archives but zips; replace it with a folder of its files
          Ema/sum.zip: cannot be read: it is damaged, or is no zip
          Ion Sum/main.c: neither its name nor its folder names a task
          Ion Sum/sum/cosuri.c: it names more than one task: sum, cosuri
          not sources: Ion Sum/tema.docx
          copies of sources that are graded: 1 file
          projects, executables and trial runs: 3 files"#]]
    .assert_eq(&report.join("\n"));

    let table = json!([
        ["student", "sum", "sum2", "cosuri", "total"],
        ["=Ana", 100, 75, 100, 275],
        ["Bob", 100, 75, "missing", 175],
        ["Cezar", "missing", "missing", 50, 50],
        ["Dan", "unreadable", "unreadable", "unreadable", null],
        ["Ema", "unreadable", 0, "missing", 0],
        ["Ion Sum", "missing?", "missing?", "missing?", null],
        ["Ștefan Pop", 25, "missing", 50, 75],
    ]);
    let sheets = sheets(&desk.path("a.xlsx"));
    assert_eq!(columns(&sheets[0].1, &[0, 1, 2, 3, 4]), table);
    assert_eq!(
        columns(&sheets[1].1[4..7], &[2, 3, 4, 5]),
        json!([
            ["Bob/sum (2).c", "yes", 100, "accepted"],
            ["Bob/sum.c", "no", 25, "wrong answer"],
            ["Bob/sum_v3.c", "no", 0, "compile error"],
        ])
    );
    assert_eq!(sheets[2].1[1][0], "Dan.rar");
    let csv = desk.read("a.csv");
    let start = "student,sum,sum2,cosuri,total\n'=Ana,100,75,100,275\nBob,100,75,missing,175\n";
    assert!(csv.starts_with(start), "{csv}");

    // The same class, in a zip with a folder around it.
    let names: Vec<_> = (messy_class().iter())
        .map(|(name, _)| format!("9A/{name}"))
        .collect();
    let files = names.iter().zip(messy_class());
    let files: Vec<_> = files.map(|(name, (_, bytes))| (&**name, bytes)).collect();
    desk.write("all.zip", zip(&files));
    let outcome = gradebook(
        &desk,
        "all.zip",
        "--json --lang ro --csv b.csv --xlsx b.xlsx",
    )
    .run();
    assert_eq!(desk.read("b.csv"), csv);
    assert!(
        outcome
            .stderr
            .contains("notă: lăsate deoparte: 9A/Dan.rar: castout citește")
    );
    let damaged = "sum.zip: nu se poate citi: arhiva este deteriorată sau nu este un zip\n";
    assert!(outcome.stderr.contains(damaged), "{outcome:?}");
    assert_eq!(
        crate::workbook::sheets(&desk.path("b.xlsx"))[0].1[2][3],
        "lipsă"
    );
    assert_eq!(
        objects(&outcome.stdout)[1],
        json!({
            "student": "Bob",
            "scores": [100, 75, null],
            "total": 175,
            "files": ["9A/Bob/sum (2).c", "9A/Bob/more.zip/sum2/main.c", null],
        })
    );
    assert_eq!(desk.path(".tmp").read_dir().unwrap().count(), 0);
}

#[test]
fn every_layout_finds_its_students() {
    for (files, expected) in [
        ("Ana/sum.c|Ana/Cosuri/main.c", "Ana: sum cosuri"),
        ("Ana/tema/sum.c|Ana/tema/sum2_v2.c", "Ana: sum sum2"),
        ("Ana/Sum/sum.c|Ana/Cosuri/cosuri.c", "Ana: sum cosuri"),
        ("Ana/a/sum.c|Ana/b/sum2.c|Bob/a.pdf", "Ana: sum sum2|Bob: "),
        ("class/Ana/sum.c", "Ana: sum"),
        (
            "Ana/sum.c|$RECYCLE.BIN/x/sum.c|System Volume Information/x",
            "Ana: sum",
        ),
        (
            "Sum clasa 9/Ana/main.c|Sum clasa 9/Bob/main.c|cosuri 9A/Ana.c",
            "Ana: sum cosuri|Bob: sum",
        ),
        (
            "cealalta/Ana.c|sum/Bob.c|Bob/sum2/suprema.c",
            "Ana: |Bob: sum",
        ),
        (
            "x/y/Ana/sum.c|x/y/Bob_sum2.c|list.xlsx",
            "Ana: sum|Bob: sum2",
        ),
        (
            "sum/Ana.c|sum/Bob/main.c|sum2/Ana_sum2.c",
            "Ana: sum sum2|Bob: sum",
        ),
        ("Ana_sum/main.c|Ana_cosuri/main.c", "Ana: sum cosuri"),
        ("Ana Sum/main.c|Ana Cosuri/main.c", "Ana: sum cosuri"),
        ("Ana/sum.c|Ana Sum/sum.c", "Ana: sum|Ana Sum: sum"),
        (
            "Ana Sum/Ana Sum/main.c|Ana Sum/Ana_Sum_cosuri.c",
            "Ana Sum: cosuri",
        ),
        (
            "Sum/sum.c|Sum/cosuri.c|Cosuri/cosuri.c",
            "Cosuri: cosuri|Sum: sum cosuri",
        ),
        (
            "Ana/main.c|Ana/Cosuri.cbp|Bob/sum_cosuri/sum.c",
            "Ana: cosuri|Bob: sum",
        ),
        ("Ana/sum_2.c|Ana/suma.c|Ana/sum/sum2.c|sum.c", "Ana: "),
        ("e10/sum.c|e9/sum.c|e9_sum2.c", "e9: sum sum2|e10: sum"),
        ("Mara/sum.c|Măra/sum.c", "Mara: sum|Măra: sum"),
        (
            "Ana_1_assignsubmission_file_sum.c|Ana_2_assignsubmission_file_sum.c",
            "Ana_1: sum|Ana_2: sum",
        ),
        (
            "Info-Sum-7/Ana_1_assignsubmission_file/main.c|b/Ana_2_assignsubmission_file/sum2.c",
            "Ana: sum sum2",
        ),
    ] {
        assert_eq!(sorted(files), expected, "{files}");
    }
}

#[test]
fn an_only_task_takes_the_sources_that_can_be_no_others() {
    let opening = |input: &str| [format!("// \"{input}\"\n").into(), source(0, 100)].concat();
    let desk = desk(&[
        ("9A/Ana/main.c", opening("date.in")),
        ("9A/Bob/Bob/sursa_v2.c", opening("sum.in")),
        ("9A/Cezar/cealalta.c", source(1, 100)),
        ("9A/Dan/maxim.c", source(1, 100)),
        ("9A/Ema/main.c", opening("maxim.in")),
        ("9A/Fane/main.c", source(1, 100)),
        ("9A/Fane/Maxim.cbp", Vec::new()),
        ("9A/Gelu/problema 2/main.c", source(1, 100)),
        ("9A/Horia/main.c", source(0, 100)),
        ("9A/Horia/sum.c", source(0, 25)),
        ("9A/Ion/sum/cosulete.c", source(1, 100)),
        ("9A/Jan/sum2.c", opening("sum2.in")),
    ]);
    desk.write("moodle/Ana_1_assignsubmission_file_main.c", source(0, 25));
    desk.write(
        "moodle/Ana_2_assignsubmission_file_/Untitled1.c",
        source(0, 50),
    );
    desk.write("moodle/Bob_3_assignsubmission_file_maxim.c", source(1, 100));
    desk.write("zipped/9A/Ana/main.c", source(0, 25));
    desk.write("zipped/9A/Bob/main.c", source(0, 50));
    for folder in ["Bob_maxim", "dan_sum", "dan_maxim"] {
        desk.write(&format!("zipped/9A/{folder}/main.c"), source(0, 100));
    }
    let report = |class: &str| {
        let command = castout(&format!("gradebook {class} sum --time-limit 10min"));
        desk.enter(command).run().stdout
    };
    expect_test::expect![[r#"
        student       sum  total
        Ana           100    100
        Bob           100    100
        Cezar     missing      -
        Dan      missing?      -
        Ema      missing?      -
        Fane     missing?      -
        Gelu     missing?      -
        Horia          25     25
        Ion      missing?      -
        Jan      missing?      -

        Left out
          9A/Cezar/cealalta.c: it is for cealalta, which is not graded here
          9A/Dan/maxim.c: neither its name nor its folder names a task
          9A/Ema/main.c: it opens maxim.in, so it seems to be for another task
          9A/Fane/main.c: neither its name nor its folder names a task
          9A/Gelu/problema 2/main.c: neither its name nor its folder names a task
          9A/Horia/main.c: neither its name nor its folder names a task
          9A/Ion/sum/cosulete.c: it names more than one task: sum, cosulete
          9A/Jan/sum2.c: it opens sum2.in, so it seems to be for another task
          projects, executables and trial runs: 1 file

        student       sum  total
        Ana_1          25     25
        Ana_2          50     50
        Bob      missing?      -

        Left out
          Bob_3_assignsubmission_file_maxim.c: neither its name nor its folder names a task

        student         sum  total
        Ana              25     25
        Bob              50     50
        Bob_maxim  missing?      -
        dan             100    100
        dan_maxim  missing?      -

        Left out
          9A/Bob_maxim/main.c: neither its name nor its folder names a task
          9A/dan_maxim/main.c: neither its name nor its folder names a task
    "#]]
    .assert_eq(&["class", "moodle", "zipped"].map(report).join("\n"));
}

#[test]
fn a_file_that_may_stand_for_missing_work_is_named() {
    let desk = desk(&[
        ("Ana/sum.txt", source(0, 100)),
        ("Bob/Sum2/Sum2.cbp", Vec::new()),
        ("Bob/Sum2/bin/Debug/Sum2.exe", Vec::new()),
        ("Cezar/photo.jpg", Vec::new()),
        ("Dan/notes.txt", Vec::new()),
        ("Dan/sum.c", source(0, 100)),
        ("Dan/sum.pdf", Vec::new()),
        ("Ema_sum.docx", Vec::new()),
    ]);
    expect_test::expect![[r#"
        student       sum      sum2    cosuri  total
        Ana      missing?   missing   missing      -
        Bob       missing  missing?   missing      -
        Cezar    missing?  missing?  missing?      -
        Dan           100   missing   missing    100

        Left out
          Ana/sum.txt: not a source
          Bob/Sum2/Sum2.cbp: not a source
          Cezar/photo.jpg: not a source
          Ema_sum.docx: not a source
          not sources: Dan/notes.txt, Dan/sum.pdf
          projects, executables and trial runs: 1 file
    "#]]
    .assert_eq(&gradebook(&desk, "class", "").run().stdout);
}

#[test]
fn work_that_cannot_be_graded_is_neither_missing_nor_zero() {
    let desk = desk(&[
        ("Ana/sum.c", source(0, 50)),
        ("Ana/sum2.pas", "end.".into()),
    ]);
    let outcome = gradebook(&desk, "class", "--csv -")
        .env("CASTOUT_FPC", "none")
        .run();
    assert_eq!(outcome.status, Some(2));
    assert!(outcome.stdout.ends_with("\nAna,50,not graded,missing,50\n"));
    assert!(outcome.stderr.contains("CASTOUT_FPC"), "{outcome:?}");
}

#[test]
fn a_task_whose_files_are_not_stated_is_pointed_out_once() {
    let text = String::from_utf8(source(0, 100)).unwrap();
    let opening = r#"freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout); int n;"#;
    let text = text.replace("int n;", opening).into_bytes();
    let desk = desk(&[("Ana_sum.c", text.clone()), ("Bob_sum.c", text.clone())]);
    desk.write("lone/Ana_sum.c", text);
    let report = gradebook(&desk, "class", "").run().stdout;
    let hint = "Wrong channel\n  sum, 2 sources, such as Ana_sum.c: it writes to sum.out";
    assert!(report.contains(hint), "{report}");
    let report = gradebook(&desk, "lone", "").run().stdout;
    let hint = "Wrong channel\n  Ana_sum.c: it writes to sum.out";
    assert!(report.contains(hint), "{report}");
    desk.write("sum/sum.task", "files: sum.in sum.out");
    let report = gradebook(&desk, "class", "--json").run().stdout;
    assert_eq!(objects(&report)[1]["scores"], json!([100, null, null]));
}

#[test]
fn an_unfit_zip_is_listed_and_the_rest_goes_on() {
    let nested = (0..5).fold(Vec::new(), |inner, _| zip(&[("a.zip", inner)]));
    // Its directory claims 1 GiB for a source of 0x4142 bytes.
    let bomb = zip(&[("sum.c", vec![0; 0x4142])]);
    let desk = desk(&[
        ("Ana.zip", zip(&[("../../sum.c", Vec::new())])),
        ("Bob.zip", patched(bomb, b"BA\0\0", b"\0\0\0\x40")),
        ("Dan.zip", nested),
        ("Ema_sum.c", source(0, 100)),
    ]);
    let report = gradebook(&desk, "class", "").run().stdout;
    for line in [
        "Ana.zip: cannot be read: ../../sum.c leads out of the zip",
        "Bob.zip: cannot be read: a student's zip may have",
        "Dan.zip/a.zip/a.zip/a.zip/a.zip: cannot be read: it is inside 4 zips",
        "Ema             100     missing     missing    100",
    ] {
        assert!(report.contains(line), "{report}");
    }
}

#[test]
fn bad_arguments_are_named() {
    let desk = desk(&[
        ("Ana/sum.c.txt", "mine".into()),
        ("Ana/x/main.c", Vec::new()),
    ]);
    for (class, flags, problem) in [
        ("class", "sum", "two tasks are called sum"),
        (
            "class",
            "--files a.in a.out",
            "cannot hold for several tasks",
        ),
        (
            "class",
            "--csv class/Ana/sum.c.txt",
            "will not be overwritten",
        ),
        ("class", "--xlsx nowhere/a.xlsx", "cannot write"),
        ("class/Ana/x", "", "there is no student's work"),
        ("sum/1.in", "", "neither a folder nor a zip"),
    ] {
        gradebook(&desk, class, flags).run().assert_refused(problem);
    }
}

#[test]
fn an_interrupted_class_keeps_its_finished_rows() {
    let desk = desk(&[("Ana/sum.c", source(0, 50)), ("Bob/sum.c", source(0, 50))]);
    let started = desk.path("started");
    let body = format!(r#"fopen("{}", "w"); pause();"#, started.display());
    let sleeper = format!("#include <stdio.h>\n#include <unistd.h>\nint main() {{ {body} }}");
    desk.write("class/Bob/sum_v2.c", sleeper);
    let mut command = gradebook(&desk, "class", "--threads 1 --csv a.csv");
    let command = command.stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    wait_until(|| started.exists());
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    let rows = "\nAna,50,missing,missing,50\nBob,not graded,missing,missing,\n";
    assert!(desk.read("a.csv").ends_with(rows), "{}", desk.read("a.csv"));
    assert_eq!(desk.path(".tmp").read_dir().unwrap().count(), 0);
}
