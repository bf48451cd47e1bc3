//! What a supervisor is asked to run, and what it reports back.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::limits::{Excess, Limits};

/// What a supervisor is asked to run. Its standard streams are files.
#[derive(Serialize, Deserialize)]
pub struct Job {
    pub command: Vec<OsString>,
    pub folder: PathBuf,
    pub temporary: PathBuf,
    pub stdin: PathBuf,
    pub stdout: PathBuf,
    pub stderr: PathBuf,
    pub limits: Limits,
    /// Whether to look for a [`Shortage`], which is slow.
    pub traced: bool,
}

/// How a command ended.
#[derive(Debug, Serialize, Deserialize)]
pub struct Ending {
    pub exit: Exit,
    pub excess: Option<Excess>,
    /// CPU time.
    pub time: Duration,
    /// Peak resident bytes.
    pub memory: u64,
    pub read_stdin: bool,
    /// Only a traced run has one.
    pub shortage: Option<Shortage>,
}

/// Memory that a command wanted and did not get, which a plain run shows only as a crash.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Shortage {
    Stack { depth: u64, limit: u64 },
    Refused { bytes: u64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    Code(i32),
    Signal(i32),
}
