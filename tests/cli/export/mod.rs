//! `castout export`. Python unpacks each archive, so no test shares the writer's code.

mod file;
mod icpc;
mod kilonova;

use std::collections::BTreeMap;
use std::process::Command;

use castout_tasks::Task;

use crate::desk::Desk;
use crate::run::{Run, castout};

/// An archive, unpacked on a desk.
struct Unpacked {
    desk: Desk,
    /// The text of each file, by its path in the archive.
    files: BTreeMap<String, String>,
}

impl Unpacked {
    fn new(task: &Task, format: &str) -> Self {
        const UNPACK: &str = "import zipfile\n\
                              with zipfile.ZipFile('out.zip') as z: z.extractall(); print(*z.namelist())";
        let desk = Desk::new();
        let export = format!("export {} --format {format} -o out.zip", task.short_name);
        assert_eq!(desk.enter(castout(&export)).run().answer(), "");
        let paths = tool(&desk, "python3 -c").arg(UNPACK).run().answer();
        let mut files = BTreeMap::new();
        for path in paths.split_whitespace() {
            let earlier = files.insert(path.to_owned(), desk.read(path));
            assert!(earlier.is_none(), "{path} is there twice");
        }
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
