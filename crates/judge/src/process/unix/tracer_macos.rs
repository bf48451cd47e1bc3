//! macOS lets no ordinary process watch another's system calls, so no shortage is ever found.

use std::process::Command;

use rustix::process::Pid;

use crate::process::job::Shortage;

pub struct Tracer {
    pub shortage: Option<Shortage>,
}

impl Tracer {
    pub fn attach(_: &mut Command, _stack_limit: u64) -> Self {
        Self { shortage: None }
    }

    pub fn resume(&mut self, _: Pid, _stop: i32) {}
}
