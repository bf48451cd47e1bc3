//! A place to judge programs in, under a name that old compilers cannot spell.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub const EXECUTABLE: &str = env!("CARGO_BIN_EXE_castout");

/// Creates the file `mark` on the desk.
pub const MARK: &str = r#"_wfopen(_wgetenv(L"MARK"), L"w")"#;

/// These limits only guard against a hang, however busy the machine is.
pub const AMPLE_TIME: &str = "--time-limit 60s";
pub const AMPLE_BUDGETS: &str = "--search-time 1h --shrink-time 1h";

/// Gives a process a console of its own, so that its Ctrl-C does not reach the tests.
pub const CREATE_NO_WINDOW: u32 = 0x0800_0000;

/// Adds two numbers.
pub const SUM: &str = r#"int a, b; scanf("%d %d", &a, &b); printf("%d\n", a + b);"#;

/// It has the task `sum`, a folder of one test, and a cache and temporary folders of its own.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write("sum/1.in", "2 3\n");
        desk.write("sum/1.out", "5\n");
        for folder in desk.temporary_folders() {
            fs::create_dir(folder).unwrap();
        }
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("Ștefan și Ana").join(name)
    }

    fn temporary_folders(&self) -> [PathBuf; 2] {
        [self.path("Temp"), self.0.path().join("ProgramData")]
    }

    /// What is in the temporary folders.
    pub fn litter(&self) -> Vec<PathBuf> {
        let entries = self.temporary_folders().map(|it| it.read_dir().unwrap());
        let entries = entries.into_iter().flatten();
        entries.map(|entry| entry.unwrap().path()).collect()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// A source in GNU C whose `main` has this body.
    pub fn program(&self, name: &str, body: &str) {
        let headers = ["assert", "io", "stdio", "stdlib", "string", "windows"];
        let headers = headers
            .map(|name| format!("#include <{name}.h>\n"))
            .concat();
        let lean = "#define WIN32_LEAN_AND_MEAN";
        let main = format!("int main(int argc, char **argv) {{\n{body}\n}}");
        self.write(name, format!("{lean}\n{headers}{main}\n"));
    }

    /// Compiles such a source to `NAME.exe`, as a student's editor would.
    pub fn executable(&self, name: &str, body: &str) {
        self.program("built.c", body);
        let [source, built] = ["built.c", "built.exe"].map(|name| self.0.path().join(name));
        fs::rename(self.path("built.c"), source).unwrap();
        let mut gcc = Command::new("gcc");
        gcc.args(["built.c", "-o", "built.exe"])
            .env("TMP", self.0.path())
            .current_dir(&self.0);
        assert!(gcc.status().unwrap().success());
        self.write(&format!("{name}.exe"), fs::read(built).unwrap());
    }

    /// `command`, set to run here.
    pub fn enter(&self, mut command: Command) -> Command {
        let [own, shared] = self.temporary_folders();
        command
            .current_dir(self.path(""))
            .envs([("TMP", &own), ("TEMP", &own), ("ProgramData", &shared)])
            .env("MARK", self.path("mark"))
            .env("CASTOUT_CACHE", self.path("cache"));
        command
    }

    /// The command with these blank-separated arguments.
    pub fn castout(&self, arguments: &str) -> Command {
        let mut command = self.enter(Command::new(EXECUTABLE));
        command.args(arguments.split_whitespace());
        command
    }

    /// The grade of each program that `arguments` name, on `sum`.
    pub fn grade(&self, arguments: &str) -> Vec<Value> {
        let grades = objects(&mut self.castout(&format!("grade sum {arguments} --json")));
        assert_eq!(self.litter(), [] as [PathBuf; 0]);
        grades
    }

    /// The verdict of each, with its reason.
    pub fn verdicts(&self, arguments: &str) -> Vec<String> {
        self.grade(arguments).iter().map(verdict).collect()
    }
}

pub fn verdict(grade: &Value) -> String {
    let parts = [
        &grade["verdict"],
        &grade["tests"][0]["detail"],
        &grade["compiler_messages"],
    ];
    let parts = parts.map(Value::as_str);
    parts.into_iter().flatten().collect::<Vec<_>>().join(": ")
}

/// The JSON that a command prints, which must be some.
pub fn objects(command: &mut Command) -> Vec<Value> {
    let Output { stdout, stderr, .. } = command.output().unwrap();
    assert!(!stdout.is_empty(), "{}", String::from_utf8_lossy(&stderr));
    let objects = serde_json::Deserializer::from_slice(&stdout).into_iter();
    objects.map(Result::unwrap).collect()
}
