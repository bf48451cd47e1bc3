//! Unpacking zips. No symbolic link is ever made, so nothing can lead out of the folder.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;
use walkdir::WalkDir;
use yore::code_pages::CP852;
use zip::ZipArchive;
use zip::result::ZipError;

use super::listing::{MAX_FILES, too_many_files};
use crate::error::{Error, Result};
use crate::interrupt;
use crate::messages::gradebook as say;

const MAX_GIB: u64 = 8;
const MAX_DEPTH: usize = 32;
const MAX_LINK_BYTES: u64 = 4096;
/// The extensions of archives that castout does not read.
pub const OTHER_ARCHIVES: [&str; 7] = ["rar", "7z", "tar", "tgz", "gz", "bz2", "xz"];

/// The unpacked zips of one task or one class. A task has two if a zipped task file names zipped
/// tests.
#[derive(Default)]
pub struct Archives {
    folder: Option<TempDir>,
    /// Where each zip was unpacked, and its own path.
    zips: Vec<(PathBuf, PathBuf)>,
    /// The file that each link stands for.
    originals: HashMap<PathBuf, PathBuf>,
}

struct Link {
    name: String,
    path: PathBuf,
    target: PathBuf,
}

pub fn is_zip(path: &Path) -> Result<bool> {
    let mut start = Vec::new();
    File::open(path)
        .and_then(|file| file.take(4).read_to_end(&mut start))
        .map_err(|error| Error::io("read", path, &error))?;
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    match extension.to_str() {
        _ if start == b"PK\x03\x04" => Ok(true),
        Some(other) if OTHER_ARCHIVES.contains(&other) => {
            Err(Error::in_file(path, "castout reads no archives but zips")
                .with_help("unpack it, and name the folder"))
        }
        extension => Ok(extension == Some("zip")),
    }
}

/// A file's name. One that is not UTF-8 is in the code page that a Romanian Windows gives its zips.
pub fn decoded(name: &[u8]) -> Cow<'_, str> {
    str::from_utf8(name).map_or_else(|_| CP852.decode(name), Cow::Borrowed)
}

/// `folder` followed by `name`, whose slashes may be of either kind. `None` if that leaves `root`.
pub fn inside(root: &Path, folder: &Path, name: &str) -> Option<PathBuf> {
    let mut below = folder.strip_prefix(root).ok()?.to_owned();
    for part in Path::new(&name.replace('\\', "/")).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if below.pop() => {}
            Component::Normal(part) if cfg!(windows) => below.push(for_windows(part.to_str()?)),
            Component::Normal(part) => below.push(part),
            _ => return None,
        }
    }
    Some(root.join(below))
}

/// `name`, with `_` for each character that Windows refuses or drops, and after a device's name.
fn for_windows(name: &str) -> String {
    let is_refused = |c: char| c < ' ' || r#"<>:"|?*"#.contains(c);
    let kept = name.trim_end_matches(['.', ' ']);
    let mut name = kept.replace(is_refused, "_") + &"_".repeat(name.len() - kept.len());
    let stem = name[..name.find('.').unwrap_or(name.len())].trim_end_matches(' ');
    let is_device = match stem.to_ascii_uppercase().split_at_checked(3) {
        Some(("AUX" | "NUL" | "PRN", "") | ("CON", "" | "IN$" | "OUT$")) => true,
        Some(("COM" | "LPT", number)) => number.parse().is_ok_and(char::is_numeric),
        _ => false,
    };
    if is_device {
        name.insert(stem.len(), '_');
    }
    name
}

impl Archives {
    /// Returns the folder that holds the contents.
    pub fn unpack(&mut self, zip: &Path) -> Result<PathBuf> {
        self.unpack_some(zip, |_, _| Ok(true))
    }

    /// Like [`Self::unpack`], but a file is left empty unless `wants` accepts its path and size.
    /// Every entry is asked about before any is written, so an error from `wants` refuses the zip
    /// at once.
    pub fn unpack_some(
        &mut self,
        zip: &Path,
        wants: impl FnMut(&Path, u64) -> Result<bool>,
    ) -> Result<PathBuf> {
        let file = File::open(zip).map_err(|error| Error::io("read", zip, &error))?;
        let mut archive = ZipArchive::new(BufReader::new(file)).map_err(|e| unreadable(zip, e))?;
        let root = (self.new_root(zip)).map_err(|error| Error::io("unpack", zip, &error))?;
        let mut links = Vec::new();
        let entries = plan(zip, &archive, &root, wants)?;
        for (index, (name, path, is_wanted)) in entries.into_iter().enumerate() {
            let failed = |error| Error::in_file(zip, format!("cannot unpack {name}: {error}"));
            let mut entry = archive.by_index(index).map_err(|e| unreadable(zip, e))?;
            if name.ends_with(['/', '\\']) || path == root {
                continue;
            }
            let folder = path.parent().unwrap_or(&root);
            fs::create_dir_all(folder).map_err(failed)?;
            if !is_wanted {
                write(&mut io::empty(), 0, None, &path).map_err(failed)?;
            } else if entry.is_symlink() {
                let target = io::read_to_string(entry.take(MAX_LINK_BYTES)).map_err(failed)?;
                let target = inside(&root, folder, &target).ok_or_else(|| {
                    Error::in_file(zip, format!("the link {name} leads out of the zip"))
                })?;
                links.push(Link { name, path, target });
            } else {
                let (size, mode) = (entry.size(), entry.unix_mode());
                write(&mut entry, size, mode, &path).map_err(failed)?;
            }
        }
        self.resolve(zip, links, archive.len())?;
        Ok(root)
    }

    fn new_root(&mut self, zip: &Path) -> io::Result<PathBuf> {
        let folder = match &mut self.folder {
            Some(folder) => folder,
            none => none.insert(TempDir::with_prefix("castout-")?),
        };
        let root = folder.path().join(self.zips.len().to_string());
        fs::create_dir(&root)?;
        self.zips.push((root.clone(), zip.to_owned()));
        Ok(root)
    }

    /// Makes a hard link for each of `links`, once its target is complete. `count` is the number of
    /// entries so far, which links to folders increase.
    fn resolve(&mut self, zip: &Path, mut links: Vec<Link>, mut count: usize) -> Result {
        for _ in 0..MAX_DEPTH {
            let unfinished = links.iter().flat_map(|link| link.path.ancestors());
            let unfinished: HashSet<_> = unfinished.map(Path::to_owned).collect();
            let is_ready =
                |link: &mut Link| link.target.exists() && !unfinished.contains(&link.target);
            for link in links.extract_if(.., is_ready) {
                let failed =
                    |error| Error::in_file(zip, format!("cannot unpack {}: {error}", link.name));
                for entry in WalkDir::new(&link.target) {
                    let entry = entry.map_err(|error| failed(error.into()))?;
                    let below = entry.path().strip_prefix(&link.target);
                    let path =
                        PathBuf::from_iter(link.path.iter().chain(below.unwrap_or(entry.path())));
                    count += usize::from(entry.depth() > 0);
                    if count > MAX_FILES {
                        return Err(too_many_files(zip));
                    }
                    interrupt::check().map_err(failed)?;
                    if entry.file_type().is_dir() {
                        fs::create_dir(&path).map_err(failed)?;
                    } else {
                        fs::hard_link(entry.path(), &path).map_err(failed)?;
                        self.originals.insert(path, self.original(entry.path()));
                    }
                }
            }
        }
        links.first().map_or(Ok(()), |Link { name, .. }| {
            let problem = format!("the link {name} leads to no file of the zip, or in a circle");
            Err(Error::in_file(zip, problem))
        })
    }

    /// The same path for a file and all links to it, in a zip or not.
    pub fn original(&self, path: &Path) -> PathBuf {
        let original = self.originals.get(path).cloned();
        original.unwrap_or_else(|| path.canonicalize().unwrap_or_else(|_| path.to_owned()))
    }

    /// The folder of the zip that `path` came from.
    pub fn root_of(&self, path: &Path) -> Option<&Path> {
        let mut roots = self.zips.iter().map(|(root, _)| root.as_path());
        roots.find(|root| path.starts_with(root))
    }

    /// A message with the zips' own paths in place of the temporary ones.
    pub fn as_packed(&self, message: &str) -> String {
        let zips = self.zips.iter().rev();
        zips.fold(message.to_owned(), |message, (root, zip)| {
            message.replace(&*root.to_string_lossy(), &zip.to_string_lossy())
        })
    }

    /// Where a file with a path such as `tests.zip/check.cpp` was unpacked.
    pub fn unpacked(&self, path: &Path) -> Option<PathBuf> {
        (self.zips.iter())
            .find_map(|(root, zip)| inside(root, root, path.strip_prefix(zip).ok()?.to_str()?))
            .filter(|file| file.is_file())
    }

    pub fn into_folder(self) -> Option<TempDir> {
        self.folder
    }
}

/// Each entry's name, its destination and whether it is wanted. Fails before anything is written if
/// the zip's directory shows a limit passed, a password or a path that leads outside.
fn plan(
    zip: &Path,
    archive: &ZipArchive<BufReader<File>>,
    root: &Path,
    mut wants: impl FnMut(&Path, u64) -> Result<bool>,
) -> Result<Vec<(String, PathBuf, bool)>> {
    if archive.len() > MAX_FILES {
        let problem = format!("a zip may have {MAX_FILES} files");
        return Err(Error::in_file(zip, problem));
    }
    if archive.has_duplicate_names() {
        return Err(Error::in_file(zip, "it has two files of the same name"));
    }
    let mut size = 0u64;
    let place = |index| {
        let entry = (archive.by_index_data(index)).map_err(|e| unreadable(zip, e))?;
        let name = decoded(entry.name_raw()).into_owned();
        size = size.saturating_add(entry.size());
        let problem = match inside(root, root, &name) {
            _ if size > MAX_GIB << 30 => format!("a zip may unpack to {MAX_GIB} GiB"),
            _ if entry.encrypted() => {
                return Err(Error::in_file(zip, format!("{name} needs a password"))
                    .with_brief(say::needs_password())
                    .with_help("unpack the zip, and name the folder"));
            }
            _ if name.matches(['/', '\\']).count() > MAX_DEPTH => {
                format!("{name} is more than {MAX_DEPTH} folders deep")
            }
            Some(path) => return wants(&path, entry.size()).map(|wanted| (name, path, wanted)),
            None => format!("{name} leads out of the zip"),
        };
        Err(Error::in_file(zip, problem))
    };
    (0..archive.len()).map(place).collect()
}

/// Writes at most `size` bytes, since only the declared size was checked against the limit.
#[cfg_attr(not(unix), allow(unused_variables))]
fn write(entry: &mut impl Read, mut size: u64, mode: Option<u32>, path: &Path) -> io::Result<()> {
    let mut options = File::options();
    // A checker may be an executable.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600 | mode.unwrap_or(0) & 0o100);
    let mut file = options.write(true).create_new(true).open(path)?;
    let mut buffer = [0; 64 << 10];
    loop {
        interrupt::check()?;
        let length = entry.read(&mut buffer)?;
        if length == 0 {
            return Ok(());
        }
        size = (size.checked_sub(length as u64))
            .ok_or_else(|| io::Error::other("it is larger than the zip says"))?;
        file.write_all(&buffer[..length])?;
    }
}

fn unreadable(zip: &Path, error: ZipError) -> Error {
    match error {
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            Error::in_file(zip, format!("castout cannot unpack it: {error}"))
                .with_help("unpack it with another program, and name the folder")
        }
        _ => Error::in_file(zip, format!("it is damaged, or is no zip: {error}"))
            .with_brief(say::damaged())
            .with_help("download or pack it again"),
    }
}
