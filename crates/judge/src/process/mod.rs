//! Running a command under limits, in a folder of its own, so that nothing of it remains.
//!
//! On Unix, commands are started by a supervisor, which is this executable run afresh: a process
//! inherits its parent's peak memory, and a supervisor's is tiny. A supervisor also owns the scratch
//! folder. When its connection closes, for whatever reason, it ends what it started and removes the
//! folder. On Windows a job object does that work.

mod folders;
mod job;
mod limits;
#[cfg_attr(any(target_os = "linux", target_os = "macos"), path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
#[cfg_attr(
    not(any(target_os = "linux", target_os = "macos", windows)),
    path = "unsupported.rs"
)]
mod platform;
mod workspace;

pub use job::{Ending, Exit, Shortage};
pub use limits::{Excess, Limits};
#[cfg(windows)]
pub use platform::ascii_alias;
#[cfg(any(target_os = "linux", target_os = "macos"))]
pub use platform::detach;
pub use platform::{check_support, is_executable, supervise_if_asked};
pub use workspace::{Stream, Workspace, scratch_file, scratch_folder, store};

use crate::interrupt;
use crate::messages::{Message, verdict};

/// While it lives, Ctrl-C makes runs fail. When it is dropped, every supervisor has cleaned up, and
/// only then does the signal end this process.
pub struct Cleanup {
    _hold: interrupt::Hold,
}

pub fn cleanup() -> Cleanup {
    Cleanup {
        _hold: interrupt::hold(),
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        platform::finish();
    }
}

impl Exit {
    pub fn words(self) -> Message {
        let signal = match self {
            #[cfg(windows)]
            Self::Code(code) => {
                return platform::crash(code).unwrap_or_else(|| verdict::exit_status(code));
            }
            #[cfg(not(windows))]
            Self::Code(code) => return verdict::exit_status(code),
            Self::Signal(signal) => signal,
        };
        let Some(name) = platform::signal_name(signal) else {
            return verdict::signal(signal);
        };
        let cause = match name {
            "SIGSEGV" | "SIGBUS" => verdict::bad_access(),
            "SIGFPE" => verdict::division_by_zero(),
            "SIGABRT" => verdict::aborted(),
            "SIGILL" | "SIGTRAP" => verdict::bad_instruction(),
            _ => return name.into(),
        };
        Message::from(name) + " (" + cause + ")"
    }
}
