//! What a program may use, and the flags that change it.

use std::time::Duration;

use castout_tasks::Task;
use serde::{Deserialize, Serialize};

use super::language::Language;
use crate::arguments;

const OUTPUT: u64 = 64 << 20;
const PYTHON_SLOWDOWN: u32 = 5;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time, over all threads and processes.
    pub time: Duration,
    /// Peak resident bytes.
    pub memory: u64,
    /// The bytes of any one file or stream.
    pub output: u64,
}

impl Limits {
    pub const COMPILER: Self = Self {
        time: Duration::from_secs(30),
        memory: 2 << 30,
        output: 256 << 20,
    };

    /// The time on the clock, for a program that sleeps or waits.
    pub fn wall_time(&self) -> Duration {
        (self.time.saturating_mul(3) / 2).saturating_add(Duration::from_secs(1))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// CPU time for a test, such as 500ms [default: the task's; five times that for Python]
    #[arg(long, value_name = "TIME", value_parser = arguments::duration)]
    time_limit: Option<Duration>,
    /// Peak memory for a test, such as 64M [default: the task's]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory_limit: Option<u64>,
    /// The most that a program may write to one file or stream [default: 64MiB]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    output_limit: Option<u64>,
    /// CPU time for the compiler [default: 30s]
    #[arg(long, value_name = "TIME", value_parser = arguments::duration)]
    compile_limit: Option<Duration>,
}

impl LimitArgs {
    /// The flags that were given, each after a space, for another command line.
    pub fn to_flags(&self) -> String {
        let time = |time: Duration| format!("{}s", time.as_secs_f64());
        let size = |bytes: u64| match bytes % (1 << 20) {
            0 => format!("{}M", bytes >> 20),
            _ => format!("{bytes}B"),
        };
        let flags = [
            ("time", self.time_limit.map(time)),
            ("memory", self.memory_limit.map(size)),
            ("output", self.output_limit.map(size)),
            ("compile", self.compile_limit.map(time)),
        ];
        let given = |(name, value): (_, Option<_>)| Some(format!(" --{name}-limit {}", value?));
        flags.into_iter().filter_map(given).collect()
    }

    /// `language` is `None` for a ready executable.
    pub(super) fn for_program(&self, task: &Task, language: Option<Language>) -> Limits {
        let usual_time = match language {
            Some(Language::Python) => task.time_limit * PYTHON_SLOWDOWN,
            _ => task.time_limit,
        };
        Limits {
            time: self.time_limit.unwrap_or(usual_time),
            memory: self.memory_limit.unwrap_or(task.memory_limit),
            output: self.output_limit.unwrap_or(OUTPUT),
        }
    }

    pub(super) fn for_compiler(&self) -> Limits {
        Limits {
            time: self.compile_limit.unwrap_or(Limits::COMPILER.time),
            ..Limits::COMPILER
        }
    }
}

/// Whoever writes `--memory-limit 64` does not mean bytes.
fn size(text: &str) -> Result<u64, String> {
    match arguments::bytes(text)? {
        _ if !text.ends_with(char::is_alphabetic) => Err(format!("give a unit, as in {text}M")),
        bytes => Ok(bytes),
    }
}

/// A size, as a message gives it.
pub fn show_size(bytes: u64) -> String {
    let (unit, name) = match bytes {
        ..1024 => (1, "bytes"),
        1024..0x10_0000 => (1 << 10, "KiB"),
        0x10_0000..0x2_0000_0000 => (1 << 20, "MiB"),
        _ => (1 << 30, "GiB"),
    };
    let tenths = (bytes as f64 * 10.0 / f64::from(unit)).round();
    format!("{} {name}", tenths / 10.0)
}
