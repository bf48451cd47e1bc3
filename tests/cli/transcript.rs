//! Shell commands with what they print, in the `console` blocks of a Markdown page.
//!
//! In a block, `$ ` starts a command, `> ` continues it, and the other lines are what it prints.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use crate::run::{EXECUTABLE, Outcome, Run};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Example {
    pub line: usize,
    pub command: String,
    pub output: String,
}

pub fn examples(page: &str) -> Vec<Example> {
    let (mut examples, mut in_block) = (Vec::new(), false);
    for (line, text) in (1..).zip(page.lines()) {
        if text.starts_with("```") {
            in_block = text == "```console";
        } else if !in_block {
        } else if let Some(command) = text.strip_prefix("$ ") {
            examples.push(Example {
                line,
                command: command.replace("cargo run --release -q --", "castout"),
                output: String::new(),
            });
        } else {
            let example = examples.last_mut().expect("a block starts with a command");
            match text
                .strip_prefix("> ")
                .filter(|_| example.output.is_empty())
            {
                Some(more) => example.command += &format!("\n{more}"),
                None => example.output += &format!("{text}\n"),
            }
        }
    }
    examples
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    entries
        .flat_map(|path| {
            if path.is_dir() {
                files_under(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

pub fn scratch() -> TempDir {
    let folder = TempDir::new().unwrap();
    let copied = ["inputs", "examples"].map(|name| files_under(&Path::new(ROOT).join(name)));
    for input in copied.into_iter().flatten() {
        let copy = folder.path().join(input.strip_prefix(ROOT).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(input, copy).unwrap();
    }
    folder
}

pub fn shell(command: &str, folder: &TempDir) -> Outcome {
    let built = Path::new(EXECUTABLE).parent().unwrap();
    Command::new("sh")
        .args(["-c", &format!("exec 2>&1\n{command}")])
        .current_dir(folder)
        .env(
            "PATH",
            format!("{}:{}", built.display(), env::var("PATH").unwrap()),
        )
        .env("CASTOUT_CACHE", folder.path().join(".cache"))
        .env_remove("CLICOLOR_FORCE")
        .run()
}
