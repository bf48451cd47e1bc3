//! Skipping the tests that need a tool which is not installed.

use std::io::{self, Write};
use std::process::Command;

/// Whether a tool that only a few tests need cannot be started. If so, says that they are skipped.
pub fn lacks(tool: &str) -> bool {
    let is_missing = Command::new(tool).arg("--version").output().is_err();
    if is_missing {
        skip(tool);
    }
    is_missing
}

/// Says that a test is skipped for want of a tool. In `.ci/run`, which installs them all, it fails.
pub fn skip(tool: &str) {
    let is_required = std::env::var_os("CASTOUT_TEST_EVERYTHING").is_some();
    assert!(!is_required, "{tool} is not installed");
    // Written past the harness, which would hide it when the test passes.
    let mut stderr = io::stderr();
    writeln!(stderr, "NOT TESTED: what needs {tool}").unwrap();
}
