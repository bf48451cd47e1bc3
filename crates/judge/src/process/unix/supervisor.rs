//! The supervisor's own process: it runs one job at a time, and watches what the job uses.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Seek};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};
use std::{env, path};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};

use super::files::remove_folder;
use super::protocol::{SUPERVISE, receive, send};
use super::tracer::Tracer;
use super::usage::{self, Reaped};
use super::{spawn, tree};
use crate::process::job::{Ending, Exit, Job};
use crate::process::limits::{Excess, Limits};

/// How often a job is measured. Its end is noticed at once.
const TICK: Duration = Duration::from_millis(10);
/// Asks whether a child has ended, without waiting for it or reaping it.
const PEEK: WaitIdOptions = WaitIdOptions::EXITED
    .union(WaitIdOptions::NOHANG)
    .union(WaitIdOptions::NOWAIT);

/// Serves as a supervisor, if this process was started as one.
pub fn supervise_if_asked() -> Option<ExitCode> {
    (env::args_os().nth(1)? == SUPERVISE).then(|| match serve() {
        Ok(()) => ExitCode::SUCCESS,
        Err(_) => ExitCode::FAILURE,
    })
}

fn serve() -> io::Result<()> {
    let connection = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let (wakeups, waker) = UnixStream::pair()?;
    wakeups.set_nonblocking(true)?;
    // Only the connection's end stops a supervisor: the other signals merely wake it.
    for signal in [SIGCHLD, SIGHUP, SIGINT, SIGTERM] {
        signal_hook::low_level::pipe::register(signal, waker.try_clone()?)?;
    }
    tree::adopt_orphans();

    let parent = path::absolute(env::temp_dir())?;
    let scratch = match tempfile::TempDir::with_prefix_in("castout-", &parent) {
        Ok(scratch) => scratch.keep(),
        Err(error) => {
            let (parent, cause) = (parent.display(), error.kind());
            let problem = format!("no folder can be made in {parent}: {cause}");
            return send(&connection, &Err::<(), _>(problem));
        }
    };
    let watcher = Watcher {
        connection,
        wakeups,
    };
    let served = send(&watcher.connection, &Ok::<_, ()>(&scratch)).and_then(|()| watcher.serve());
    remove_folder(&scratch);
    served
}

struct Watcher {
    connection: UnixStream,
    /// Gets a byte whenever a child ends.
    wakeups: UnixStream,
}

impl Watcher {
    fn serve(&self) -> io::Result<()> {
        let mut jobs = BufReader::new(&self.connection);
        while let Ok(job) = receive(&mut jobs) {
            let ending = self.run(&job).map_err(|error| error.to_string());
            send(&self.connection, &ending)?;
        }
        Ok(())
    }

    fn run(&self, job: &Job) -> io::Result<Ending> {
        let (program, arguments) = job.command.split_first().ok_or(ErrorKind::InvalidInput)?;
        let mut stdin = File::open(&job.stdin)?;
        let mut command = Command::new(program);
        command
            .args(arguments)
            .current_dir(&job.folder)
            .env("TMPDIR", &job.temporary)
            .env_remove("RUST_BACKTRACE");
        if env::var_os("ASAN_OPTIONS").is_none() {
            // No judge minds memory that is never freed.
            command.env("ASAN_OPTIONS", "detect_leaks=0");
        }
        let stack_limit = spawn::stack_limit(job.limits);
        let mut tracer = job
            .traced
            .then(|| Tracer::attach(&mut command, stack_limit));
        let limits = Limits {
            // The tracer needs `pre_exec`, which only the start that measures the peak runs.
            wants_peak: job.limits.wants_peak || job.traced,
            ..job.limits
        };
        let streams = [
            &stdin,
            &File::create(&job.stdout)?,
            &File::create(&job.stderr)?,
        ];
        let leader = spawn::spawn(command, streams, limits).map_err(explain_absence)?;

        let mut peak = 0;
        let watched = self.watch(leader, job.limits, tracer.as_mut(), &mut peak);
        let Reaped { exit, time, memory } = end_tree(leader)?;
        // The kernel gives the peak of the largest process, and not of all together.
        let memory = memory.max(peak);
        let by_kernel = (exit == Exit::Signal(libc::SIGXCPU)).then_some(Excess::Time);
        Ok(Ending {
            exit,
            excess: watched?
                .or(job.limits.excess(time, memory, Duration::ZERO))
                .or(by_kernel),
            time,
            memory,
            // The job's descriptor shares this one's position.
            read_stdin: stdin.stream_position()? > 0,
            shortage: tracer.and_then(|tracer| tracer.shortage),
        })
    }

    /// Waits until `leader` ends or exceeds a limit. It is not reaped yet, so its id cannot be
    /// reused.
    fn watch(
        &self,
        leader: Pid,
        limits: Limits,
        mut tracer: Option<&mut Tracer>,
        peak: &mut u64,
    ) -> io::Result<Option<Excess>> {
        let start = Instant::now();
        let (mut next_sample, mut queued) = (TICK, Duration::ZERO);
        let mut last_memory = 0;
        loop {
            self.pause()?;
            if let Some(status) = waitid(WaitId::Pid(leader), PEEK)? {
                match (status.trapping_signal(), &mut tracer) {
                    (Some(stop), Some(tracer)) => tracer.resume(leader, stop),
                    _ if status.stopped() => {}
                    _ => return Ok(None),
                }
            }
            if start.elapsed() >= next_sample {
                let mut used = tree::sample(leader);
                // A process that starts or ends during a sample has its shared pages counted twice,
                // so memory counts once two samples have seen it.
                used.memory = used
                    .memory
                    .min(std::mem::replace(&mut last_memory, used.memory));
                *peak = used.memory.max(*peak);
                queued = queued.max(used.queued);
                let clock = start.elapsed().saturating_sub(queued);
                if let Some(excess) = limits.excess(used.time, used.memory, clock) {
                    return Ok(Some(excess));
                }
                next_sample = start.elapsed() + TICK;
            }
        }
    }

    /// Waits for a tick or a signal, and fails if the connection has closed.
    fn pause(&self) -> io::Result<()> {
        let mut events = [&self.connection, &self.wakeups].map(|fd| PollFd::new(fd, PollFlags::IN));
        match poll(&mut events, Timespec::try_from(TICK).ok().as_ref()) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let _ = (&self.wakeups).read(&mut [0; 64]);
        // Nothing is sent during a job, so any event on the connection means that it has closed.
        if events[0].revents().is_empty() {
            Ok(())
        } else {
            Err(ErrorKind::Interrupted.into())
        }
    }
}

/// The program is known to exist, so "not found" is about its interpreter.
fn explain_absence(error: io::Error) -> io::Error {
    match error.kind() {
        ErrorKind::NotFound => {
            io::Error::other("its interpreter is missing, or its #! line ends in CRLF")
        }
        _ => error,
    }
}

/// Kills `leader` and all its descendants, and gives its exit with what they all used.
fn end_tree(leader: Pid) -> io::Result<Reaped> {
    let _ = kill_process_group(leader, Signal::KILL);
    let mut total = usage::reap(leader)?;
    // Those that left the group become our children as their parents die.
    while waitid(WaitId::All, PEEK).is_ok() {
        let orphans = tree::orphans();
        for &orphan in &orphans {
            let _ = kill_process_group(orphan, Signal::KILL);
            let _ = kill_process(orphan, Signal::KILL);
        }
        if orphans.is_empty() {
            break;
        }
        for orphan in orphans {
            let orphan = usage::reap(orphan)?;
            total.time += orphan.time;
            total.memory = total.memory.max(orphan.memory);
        }
    }
    Ok(total)
}
