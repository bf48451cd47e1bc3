//! Compiling and running the validators in C++.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

pub struct Compiled(TempDir);

impl Compiled {
    /// `None` without g++. A warning is an error.
    pub fn new(source: &str) -> Option<Self> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("validate.cpp"), source).unwrap();
        let flags = "-std=c++17 -Wall -Wextra -pedantic -Werror -ftrapv -o validate validate.cpp";
        let mut compiler = Command::new("g++");
        let Ok(output) = compiler
            .args(flags.split(' '))
            .current_dir(&folder)
            .output()
        else {
            eprintln!("NOT TESTED: the validator in C++, since there is no g++");
            return None;
        };
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        Some(Self(folder))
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
