//! The zip file itself.

use std::fs;

use super::tool;
use crate::desk::Desk;
use crate::run::{EXECUTABLE, Run, castout, refused};

#[test]
fn the_bytes_depend_on_the_seed_alone() {
    for format in ["kilonova", "icpc"] {
        let export = |flags: &str, zone: &str| {
            let desk = Desk::new();
            let command = format!("export cosulete --format {format} -o out.zip {flags}");
            desk.enter(castout(&command)).env("TZ", zone).run().answer();
            fs::read(desk.path("out.zip")).unwrap()
        };
        let first = export("", "UTC0");
        assert!(first == export("--seed 0 --threads 1 --backend portable", "EET-2"));
        assert!(first != export("--seed 1", "UTC0"));
    }
}

#[test]
fn times_permissions_and_order_are_fixed() {
    const LIST: &str = "import zipfile\n\
                        z = zipfile.ZipFile('out.zip')\n\
                        print(z.namelist() == sorted(z.namelist()), *{\n\
                        (i.date_time, oct(i.external_attr >> 16), i.create_system, i.extra)\n\
                        for i in z.infolist()})";
    let desk = Desk::new();
    let export = castout("export cosulete --format icpc -o out.zip");
    desk.enter(export).run().answer();
    assert_eq!(
        tool(&desk, "python3 -c").arg(LIST).run().answer(),
        "True ((1980, 1, 1, 0, 0, 0), '0o100644', 3, b'')\n"
    );
}

#[test]
fn a_failed_export_leaves_the_old_file() {
    let desk = Desk::new();
    desk.write("old/out.zip", "old");
    let check = |script: &str, expected: &str| {
        let mut shell = tool(&desk, "sh -c");
        shell
            .args([script, EXECUTABLE])
            .run()
            .assert_refused(expected);
        assert_eq!(desk.read("old/out.zip"), "old");
        assert_eq!(fs::read_dir(desk.path("old")).unwrap().count(), 1);
    };
    check(
        r#""$0" export suprema --format icpc -o old/out.zip --max-memory 1K"#,
        "memory",
    );
    // The write fails part of the way through.
    check(
        r#"trap '' XFSZ; ulimit -f 8; "$0" export cosulete --format icpc -o old/out.zip"#,
        "cannot write old/out.zip",
    );
}

#[test]
fn bad_arguments_are_named() {
    refused("export cosulete --format cms -o out.zip", "kilonova, icpc");
    refused("export cosulete --format icpc", "--out");
    refused(
        "export cosulete --format kilonova --pass-fail -o out.zip",
        "only for `--format icpc`",
    );
    refused(
        "export cosulete --format icpc -o no/such.zip",
        "cannot write no/such.zip",
    );
}

#[test]
fn it_replaces_none_of_the_files_that_the_task_names() {
    let desk = super::desk_with_tests();
    let zip = "python3 -m zipfile -c task/t.zip task/1.in task/1.out";
    tool(&desk, zip).run().answer();
    desk.write("task/t.task", "tests: t.zip\nreference: r.py");
    desk.write("task/r.py", "print(1)");
    for file in ["t.zip", "t.task", "r.py"] {
        super::run(&desk, &format!("export task --format icpc -o task/{file}"))
            .assert_refused("will not be overwritten");
    }
}
