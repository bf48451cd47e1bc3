//! The platforms where a program cannot be held to limits.

use std::fs::Metadata;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::ExitCode;

use super::job::{Ending, Job};
use crate::error::{Error, Result};

pub fn check_support() -> Result {
    Err(
        Error::new("programs can be run only on Linux, macOS and Windows")
            .with_help("`castout gen` writes the tests anywhere"),
    )
}

pub enum Supervisor {}

impl Supervisor {
    pub fn take() -> io::Result<Self> {
        Err(ErrorKind::Unsupported.into())
    }

    pub fn scratch(&self) -> &Path {
        match *self {}
    }

    pub fn run(&mut self, _: &Job) -> io::Result<Ending> {
        match *self {}
    }
}

pub fn supervise_if_asked() -> Option<ExitCode> {
    None
}

pub fn finish() {}

pub fn is_executable(_: &Metadata) -> bool {
    false
}

pub fn remove_folder(_: &Path) {}

pub fn signal_name(_: i32) -> Option<&'static str> {
    None
}
