//! Reading a class's files as a tree, in which a zip counts as a folder.

use std::fs;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::disk::build_products::is_build_product;
use crate::disk::listing::{self, MAX_FILES, is_any};
use crate::disk::unzip::{self, Archives, OTHER_ARCHIVES};
use crate::messages::{Message, count, gradebook as say};
use crate::{Error, Result, interrupt, is_source};

/// The limits of a zip in a class, together with the zips in it. Only sources and zips are
/// unpacked.
const MAX_ZIP_MIB: u64 = 256;
const MAX_ZIP_FILES: usize = 10_000;
const MAX_NESTING: usize = 4;
/// What a program reads and writes when its author tries it.
const TRIAL_EXTENSIONS: [&str; 3] = ["in", "out", "ok"];

pub struct Entry {
    /// Its name, without the extensions of a file.
    pub title: String,
    /// Its path below the class, with `/` after a folder or a zip.
    pub shown: String,
    pub kind: Kind,
}

pub enum Kind {
    Folder(Vec<Entry>),
    Zip(Vec<Entry>),
    Source(PathBuf),
    /// An archive or a folder that may hold work.
    Unreadable(Message),
    /// The `.cbp` file of Code::Blocks.
    Project,
    BuildProduct,
    Other,
}

impl Entry {
    pub fn children(&self) -> &[Entry] {
        match &self.kind {
            Kind::Folder(entries) | Kind::Zip(entries) => entries,
            _ => &[],
        }
    }

    /// Whether it has a source, or may have.
    pub fn has_work(&self) -> bool {
        matches!(self.kind, Kind::Source(_) | Kind::Unreadable(_))
            || self.children().iter().any(Self::has_work)
    }
}

/// What is in the folder or zip `class`, but for the paths to `pass_over`.
pub fn read(class: &Path, pass_over: &[&Path], archives: &mut Archives) -> Result<Vec<Entry>> {
    let metadata = class.metadata();
    let metadata = metadata.map_err(|error| Error::io("read", class, &error))?;
    let root = if metadata.is_dir() {
        class.to_owned()
    } else if metadata.is_file() && unzip::is_zip(class)? {
        archives.unpack_some(class, |path, _| Ok(is_wanted(path)))?
    } else {
        let problem = format!("{} is neither a folder nor a zip", class.display());
        return Err(Error::new(problem).with_help("name the class first, and then its tasks"));
    };
    let real = pass_over.iter().filter_map(|path| path.canonicalize().ok());
    let mut reader = Reader {
        archives,
        pass_over: real.collect(),
        files: 0,
        nesting: 0,
        unpacked: (0, 0),
    };
    let entries = reader.folder(&root, "");
    interrupt::check().map_err(|error| Error::io("read", class, &error))?;
    if reader.files > MAX_FILES {
        let problem = format!("{} has more than {MAX_FILES} files", class.display());
        return Err(Error::new(problem).with_help("name the folder of one class"));
    }
    entries
}

/// `sum.cpp` for `sum.cpp.txt`, as Notepad saves it, and for any other source its own path.
pub fn as_source(path: &Path) -> Option<PathBuf> {
    let path = match is_any(path.extension(), &["txt"]) {
        true => path.with_extension(""),
        false => path.to_owned(),
    };
    is_source(&path).then_some(path)
}

fn is_archive(path: &Path) -> bool {
    is_any(path.extension(), &["zip"]) || is_any(path.extension(), &OTHER_ARCHIVES)
}

fn is_wanted(path: &Path) -> bool {
    is_archive(path) || as_source(path).is_some()
}

struct Reader<'a> {
    archives: &'a mut Archives,
    pass_over: Vec<PathBuf>,
    /// How many entries have been read outside students' zips.
    files: usize,
    /// How many zips are around the folder that is being read.
    nesting: usize,
    /// The files and bytes unpacked so far from the outermost of those zips.
    unpacked: (usize, u64),
}

impl Reader<'_> {
    fn folder(&mut self, folder: &Path, shown: &str) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for path in listing::children(folder)? {
            self.files += usize::from(self.nesting == 0);
            if self.files > MAX_FILES || interrupt::check().is_err() {
                break;
            }
            if !fs::canonicalize(&path).is_ok_and(|real| self.pass_over.contains(&real)) {
                entries.push(self.entry(&path, shown));
            }
        }
        entries.sort_by(|a, b| alphanumeric_sort::compare_str(&a.title, &b.title));
        Ok(entries)
    }

    fn entry(&mut self, path: &Path, folder: &str) -> Entry {
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        let name: String = unzip::decoded(name).nfc().collect();
        let shown = format!("{folder}{name}");
        let kind = self.kind(path, &format!("{shown}/"));
        let kind = kind.unwrap_or_else(|error| {
            let problem = error.problem.replace(&*path.to_string_lossy(), &name);
            Kind::Unreadable(say::cannot_read(
                error.brief.map_or(problem.into(), |brief| *brief),
            ))
        });
        let mut title = PathBuf::from(&name);
        if !path.is_dir() {
            title = as_source(&title).unwrap_or(title).with_extension("");
            // Windows hides extensions, so people add them again.
            if is_archive(&title) || is_any(title.extension(), &["cpp"]) {
                title.set_extension("");
            }
        }
        let title = title.to_string_lossy().into_owned();
        Entry { title, shown, kind }
    }

    fn kind(&mut self, path: &Path, shown: &str) -> Result<Kind> {
        Ok(if path.is_dir() {
            // Build tools keep sources of their own.
            if path.ends_with("CMakeFiles") || path.join("CACHEDIR.TAG").exists() {
                Kind::BuildProduct
            } else if path.is_symlink() {
                Kind::Unreadable(say::link())
            } else {
                Kind::Folder(self.folder(path, shown)?)
            }
        } else if as_source(path).is_some() {
            Kind::Source(path.to_owned())
        } else if is_archive(path) && path.is_file() {
            match unzip::is_zip(path) {
                Err(_) if !is_any(path.extension(), &["zip"]) => {
                    Kind::Unreadable(say::other_archive())
                }
                _ => Kind::Zip(self.zip(path, shown)?),
            }
        } else if is_any(path.extension(), &["cbp"]) {
            Kind::Project
        } else if is_build_product(path) || is_any(path.extension(), &TRIAL_EXTENSIONS) {
            Kind::BuildProduct
        } else {
            Kind::Other
        })
    }

    fn zip(&mut self, zip: &Path, shown: &str) -> Result<Vec<Entry>> {
        let refusal = |brief: Message| Error::new(&brief.en).with_brief(brief);
        match self.nesting {
            0 => self.unpacked = (0, 0),
            MAX_NESTING => return Err(refusal(say::too_deep(MAX_NESTING))),
            _ => {}
        }
        let (files, bytes) = &mut self.unpacked;
        let root = self.archives.unpack_some(zip, |path, size| {
            *files += 1;
            *bytes += if is_wanted(path) { size } else { 0 };
            if *files > MAX_ZIP_FILES || *bytes > MAX_ZIP_MIB << 20 {
                let most = count::files(MAX_ZIP_FILES);
                return Err(refusal(say::too_large(most, MAX_ZIP_MIB)));
            }
            Ok(is_wanted(path))
        })?;
        self.nesting += 1;
        let entries = self.folder(&root, shown);
        self.nesting -= 1;
        entries
    }
}
