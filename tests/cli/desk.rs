//! A place to judge programs in.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::run::EXECUTABLE;

/// A limit that only guards against a hang, however busy the machine is.
pub const AMPLE_TIME: &str = "--time-limit 1min";

/// A folder to work in, with a cache and a temporary folder of its own.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        fs::create_dir(desk.path(".tmp")).unwrap();
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// An executable shell script, in which `solve` is `castout solve`.
    pub fn script(&self, name: &str, body: &str) {
        self.write(
            name,
            format!("#!/bin/sh\nsolve() {{ '{EXECUTABLE}' solve \"$@\"; }}\n{body}\n"),
        );
        fs::set_permissions(self.path(name), Permissions::from_mode(0o755)).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `command`, set to run here.
    pub fn enter(&self, mut command: Command) -> Command {
        command
            .current_dir(&self.0)
            .env("TMPDIR", self.path(".tmp"))
            .env("CASTOUT_CACHE", self.path(".cache"));
        command
    }
}

#[track_caller]
pub fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(60));
        thread::sleep(Duration::from_millis(5));
    }
}
