//! Finding the programs in a folder of a class's work.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::disk::build_products::{has_build_extension, is_exe, project_of};
use crate::disk::listing::is_hidden;
use crate::language::{EXTENSIONS, is_source};
use crate::{Error, Result, process};

/// How the scripts and executables that this system runs begin.
const MAGIC: &[&[u8]] = match cfg!(windows) {
    true => &[b"MZ"],
    false => &[b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"],
};

#[derive(Default)]
pub struct Class {
    pub programs: Vec<PathBuf>,
    pub left_out: Vec<PathBuf>,
}

/// `paths`, with each folder replaced by the programs under it, in order of name.
pub fn find(paths: &[PathBuf]) -> Result<Class> {
    let mut class = Class::default();
    for path in paths {
        if !path.is_dir() {
            class.programs.push(path.clone());
            continue;
        }
        let mut files = files_under(path);
        let sources = files.iter().filter(|file| is_source(file));
        let built: HashSet<_> = sources.map(|source| source.with_extension("")).collect();
        let projects: HashSet<_> = built.iter().filter_map(|stem| stem.parent()).collect();
        files.retain(|file| {
            let is_of_project = project_of(file).is_some_and(|project| projects.contains(project));
            is_source(file) || !(is_of_project || has_build_extension(file))
        });
        let is_built = |file: &PathBuf| {
            built.contains(file) || (is_exe(file) && built.contains(&file.with_extension("")))
        };
        let (found, others): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| {
            // A folder that cannot be read becomes a row that was not graded.
            let is_closed = file.is_dir() && file.read_dir().is_err();
            is_source(file) || is_closed || (!is_built(file) && looks_executable(file))
        });
        if found.is_empty() {
            let problem = format!("there is no program in {}", path.display());
            let help = format!("a source's name ends in {EXTENSIONS}");
            return Err(Error::new(problem).with_help(help));
        }
        class.programs.extend(found);
        class.left_out.extend(others);
    }
    Ok(class)
}

/// The files under `folder`, without hidden entries and caches. A link to a folder may form a
/// cycle, so it is listed like a file. So is a folder that cannot be read.
fn files_under(folder: &Path) -> Vec<PathBuf> {
    let is_clutter = |entry: &DirEntry| {
        is_hidden(entry.file_name()) || entry.path().join("CACHEDIR.TAG").exists()
    };
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name();
    let listed = entries.into_iter().filter_entry(|entry| !is_clutter(entry));
    let files = listed.filter_map(|entry| match entry {
        Ok(entry) => (!entry.file_type().is_dir()).then(|| entry.into_path()),
        Err(error) => error.path().map(Path::to_owned),
    });
    files.collect()
}

/// A memory stick or a Windows drive marks every file as executable, so the contents must agree.
fn looks_executable(path: &Path) -> bool {
    let mut start = [0; 4];
    let is_marked = (path.metadata()).is_ok_and(|file| process::is_executable(&file));
    is_marked
        && File::open(path).is_ok_and(|mut file| file.read_exact(&mut start).is_ok())
        && MAGIC.iter().any(|magic| start.starts_with(magic))
}
