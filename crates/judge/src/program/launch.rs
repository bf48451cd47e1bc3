//! The ways to start a program that has been compiled.

use std::ffi::OsString;
use std::path::PathBuf;

/// The files that a command line needs.
pub enum Launch {
    Executable(PathBuf),
    Script {
        interpreter: PathBuf,
        script: PathBuf,
    },
    Java {
        java: PathBuf,
        classes: PathBuf,
        main: OsString,
    },
}
