//! Commands for the user to paste into a shell: PowerShell on Windows, and a POSIX shell elsewhere.

#[cfg(not(windows))]
mod posix;
#[cfg(any(windows, test))]
mod powershell;

use std::path::Path;

#[cfg(not(windows))]
pub use posix::{command, print_command, quote};
#[cfg(windows)]
pub use powershell::{command, print_command, quote};

/// A path as one argument, which is not taken for a flag.
pub fn argument(path: &Path) -> String {
    // Windows PowerShell lets a final backslash escape the quote that it adds.
    let path = if cfg!(windows) {
        path.components().as_path()
    } else {
        path
    };
    match path.as_os_str().as_encoded_bytes() {
        [b'-', ..] => quote(Path::new(".").join(path)),
        _ => quote(path),
    }
}
