//! Every `console` block of the documentation, and the example of every `--help`.
//!
//! In a block, `$ ` starts a shell command, `> ` continues it, and the other lines are what it
//! prints on both streams. A command must succeed unless it shows an `error:`. The commands of a
//! page share a scratch folder that has a copy of `inputs/`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use crate::run::{EXECUTABLE, Outcome, Run, castout};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

struct Example {
    line: usize,
    command: String,
    output: String,
}

fn examples(page: &str) -> Vec<Example> {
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

fn files_under(folder: &Path) -> Vec<PathBuf> {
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

fn scratch() -> TempDir {
    let folder = TempDir::new().unwrap();
    for input in files_under(&Path::new(ROOT).join("inputs")) {
        let copy = folder.path().join(input.strip_prefix(ROOT).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(input, copy).unwrap();
    }
    folder
}

fn shell(command: &str, folder: &TempDir) -> Outcome {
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

#[test]
fn every_command_prints_what_its_page_shows() {
    let mut pages = files_under(&Path::new(ROOT).join("docs"));
    pages.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.push(Path::new(ROOT).join("README.md"));
    let (mut count, mut failures) = (0, Vec::new());
    for page in pages {
        let folder = scratch();
        for Example {
            line,
            command,
            output,
        } in examples(&fs::read_to_string(&page).unwrap())
        {
            let Outcome { status, stdout, .. } = shell(&command, &folder);
            let should_succeed = !output.lines().any(|line| line.starts_with("error:"));
            if stdout != output || (status == Some(0)) != should_succeed {
                let page = page.display();
                failures.push(format!(
                    "{page}:{line}: {command}\nended with {status:?} after:\n{stdout}"
                ));
            }
            count += 1;
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(count >= 30, "only {count} commands were found");
}

#[test]
fn the_example_in_each_engines_help_runs() {
    for name in ["reach", "count", "split", "convolve"] {
        let help = castout(&format!("{name} --help")).run().answer();
        let (_, example) = help.rsplit_once("\nExample:\n").unwrap();
        assert_ne!(shell(example, &scratch()).answer(), "");
    }
}
