//! The folders of a run. Creating and removing them takes as long as running a small program, so
//! folders that a run left untouched are reused.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::{fs, io};

use super::platform::remove_folder;

static UNTOUCHED: Mutex<Vec<Folders>> = Mutex::new(Vec::new());

#[derive(Default)]
pub struct Folders {
    /// The command's folder for temporary files, which contains `work`.
    pub temporary: PathBuf,
    /// The command's current folder.
    pub work: PathBuf,
    /// The state of both folders when they were created.
    states: [Option<State>; 2],
}

/// A folder's number of entries, its inode and mode, and when anything about it last changed.
type State = (usize, u64, u32, [i64; 4]);

impl Folders {
    /// Empty folders in a supervisor's `scratch`. A lost supervisor, whose job may still be
    /// running, is never used again, so its folders are not reused either.
    pub fn take(scratch: &Path) -> io::Result<Self> {
        let mut untouched = UNTOUCHED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(index) = (untouched.iter()).position(|it| it.temporary.starts_with(scratch)) {
            return Ok(untouched.swap_remove(index));
        }
        drop(untouched);
        let temporary = new_folder(scratch)?;
        let work = temporary.join("work");
        fs::create_dir(&work)?;
        Ok(Self {
            states: [state(&temporary), state(&work)],
            temporary,
            work,
        })
    }

    /// A file of this kind that is in neither folder, and belongs to no other run.
    pub fn beside(&self, kind: &str) -> PathBuf {
        self.temporary.with_extension(kind)
    }

    /// Keeps the folders for another run if they `may_serve` and are unchanged. Otherwise removes
    /// them.
    pub fn give_back(self, may_serve: bool) {
        let states = || [state(&self.temporary), state(&self.work)];
        match may_serve && !self.states.contains(&None) && states() == self.states {
            true => (UNTOUCHED.lock().unwrap_or_else(PoisonError::into_inner)).push(self),
            false => remove_folder(&self.temporary),
        }
    }
}

pub fn new_folder(scratch: &Path) -> io::Result<PathBuf> {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    let folder = scratch.join(COUNT.fetch_add(1, Ordering::Relaxed).to_string());
    fs::create_dir(&folder)?;
    Ok(folder)
}

/// The entries are counted, as the times may be too coarse to tell of one.
#[cfg(target_os = "linux")]
fn state(folder: &Path) -> Option<State> {
    use std::os::unix::fs::MetadataExt;
    let it = folder.symlink_metadata().ok()?;
    let times = [it.mtime(), it.mtime_nsec(), it.ctime(), it.ctime_nsec()];
    Some((folder.read_dir().ok()?.count(), it.ino(), it.mode(), times))
}

/// Folders are never reused here: on Windows a change may not show, and on macOS a run's child may
/// outlive it.
#[cfg(not(target_os = "linux"))]
fn state(_: &Path) -> Option<State> {
    None
}
