//! A job's processes on macOS, where orphans cannot be adopted and only the first is measured.

use rustix::process::Pid;

use super::usage::{self, Sample};

pub fn adopt_orphans() {}

pub fn orphans() -> Vec<Pid> {
    Vec::new()
}

/// CPU time is left to the kernel's cap, and is judged when the job has ended.
pub fn sample(leader: Pid) -> Sample {
    Sample {
        memory: usage::resident_memory(leader),
        ..Sample::default()
    }
}
