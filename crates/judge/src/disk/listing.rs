//! The files of a folder, in natural order.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use crate::error::{Error, Result};
use crate::interrupt;

/// The most files and folders in a task.
pub const MAX_FILES: usize = 100_000;

/// What people call a folder of tests.
pub const TEST_FOLDERS: [&str; 9] = [
    "tests",
    "test",
    "teste",
    "testcases",
    "testdata",
    "data",
    "samples",
    "examples",
    "exemple",
];

pub struct Listing {
    pub root: PathBuf,
    pub files: Vec<File>,
}

pub struct File {
    pub path: PathBuf,
    /// Its path below the root, with `/` between folders.
    pub name: String,
    /// The same with ASCII letters in lower case, and so of the same length.
    pub lower: String,
}

impl Listing {
    /// Enters only those folders of the root whose name, in lower case, `enters` accepts.
    pub fn new(root: &Path, enters: impl Fn(&str) -> bool) -> Result<Self> {
        let mut files = Vec::new();
        let walk = WalkDir::new(root).min_depth(1).follow_links(true);
        let mut walk = walk.into_iter();
        let mut count = 0;
        while let Some(entry) = walk.next() {
            interrupt::check().map_err(|error| Error::io("read", root, &error))?;
            count += 1;
            if count > MAX_FILES {
                return Err(too_many_files(root));
            }
            let (path, is_folder) = match &entry {
                Ok(entry) => (entry.path(), entry.file_type().is_dir()),
                Err(error) => {
                    let path = error.path().unwrap_or(root);
                    (path, path.is_dir())
                }
            };
            let file = File::new(root, path.to_owned());
            let is_barred =
                is_folder && path != root && !file.lower.contains('/') && !enters(&file.lower);
            let is_wanted = !is_barred && !is_hidden(OsStr::new(split_folder(&file.name).1));
            match entry {
                Ok(_) if is_folder && !is_wanted => walk.skip_current_dir(),
                // A broken link is listed, and is an error only if it turns out to be a test.
                _ if !is_folder && is_wanted => files.push(file),
                Err(error) if is_wanted => {
                    // A link back to a parent folder is no I/O error. It holds nothing new, so it
                    // is skipped.
                    if let Some(error) = error.io_error() {
                        return Err(Error::io("read", &file.path, error));
                    }
                }
                _ => {}
            }
        }
        files.sort_by(|a, b| {
            alphanumeric_sort::compare_str(&a.lower, &b.lower).then(a.name.cmp(&b.name))
        });
        let root = root.to_owned();
        Ok(Self { root, files })
    }

    /// The file at this path below the root, which is in lower case.
    pub fn get(&self, lower: &str) -> Option<&File> {
        self.files.iter().find(|file| file.lower == lower)
    }

    /// The files whose path starts with `folder`, which is in lower case and ends in `/`.
    pub fn under(&self, folder: &str) -> impl Iterator<Item = &File> {
        (self.files.iter()).filter(move |file| file.lower.starts_with(folder))
    }
}

impl File {
    fn new(root: &Path, path: PathBuf) -> Self {
        let parts = path.strip_prefix(root).unwrap_or(&path).iter();
        let parts: Vec<_> = parts.map(OsStr::to_string_lossy).collect();
        let name = parts.join("/");
        let lower = name.to_ascii_lowercase();
        Self { path, name, lower }
    }

    /// Its own name, in lower case.
    pub fn base(&self) -> &str {
        split_folder(&self.lower).1
    }

    pub fn stem(&self) -> &str {
        split_extension(self.base()).0
    }

    pub fn extension(&self) -> &str {
        split_extension(self.base()).1
    }

    /// Whether it is a program's text. Kilonova adds a version, as in `.cpp17`.
    pub fn is_source(&self) -> bool {
        const SOURCES: [&str; 17] = [
            "c", "cc", "cpp", "cxx", "c++", "pas", "pp", "dpr", "py", "java", "rs", "go", "kt",
            "hs", "js", "cs", "sh",
        ];
        let is_digit = |c: char| c.is_ascii_digit();
        SOURCES.contains(&self.extension().trim_end_matches(is_digit))
    }
}

/// A name's folder, with its last `/`, and the rest.
pub fn split_folder(name: &str) -> (&str, &str) {
    name.split_at(name.rfind('/').map_or(0, |slash| slash + 1))
}

pub fn split_extension(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or((name, ""))
}

/// What is directly in a folder.
pub fn children(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let entries = entries.map_err(|error| Error::io("read", folder, &error))?;
    let mut paths: Vec<_> = entries.iter().map(fs::DirEntry::path).collect();
    paths.retain(|path| !path.file_name().is_some_and(is_hidden));
    paths.sort();
    Ok(paths)
}

/// The innermost folder of a chain in which each holds nothing but the next.
pub fn unwrapped(folder: &Path) -> Result<PathBuf> {
    match &children(folder)?[..] {
        [only] if only.is_dir() && !only.is_symlink() => unwrapped(only),
        _ => Ok(folder.to_owned()),
    }
}

pub fn too_many_files(path: &Path) -> Error {
    Error::in_file(path, format!("a task may have {MAX_FILES} files"))
}

/// Whether an entry is hidden, or was put there by an operating system or an archiver.
pub fn is_hidden(name: &OsStr) -> bool {
    let systems = [
        "__MACOSX",
        "Thumbs.db",
        "desktop.ini",
        "$RECYCLE.BIN",
        "System Volume Information",
    ];
    name.as_encoded_bytes().starts_with(b".") || systems.iter().any(|system| name == *system)
}

/// Whether `name` is one of `names`, in any case.
pub fn is_any(name: Option<&OsStr>, names: &[&str]) -> bool {
    name.is_some_and(|name| names.iter().any(|other| name.eq_ignore_ascii_case(other)))
}

pub fn task_files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = children(folder)?;
    files.retain(|file| is_any(file.extension(), &["task"]) && file.is_file());
    Ok(files)
}

pub fn folder_of(file: &Path) -> &Path {
    let folder = file.parent().filter(|folder| *folder != Path::new(""));
    folder.unwrap_or(Path::new("."))
}

pub fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}
