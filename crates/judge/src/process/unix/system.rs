//! The calls of process control that have no safe wrapper.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::mem::MaybeUninit;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit, setsid};

use super::super::{Exit, Limits};

const MAXRSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };
/// A limit that a supervisor's own memory cannot make a job pass.
#[cfg(target_os = "linux")]
const FAR_ABOVE_OURS: u64 = 16 << 20;

/// A child that has ended, with what it and the children that it waited for used.
pub struct Reaped {
    pub exit: Exit,
    pub time: Duration,
    pub memory: u64,
}

/// The stack that a job gets: its memory limit, unless this process may not give that much.
pub fn stack_limit(limits: Limits) -> u64 {
    // With less than 8 MiB, a program could not start far enough to pass its limit.
    let wanted = limits.memory.max(8 << 20) & !0xffff;
    wanted.min(getrlimit(Resource::Stack).maximum.unwrap_or(u64::MAX))
}

/// Starts `command` on these standard `streams`, confined to `limits`.
pub fn spawn(mut command: Command, streams: [&File; 3], limits: Limits) -> io::Result<Pid> {
    let confine = confinement(limits);
    #[cfg(target_os = "linux")]
    if !limits.wants_peak && limits.memory >= FAR_ABOVE_OURS {
        // SAFETY: `confine` makes only system calls.
        return unsafe { super::vfork_linux::spawn(&command, streams, confine) };
    }
    let [stdin, stdout, stderr] = streams.map(File::try_clone);
    command.stdin(stdin?).stdout(stdout?).stderr(stderr?);
    // SAFETY: between fork and exec, `confine` makes only system calls: no allocation and no lock.
    unsafe { command.pre_exec(confine) };
    Ok(Pid::from_child(&command.spawn()?))
}

/// What gives a new process a session of its own and the kernel's limits.
///
/// The cap on time is only a backstop, well above the limit. Memory has none, as the kernel would
/// count what is reserved and never touched, such as a whole stack for each thread.
fn confinement(limits: Limits) -> impl Fn() -> io::Result<()> {
    let caps = [
        (Resource::Core, 0),
        (Resource::Cpu, limits.time.as_secs().saturating_add(2)),
        (Resource::Fsize, limits.output.saturating_add(1)),
        (Resource::Stack, stack_limit(limits)),
    ];
    let caps = caps.map(|(resource, cap)| {
        let maximum = getrlimit(resource).maximum;
        // The kernel scales some caps, and a huge one would wrap.
        let current = [maximum, (cap < 1 << 40).then_some(cap)]
            .into_iter()
            .flatten()
            .min();
        (resource, Rlimit { current, maximum })
    });
    move || {
        setsid()?;
        #[cfg(target_os = "linux")]
        rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
        for (resource, cap) in caps {
            // macOS refuses some caps, and the supervisor measures the job in any case.
            let _ = setrlimit(resource, cap);
        }
        Ok(())
    }
}

/// Keeps `command` out of this process's group, and away from the pipes that a shell handed down
/// beside the standard streams, whose readers would wait for it.
pub fn detach(command: &mut Command) {
    command.process_group(0);
    for entry in fs::read_dir("/dev/fd").into_iter().flatten().flatten() {
        if let Ok(descriptor @ 3..) = entry.file_name().to_string_lossy().parse() {
            // SAFETY: this closes nothing here, and only fails if the descriptor is not open.
            unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) };
        }
    }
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
