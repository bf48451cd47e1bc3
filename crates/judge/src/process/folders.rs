//! The folders of a run. Making and removing them takes a disk as long as a small program runs, so
//! those that a run has not touched serve the next.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::{fs, io};

use super::platform::remove_folder;

static UNTOUCHED: Mutex<Vec<Folders>> = Mutex::new(Vec::new());

#[derive(Default)]
pub struct Folders {
    /// For temporary files. It holds the other.
    pub temporary: PathBuf,
    /// The command's current folder.
    pub work: PathBuf,
    /// How the two were when new.
    states: [Option<State>; 2],
}

/// A folder's number of entries, its inode and mode, and when anything about it last changed.
type State = (usize, u64, u32, [i64; 4]);

impl Folders {
    /// Empty ones in a supervisor's `scratch`. One that is lost, whose job may still be running, is
    /// never used again, and so neither are its folders.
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

    /// Removes them, unless they `may_serve` again and are as new.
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

/// No folder serves twice: on Windows a change may not show, and on macOS a run's child may outlive it.
#[cfg(not(target_os = "linux"))]
fn state(_: &Path) -> Option<State> {
    None
}
