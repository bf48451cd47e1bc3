//! Compiled programs, kept under a hash of all that they were made from.
//!
//! The cache only saves time, so a failure to use it is never an error.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, io};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use sha2::{Digest, Sha256};

use crate::process;

pub const KEPT_UNUSED: Duration = Duration::from_secs(30 * 86_400);
const PREFIX: &str = "program-";

/// The place of one program in the cache, where there may be no file yet.
pub struct Entry {
    folder: PathBuf,
    path: PathBuf,
}

impl Entry {
    /// `None` if the user has no folder for caches.
    pub fn new(hash: &str) -> Option<Self> {
        let folder = folder("programs")?;
        let path = folder.join(format!("{PREFIX}{hash}{}", env::consts::EXE_SUFFIX));
        Some(Self { folder, path })
    }

    pub fn find(&self) -> Option<PathBuf> {
        let _ = touch(&self.path);
        let metadata = self.path.metadata().ok()?;
        (metadata.len() > 0 && process::is_executable(&metadata)).then(|| self.path.clone())
    }

    pub fn store(&self, executable: &Path) {
        let _ = self.copy_from(executable);
        let _ = self.drop_unused();
    }

    /// What the compiler said of the program, if that was stored.
    pub fn warnings(&self) -> String {
        let path = self.path.with_extension("txt");
        let _ = touch(&path);
        fs::read_to_string(path).unwrap_or_default()
    }

    pub fn store_warnings(&self, warnings: &str) {
        let _ = fs::create_dir_all(&self.folder)
            .and_then(|()| fs::write(self.path.with_extension("txt"), warnings));
    }

    /// Copies atomically, so that another process never sees a partial file.
    fn copy_from(&self, executable: &Path) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let copy = tempfile::NamedTempFile::with_prefix_in(PREFIX, &self.folder)?.into_temp_path();
        fs::copy(executable, &copy)?;
        Ok(copy.persist(&self.path)?)
    }

    fn drop_unused(&self) -> io::Result<()> {
        for entry in fs::read_dir(&self.folder)? {
            let entry = entry?;
            let unused = age(&entry.path()).unwrap_or_default();
            if unused > KEPT_UNUSED && entry.file_name().to_string_lossy().starts_with(PREFIX) {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }
}

pub fn hash(ingredients: &[&[u8]]) -> String {
    let mut hash = Sha256::new();
    for ingredient in ingredients {
        hash.update(ingredient.len().to_le_bytes());
        hash.update(ingredient);
    }
    format!("{:x}", hash.finalize())
}

/// How long ago a file was written or touched.
pub fn age(path: &Path) -> Option<Duration> {
    let modified = path.metadata().ok()?.modified().ok()?;
    Some(modified.elapsed().unwrap_or_default())
}

/// Marks a file as used.
pub fn touch(path: &Path) -> io::Result<()> {
    let mut options = File::options();
    // Windows asks for this right to set a time, and gives it even while the program runs.
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::access_mode(
        &mut options,
        windows_sys::Win32::Storage::FileSystem::FILE_WRITE_ATTRIBUTES,
    );
    options
        .read(true)
        .open(path)?
        .set_modified(SystemTime::now())
}

/// The part of the cache that has this name.
pub fn folder(name: &str) -> Option<PathBuf> {
    let chosen = env::var_os("CASTOUT_CACHE").filter(|folder| !folder.is_empty());
    let usual = || Some(choose_native_strategy().ok()?.cache_dir().join("castout"));
    std::path::absolute(chosen.map(PathBuf::from).or_else(usual)?.join(name)).ok()
}
