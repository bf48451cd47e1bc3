//! Zips that were made on another system.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::desk::{AMPLE_TIME, Desk, SUM, objects};

#[test]
fn names_that_windows_cannot_store_are_unpacked() {
    let desk = Desk::new();
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let names = ["aux", "CON.1", "de ce?", "ora 10:30"];
    for name in names {
        for (extension, text) in [("in", "2 3\n"), ("out", "5\n")] {
            let path = format!("teste. /{name}.{extension}");
            zip.start_file(path, SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
    }
    desk.write("sum.zip", zip.finish().unwrap().into_inner());
    desk.program("a.c", SUM);
    let mut grade = desk.castout(&format!("grade sum.zip a.c --json {AMPLE_TIME}"));
    let grade = &objects(&mut grade)[0];
    assert_eq!(grade["verdict"], "accepted", "{grade}");
    assert_eq!(grade["tests"].as_array().unwrap().len(), names.len());
}
