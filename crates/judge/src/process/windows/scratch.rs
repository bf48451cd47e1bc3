//! The one folder that holds all of this process's workspaces.

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{env, io, thread};

use super::system::ascii_alias;

const PREFIX: &str = "castout-";
/// A file that the folder's owner holds open. If it can be removed, the owner has ended.
const LOCK_FILE: &str = "castout.lock";
/// An antivirus, or a process that is still ending, holds files for a moment.
const PAUSES_MS: [u64; 7] = [10, 20, 50, 100, 300, 500, 1000];

static SCRATCH: Mutex<Option<Scratch>> = Mutex::new(None);

struct Scratch {
    folder: PathBuf,
    lock: File,
}

pub fn folder() -> io::Result<PathBuf> {
    let mut scratch = SCRATCH.lock().unwrap_or_else(PoisonError::into_inner);
    let scratch = match &mut *scratch {
        Some(scratch) => scratch,
        vacant => vacant.insert(Scratch::new()?),
    };
    Ok(scratch.folder.clone())
}

/// What is still held is left for [`finish`], so that no test waits for it.
pub fn remove_folder(folder: &Path) {
    let _ = fs::remove_dir_all(folder);
}

pub fn finish() {
    let mut scratch = SCRATCH.lock().unwrap_or_else(PoisonError::into_inner);
    let Some(Scratch { folder, lock }) = scratch.take() else {
        return;
    };
    drop(lock);
    for pause in PAUSES_MS {
        if remove_or_abandon(&folder) {
            return;
        }
        thread::sleep(Duration::from_millis(pause));
    }
}

/// Returns whether the folder is gone. If not, an unheld lock file is left in it, so that a later
/// run tries again.
fn remove_or_abandon(folder: &Path) -> bool {
    fs::remove_dir_all(folder).is_ok() || {
        let _ = File::create(folder.join(LOCK_FILE));
        !folder.exists()
    }
}

impl Scratch {
    /// GCC cannot work under a path such as `C:\Users\Ștefan`, so one in ASCII is preferred.
    fn new() -> io::Result<Self> {
        let usual = path::absolute(env::temp_dir())?;
        let shared = || Self::within(Path::new(&env::var_os("ProgramData")?)).ok();
        match ascii_alias(&usual) {
            Some(alias) => Self::within(&alias),
            None => shared().map_or_else(|| Self::within(&usual), Ok),
        }
        .map_err(|error| {
            let (parent, cause) = (usual.display(), error.kind());
            io::Error::other(format!("no folder can be made in {parent}: {cause}"))
        })
    }

    fn within(parent: &Path) -> io::Result<Self> {
        remove_abandoned(parent);
        let folder = tempfile::TempDir::with_prefix_in(PREFIX, parent)?;
        let mut unshared = File::options();
        unshared.write(true).create_new(true).share_mode(0);
        Ok(Self {
            lock: unshared.open(folder.path().join(LOCK_FILE))?,
            folder: folder.keep(),
        })
    }
}

/// Removes the folders of runs that were killed.
fn remove_abandoned(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(PREFIX)
            && fs::remove_file(entry.path().join(LOCK_FILE)).is_ok()
        {
            remove_or_abandon(&entry.path());
        }
    }
}
