//! Starting a process under the kernel's limits.

use std::fs::{self, File};
use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit, setsid};

use crate::process::limits::Limits;

/// After `vfork`, the supervisor's few MiB count towards the job's peak. They cannot exceed a limit
/// of this size.
#[cfg(target_os = "linux")]
const MIN_MEMORY_FOR_VFORK: u64 = 16 << 20;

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
    if !limits.wants_peak && limits.memory >= MIN_MEMORY_FOR_VFORK {
        // SAFETY: `confine` makes only system calls.
        return unsafe { super::vfork_linux::spawn(&command, streams, confine) };
    }
    let [stdin, stdout, stderr] = streams.map(File::try_clone);
    command.stdin(stdin?).stdout(stdout?).stderr(stderr?);
    // SAFETY: between fork and exec, `confine` makes only system calls: no allocation and no lock.
    unsafe { command.pre_exec(confine) };
    Ok(Pid::from_child(&command.spawn()?))
}

/// A hook that gives a new process its own session and the kernel's limits.
///
/// The cap on CPU time is only a fallback, well above the limit. Memory has no cap, as the kernel
/// would count what is reserved and never touched, such as a whole stack for each thread.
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

/// Starts `command` in its own process group, and without any further pipes that a shell passed to
/// us, whose readers would otherwise wait for it to end.
pub fn detach(command: &mut Command) {
    command.process_group(0);
    for entry in fs::read_dir("/dev/fd").into_iter().flatten().flatten() {
        if let Ok(descriptor @ 3..) = entry.file_name().to_string_lossy().parse() {
            // SAFETY: this closes nothing here, and only fails if the descriptor is not open.
            unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) };
        }
    }
}
