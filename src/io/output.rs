//! Writing results: to standard output, or to a file that changes all at once or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use castout_judge::interrupt;
use castout_tasks::printable;
use tempfile::NamedTempFile;

use crate::error::{Error, Result};
use crate::io::progress;

/// How many bytes go out at once.
pub const BUFFER: usize = 64 << 10;

/// As many symbolic links as Linux follows.
const MAX_LINKS: usize = 40;

/// Runs `write` on standard output, buffered.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result {
    buffered(io::stdout().lock(), write)
        .map_err(|error| Error::io("write", "standard output", &error))
}

/// The same, with its colours left in only for a terminal.
pub fn print_coloured(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result {
    let stream = match shows_colours() {
        true => AutoStream::always_ansi,
        false => AutoStream::never,
    };
    print(|out| {
        let mut text = stream(Vec::new());
        write(&mut text)?;
        out.write_all(&text.into_inner())
    })
}

/// Whether standard output takes escape codes. Asking also turns them on in a Windows console.
pub fn shows_colours() -> bool {
    AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi
}

/// Prints one JSON object a line.
pub fn print_json(objects: impl IntoIterator<Item = serde_json::Value>) -> Result {
    print(|out| {
        objects
            .into_iter()
            .try_for_each(|object| writeln!(out, "{}", escaped(&object.to_string())))
    })
}

/// The same JSON, with escapes for the characters that a terminal would act on.
fn escaped(json: &str) -> String {
    let mut safe = String::with_capacity(json.len());
    for character in json.chars() {
        let mut buffer = [0; 4];
        let text = character.encode_utf8(&mut buffer);
        if matches!(character, ' '..='~') || printable(text) == *text {
            safe.push(character);
        } else {
            safe.extend(text.encode_utf16().map(|unit| format!("\\u{unit:04x}")));
        }
    }
    safe
}

/// Runs `write` on the file at `path`, or on standard output for `-`. After an error, an existing
/// file is as it was.
pub fn save(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result {
    if is_standard(path) {
        return print(write);
    }
    let saved = replaceable(path).and_then(|target| match target {
        Some(target) => replace(&target, write),
        None => buffered(File::options().append(true).open(path)?, write),
    });
    saved.map_err(|error| Error::io("write", &path.display().to_string(), &error))
}

/// Fails now if [`save`] would fail later, as far as that can be told. Nothing is changed.
pub fn check_writable(path: &Path) -> Result {
    if is_standard(path) {
        return Ok(());
    }
    let checked = replaceable(path).and_then(|target| match target {
        Some(target) => {
            let _hold = interrupt::hold();
            successor(&target).map(drop)
        }
        None if path.is_dir() => Err(ErrorKind::IsADirectory.into()),
        None => Ok(()),
    });
    checked.map_err(|error| Error::io("write", &path.display().to_string(), &error))
}

/// Whether [`save`] would write both to one file.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    let place = |path| {
        let target = replaceable(path).ok()??;
        let whole = target.canonicalize().ok();
        whole.or_else(|| {
            Some(
                folder_of(&target)
                    .canonicalize()
                    .ok()?
                    .join(target.file_name()?),
            )
        })
    };
    place(first).is_some_and(|first| Some(first) == place(second))
}

/// Whether [`save`] takes `path` to mean standard output.
pub fn is_standard(path: &Path) -> bool {
    path == "-" || path == "/dev/stdout"
}

/// Fails if writing `output` would destroy the file `input`.
pub fn refuse_to_replace(input: &Path, output: &Path) -> Result {
    // Standard input may be redirected from a file.
    let input = if input == "-" {
        Path::new("/dev/stdin")
    } else {
        input
    };
    let real = |path: &Path| (path != "-" && path.is_file()).then(|| path.canonicalize().ok())?;
    match real(output) {
        Some(target) if real(input).as_ref() == Some(&target) => Err(Error::new(format!(
            "{} is the input, so it will not be overwritten",
            output.display()
        ))),
        _ => Ok(()),
    }
}

fn buffered(
    out: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    progress::erase();
    let mut out = BufWriter::with_capacity(BUFFER, out);
    write(&mut out)?;
    out.flush()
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
    let new = successor(path)?;
    buffered(new.as_file(), write)?;
    new.persist(path)?;
    Ok(())
}

/// An empty file that can take the place of `path`.
fn successor(path: &Path) -> io::Result<NamedTempFile> {
    // A rename would get past a file's protection from writing.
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

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| *folder != "")
        .unwrap_or(Path::new("."))
}
