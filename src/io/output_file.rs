//! Writing results to a file, which changes all at once or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use castout_judge::{folder_of, interrupt};
use tempfile::NamedTempFile;

use crate::error::{Error, Result};
use crate::io::output::{buffered, print};

/// As many symbolic links as Linux follows.
const MAX_LINKS: usize = 40;

/// Runs `write` on the file at `path`, or on standard output for `-`. After an error, an existing
/// file is as it was.
pub fn save(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result {
    if is_stdout(path) {
        return print(write);
    }
    let saved = replaceable(path).and_then(|target| match target {
        Some(target) => replace(&target, write),
        None => buffered(File::options().append(true).open(path)?, write),
    });
    saved.map_err(|error| Error::io("write", path.display(), &error))
}

/// Fails now if [`save`] would fail later, as far as that can be told. Nothing is changed.
pub fn check_writable(path: &Path) -> Result {
    if is_stdout(path) {
        return Ok(());
    }
    let checked = replaceable(path).and_then(|target| match target {
        Some(target) => {
            let _hold = interrupt::hold();
            replacement_for(&target).map(drop)
        }
        None if path.is_dir() => Err(ErrorKind::IsADirectory.into()),
        None => Ok(()),
    });
    checked.map_err(|error| Error::io("write", path.display(), &error))
}

/// Whether [`save`] would write both to one file.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    let place = |path| {
        let target = replaceable(path).ok()??;
        let folder = folder_of(&target).canonicalize();
        (target.canonicalize().ok()).or_else(|| Some(folder.ok()?.join(target.file_name()?)))
    };
    place(first).is_some_and(|first| Some(first) == place(second))
}

/// Whether [`save`] takes `path` to mean standard output.
pub fn is_stdout(path: &Path) -> bool {
    path == "-" || path == "/dev/stdout"
}

/// Fails if writing `output` would destroy the file `input`.
pub fn refuse_to_replace(input: &Path, output: &Path) -> Result {
    refuse_to_replace_as("the input", input, output)
}

/// The same, where the message calls the input by its `role`.
pub fn refuse_to_replace_as(role: &str, input: &Path, output: &Path) -> Result {
    // Standard input may be redirected from a file.
    let stdin = Path::new("/dev/stdin");
    let input = if input == "-" { stdin } else { input };
    let real = |path: &Path| (path != "-" && path.is_file()).then(|| path.canonicalize().ok())?;
    match real(output) {
        Some(target) if real(input).as_ref() == Some(&target) => Err(Error::new(format!(
            "{} is {role}, so it will not be overwritten",
            output.display()
        ))),
        _ => Ok(()),
    }
}

/// The ordinary file, present or not, that `path` leads to. A device, a pipe or an open descriptor
/// gives `None`: it must be written where it is.
fn replaceable(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if path.starts_with("/proc") || path.starts_with("/dev/fd") {
            break;
        }
        match path.symlink_metadata() {
            Ok(entry) if entry.is_symlink() => path = folder_of(&path).join(path.read_link()?),
            Ok(entry) => return Ok(entry.is_file().then_some(path)),
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Some(path)),
            Err(error) => return Err(error),
        }
    }
    Ok(None)
}

/// Writes a new file beside `path`, and renames it into place.
fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let _hold = interrupt::hold();
    let new = replacement_for(path)?;
    buffered(new.as_file(), write)?;
    new.persist(path)?;
    Ok(())
}

/// An empty file that can take the place of `path`.
fn replacement_for(path: &Path) -> io::Result<NamedTempFile> {
    // A rename can replace a read-only file, so the file is first opened for writing.
    let permissions = match File::options().write(true).open(path) {
        Ok(old) => Some(old.metadata()?.permissions()),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let new = tempfile::Builder::new()
        .prefix(".castout-")
        .make_in(folder_of(path), |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        fs::set_permissions(new.path(), permissions)?;
    }
    Ok(new)
}
