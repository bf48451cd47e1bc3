//! The time and memory that processes have used.

use std::io::{self, ErrorKind};
use std::mem::MaybeUninit;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::process::Pid;

use crate::process::job::Exit;

const MAXRSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

/// What a running command and its descendants have used.
#[derive(Default)]
pub struct Sample {
    pub time: Duration,
    pub memory: u64,
    /// The time spent waiting for a free processor, which is no fault of theirs.
    pub queued: Duration,
}

/// A child that has ended, with what it and the children that it waited for used.
pub struct Reaped {
    pub exit: Exit,
    pub time: Duration,
    pub memory: u64,
}

/// Waits for `child` to end.
pub fn reap(child: Pid) -> io::Result<Reaped> {
    let (mut status, mut usage) = (0, MaybeUninit::<libc::rusage>::zeroed());
    // SAFETY: both pointers are to live values of the types that `wait4` writes.
    while unsafe { libc::wait4(child.as_raw_pid(), &mut status, 0, usage.as_mut_ptr()) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != ErrorKind::Interrupted {
            return Err(error);
        }
    }
    // SAFETY: it is all integers, and was zeroed.
    let usage = unsafe { usage.assume_init() };
    let status = ExitStatus::from_raw(status);
    let duration = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    Ok(Reaped {
        exit: match status.signal() {
            Some(signal) => Exit::Signal(signal),
            None => Exit::Code(status.code().unwrap_or_default()),
        },
        time: duration(usage.ru_utime) + duration(usage.ru_stime),
        memory: usage.ru_maxrss as u64 * MAXRSS_UNIT,
    })
}

/// The resident bytes of a running process.
#[cfg(target_os = "macos")]
pub fn resident_memory(process: Pid) -> u64 {
    let mut usage = MaybeUninit::<libc::rusage_info_v0>::zeroed();
    // SAFETY: the buffer has the type that this flavour writes. It is all integers and was zeroed,
    // so it is valid even if the call fails.
    unsafe {
        libc::proc_pid_rusage(
            process.as_raw_pid(),
            libc::RUSAGE_INFO_V0,
            usage.as_mut_ptr().cast(),
        );
        usage.assume_init().ri_resident_size
    }
}
