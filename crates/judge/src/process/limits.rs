//! What a process may use.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::messages::Message;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time, over all threads and processes.
    pub time: Duration,
    /// Peak resident bytes.
    pub memory: u64,
    /// The bytes of any one file or stream.
    pub output: u64,
    /// Whether even a peak of a few MiB must be measured exactly, which makes a start slower.
    pub wants_peak: bool,
}

impl Limits {
    /// For what is not being judged: a compiler, a checker, a generator.
    pub const TOOL: Self = Self {
        time: Duration::from_secs(30),
        memory: 2 << 30,
        output: 256 << 20,
        wants_peak: false,
    };

    /// The limit on elapsed time, which stops a program that sleeps or waits.
    pub fn wall_time(&self) -> Duration {
        (self.time.saturating_mul(3) / 2).saturating_add(Duration::from_secs(1))
    }

    /// The limit, if any, that this CPU time, memory or elapsed time exceeds.
    pub(super) fn excess(&self, time: Duration, memory: u64, clock: Duration) -> Option<Excess> {
        if memory > self.memory {
            Some(Excess::Memory)
        } else if time > self.time {
            Some(Excess::Time)
        } else {
            (clock > self.wall_time()).then_some(Excess::WallTime)
        }
    }
}

/// A limit that was exceeded.
#[derive(Debug, Serialize, Deserialize)]
pub enum Excess {
    Time,
    WallTime,
    Memory,
    /// With the name of the stream or the file.
    Output(Message),
}
