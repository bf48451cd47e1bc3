//! Supervisors on Linux and macOS.

#[cfg_attr(target_os = "linux", path = "family_linux.rs")]
#[cfg_attr(target_os = "macos", path = "family_macos.rs")]
mod family;
mod pool;
mod supervisor;
#[allow(unsafe_code)]
mod system;
#[cfg_attr(target_os = "linux", path = "tracer_linux.rs")]
#[cfg_attr(target_os = "macos", path = "tracer_macos.rs")]
#[allow(unsafe_code)]
mod tracer;
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
mod vfork_linux;

use std::fs::{self, Metadata, Permissions};
use std::io::{self, BufRead, ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::Duration;

pub use pool::{Supervisor, finish};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use signal_hook::low_level::signal_name;
pub use supervisor::supervise_if_asked;
pub use system::detach;

use crate::Result;

/// The only argument of a supervisor.
const SUPERVISE: &str = "--internal-supervisor";

/// What a running command and its descendants have used.
#[derive(Default)]
struct Sample {
    time: Duration,
    memory: u64,
    /// The time spent waiting for a free processor, which is no fault of theirs.
    queued: Duration,
}

pub fn check_support() -> Result {
    Ok(())
}

pub fn is_executable(file: &Metadata) -> bool {
    file.is_file() && file.permissions().mode() & 0o111 != 0
}

/// Removes all that it can, even what a program has protected from writing.
pub fn remove_folder(folder: &Path) {
    // Another process may still be adding a last few files.
    for _ in 0..8 {
        match fs::remove_dir_all(folder) {
            Err(_) if folder.exists() => unprotect(folder),
            _ => return,
        }
    }
}

fn unprotect(folder: &Path) {
    let _ = fs::set_permissions(folder, Permissions::from_mode(0o700));
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            unprotect(&entry.path());
        }
    }
}

/// A message is a line of JSON.
fn send(mut connection: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    connection.write_all(&line)
}

fn receive<T: DeserializeOwned>(mut connection: impl BufRead) -> io::Result<T> {
    let mut line = String::new();
    match connection.read_line(&mut line)? {
        0 => Err(io::Error::new(
            ErrorKind::UnexpectedEof,
            "its supervisor has ended",
        )),
        _ => Ok(serde_json::from_str(&line)?),
    }
}
