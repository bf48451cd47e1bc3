//! Finding the programs in a folder of a class's work.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::{judge, terminal};

/// How scripts and executables of Linux and macOS begin.
const MAGIC: [&[u8]; 4] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
/// How many of the files that are left out a note names.
const NAMED: usize = 10;

/// `paths`, with each folder replaced by the programs under it, in order of name.
pub fn programs(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let (mut programs, mut left_out) = (Vec::new(), Vec::new());
    for path in paths {
        // What cannot be listed becomes a row that was not graded.
        let Ok(files) = files_under(path) else {
            programs.push(path.clone());
            continue;
        };
        let sources = files.iter().filter(|file| judge::is_source(file));
        let built: HashSet<_> = sources.map(|source| source.with_extension("")).collect();
        let (found, others): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| {
            let is_closed = file.is_dir() && file.read_dir().is_err();
            judge::is_source(file) || is_closed || (!built.contains(file) && looks_executable(file))
        });
        if found.is_empty() {
            return Err(
                Error::new(format!("there is no program in {}", path.display()))
                    .with_help("a source's name ends in .c, .cpp, .rs or .py"),
            );
        }
        programs.extend(found);
        left_out.extend(others);
    }
    note_left_out(&left_out);
    Ok(programs)
}

/// Hidden entries, and what archivers and build tools leave, are passed over.
fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    let mut files = Vec::new();
    for entry in entries {
        let (name, path) = (entry.file_name(), entry.path());
        let is_hidden = name.as_encoded_bytes().starts_with(b".");
        if is_hidden || name == "__MACOSX" || path.join("CACHEDIR.TAG").exists() {
            continue;
        }
        // A link to a folder may lead in a circle, so it is not followed.
        let inside = entry.file_type()?.is_dir().then(|| files_under(&path).ok());
        files.extend(inside.flatten().unwrap_or_else(|| vec![path]));
    }
    Ok(files)
}

/// A memory stick or a Windows drive marks every file as executable, so the contents must agree.
fn looks_executable(path: &Path) -> bool {
    let mut start = [0; 4];
    path.metadata()
        .is_ok_and(|file| judge::is_executable(&file))
        && fs::File::open(path)
            .and_then(|mut file| file.read_exact(&mut start))
            .is_ok()
        && MAGIC.iter().any(|magic| start.starts_with(magic))
}

fn note_left_out(files: &[PathBuf]) {
    let named = files.iter().take(NAMED);
    let mut names: Vec<_> = named.map(|file| file.display().to_string()).collect();
    if files.len() > NAMED {
        names.push(format!("and {} more", files.len() - NAMED));
    }
    if !names.is_empty() {
        terminal::note(&format!("not taken as programs: {}", names.join(", ")));
    }
}
