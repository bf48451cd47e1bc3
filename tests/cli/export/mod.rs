//! `castout export`. Python unpacks each archive, so no test shares the writer's code.

mod checkers;
mod file;
mod icpc;
mod kilonova;
mod materials;
mod scores;

use std::collections::BTreeMap;
use std::process::Command;

use castout_tasks::Task;

use crate::desk::{AMPLE_TIME, Desk};
use crate::run::{Outcome, Run, castout, objects};

const FORMATS: [&str; 2] = ["kilonova", "icpc"];

/// An archive, unpacked on a desk.
struct Unpacked {
    desk: Desk,
    /// The text of each file, by its path in the archive.
    files: BTreeMap<String, String>,
}

impl Unpacked {
    fn new(task: &Task, format: &str) -> Self {
        let desk = Desk::new();
        let command = format!("export {} --format {format} -o out.zip", task.short_name);
        assert_eq!(run(&desk, &command).answer(), "");
        let files = unpack(&desk, ".");
        Self { desk, files }
    }

    /// The files under `folder`, by the rest of their paths.
    fn under<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let files = self.files.iter();
        files.filter_map(move |(path, text)| Some((path.strip_prefix(folder)?, text.as_str())))
    }
}

/// The blank-separated `words` as a command on the desk.
fn tool(desk: &Desk, words: &str) -> Command {
    let mut words = words.split_whitespace();
    let mut command = desk.enter(Command::new(words.next().unwrap()));
    command.args(words);
    command
}

fn run(desk: &Desk, arguments: &str) -> Outcome {
    desk.enter(castout(arguments)).run()
}

/// Writes `out.zip`, and gives the notes.
#[track_caller]
fn export(desk: &Desk, arguments: &str) -> String {
    let outcome = run(desk, &format!("export {arguments} -o out.zip"));
    assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
    outcome.stderr
}

/// Unpacks `out.zip` into `folder`, and gives the text of each file by its path in the archive.
fn unpack(desk: &Desk, folder: &str) -> BTreeMap<String, String> {
    const UNPACK: &str = "import sys, zipfile\n\
                          with zipfile.ZipFile('out.zip') as z: z.extractall(sys.argv[1]); print(*z.namelist())";
    let paths = tool(desk, "python3 -c")
        .args([UNPACK, folder])
        .run()
        .answer();
    let mut files = BTreeMap::new();
    for path in paths.split_whitespace() {
        let earlier = files.insert(path.to_owned(), desk.read(&format!("{folder}/{path}")));
        assert!(earlier.is_none(), "{path} is there twice");
    }
    files
}

/// What `grade` gives each program.
#[track_caller]
fn scores(desk: &Desk, arguments: &str) -> Vec<f64> {
    let outcome = run(desk, &format!("grade {arguments} --json {AMPLE_TIME}"));
    assert_ne!(outcome.status, Some(2), "{}", outcome.stderr);
    let grades = objects(&outcome.stdout).into_iter();
    grades.map(|it| it["score"].as_f64().unwrap()).collect()
}

/// A desk with the tests 1, 2 and 3 in `task/`, whose inputs and answers are their numbers.
fn desk_with_tests() -> Desk {
    let desk = Desk::new();
    for (number, extension) in (1..=3).flat_map(|number| [(number, "in"), (number, "out")]) {
        desk.write(&format!("task/{number}.{extension}"), format!("{number}\n"));
    }
    desk
}
