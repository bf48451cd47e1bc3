//! What depends on the permissions of Unix files.

use std::fs::{self, Metadata, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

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
