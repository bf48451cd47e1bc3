//! Compiling and running the validators in C++.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use castout_shape::internal::{TaskFile, cpp_validator};
use tempfile::TempDir;

pub struct Compiled(TempDir);

impl Compiled {
    /// A warning is an error.
    pub fn new(source: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("validate.cpp"), source).unwrap();
        let flags = "-std=c++17 -Wall -Wextra -pedantic -Werror -ftrapv -o validate validate.cpp";
        let mut compiler = Command::new("g++");
        let output = compiler
            .args(flags.split(' '))
            .current_dir(&folder)
            .output()
            .expect("the tests need g++");
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        Self(folder)
    }

    pub fn command(&self) -> Command {
        Command::new(self.0.path().join("validate"))
    }
}

pub fn run(command: &mut Command, input: &[u8]) -> Output {
    let mut child = command
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The validator may reject the input before it has read all of it.
    let _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap()
}

/// The validators of many tasks in one program, since compiling what they share takes the time.
pub struct Validators(Compiled);

impl Validators {
    pub fn new<'a>(tasks: impl IntoIterator<Item = &'a TaskFile>) -> Self {
        let (mut source, mut table) = (String::new(), String::new());
        for (number, task) in tasks.into_iter().enumerate() {
            let whole = cpp_validator(task.shape.as_ref().unwrap(), &task.subtasks);
            let (shared, own) = whole.split_once("// The task.\n").unwrap();
            source += if number == 0 { shared } else { "" };
            source += &format!("namespace task{number} {{{own}}}\n");
            table += &format!(
                "{{task{number}::read_input, task{number}::check_task, task{number}::check_subtask}},\n"
            );
        }
        source += &format!(
            "struct Task {{ void (*read)(), (*check)(), (*narrow)(int); }} tasks[] = {{{table}}};
            const Task task = tasks[std::atoi(std::getenv(\"TASK\"))];
            const int SUBTASKS = 100;
            void read_input() {{ task.read(); }}
            void check_task() {{ task.check(); }}
            void check_subtask(int subtask) {{ task.narrow(subtask); }}\n"
        );
        Self(Compiled::new(&source))
    }

    /// `subtask` is from 1, and 0 is the whole task.
    pub fn accepts(&self, task: usize, subtask: usize, input: &[u8]) -> bool {
        let mut command = self.0.command();
        if subtask > 0 {
            command.args(["--subtask", &subtask.to_string()]);
        }
        let status = run(command.env("TASK", task.to_string()), input).status;
        assert!(matches!(status.code(), Some(42 | 43)), "{status}");
        status.code() == Some(42)
    }
}
