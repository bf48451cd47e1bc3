//! Starting a job, and watching what it uses.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, thread};

use windows_sys::Win32::Foundation::{
    ERROR_BAD_EXE_FORMAT, ERROR_EXE_MACHINE_TYPE_MISMATCH, STATUS_CONTROL_C_EXIT,
};

use super::scratch;
use super::system::ProcessTree;
use crate::interrupt;
use crate::messages::verdict;
use crate::process::job::{Ending, Exit, Job};
use crate::process::limits::Excess;

/// How often a job is measured. Its end is noticed at once.
const TICK: Duration = Duration::from_millis(10);
/// The most ticks to wait for killed processes to end, or for Ctrl-C to reach us.
const MAX_WAIT_TICKS: usize = 200;
/// Windows counts a global array or an allocation in full, touched or not, while a judge counts
/// only resident pages. So the job's cap is only a fallback, this far above the limit.
const COMMIT_MARGIN: u64 = 4 << 30;

pub struct Supervisor {
    scratch: PathBuf,
}

impl Supervisor {
    pub fn take() -> io::Result<Self> {
        interrupt::check()?;
        scratch::folder().map(|scratch| Self { scratch })
    }

    /// A folder that lasts until the [`Cleanup`](super::super::Cleanup).
    pub fn scratch(&self) -> &Path {
        &self.scratch
    }

    pub fn run(&mut self, job: &Job) -> io::Result<Ending> {
        let mut stdin = File::open(&job.stdin)?;
        let given = file_sizes(&job.folder).collect();
        let cap = job.limits.memory.saturating_add(COMMIT_MARGIN);
        let mut tree = ProcessTree::start(command(job)?.stdin(stdin.try_clone()?), cap)
            .map_err(explain_format)?;

        let mut memory = 0;
        let watched = watch(job, &tree, &given, &mut memory);
        let code = tree.end()?;
        wait_until(|| tree.members().is_empty());
        if code == STATUS_CONTROL_C_EXIT {
            // Ctrl-Break and a closed window reach the job too, and may reach it first.
            wait_until(|| interrupt::check().is_err());
        }
        interrupt::check()?;
        let (time, memory) = (tree.time()?, memory.max(tree.memory()));
        Ok(Ending {
            exit: Exit::Code(code),
            excess: watched?.or(job.limits.excess(time, memory, Duration::ZERO)),
            time,
            memory,
            // The job's handle shares this one's position.
            read_stdin: stdin.stream_position()? > 0,
            shortage: None,
        })
    }
}

fn command(job: &Job) -> io::Result<Command> {
    let (program, arguments) = job.command.split_first().ok_or(ErrorKind::InvalidInput)?;
    // The parts of GCC find their DLLs beside `g++.exe` only through the path.
    let mut path = OsString::from(Path::new(program).parent().unwrap_or(&job.folder));
    path.push(";");
    path.push(env::var_os("PATH").unwrap_or_default());
    let mut command = Command::new(program);
    command
        .args(arguments)
        .current_dir(&job.folder)
        .env("PATH", path)
        .envs(["TMP", "TEMP", "TMPDIR"].map(|name| (name, &job.temporary)))
        // Python would read and write in the system's code page.
        .env("PYTHONUTF8", "1")
        .env_remove("PYTHONIOENCODING")
        .env_remove("RUST_BACKTRACE")
        .stdout(File::create(&job.stdout)?)
        .stderr(File::create(&job.stderr)?);
    Ok(command)
}

/// Waits until the first process ends, or the job passes a limit.
fn watch(
    job: &Job,
    tree: &ProcessTree,
    given: &HashMap<OsString, u64>,
    peak: &mut u64,
) -> io::Result<Option<Excess>> {
    let start = Instant::now();
    loop {
        *peak = tree.memory().max(*peak);
        if tree.ends_within(TICK) {
            return Ok(None);
        }
        interrupt::check()?;
        let excess = job.limits.excess(tree.time()?, *peak, start.elapsed());
        if let Some(excess) = excess.or_else(|| excess_output(job, given)) {
            return Ok(Some(excess));
        }
    }
}

/// The output that has exceeded its limit, if any. Windows cannot cap a file's size, so sizes are
/// polled.
fn excess_output(job: &Job, given: &HashMap<OsString, u64>) -> Option<Excess> {
    let streams = [
        (verdict::standard_output(), size(&job.stdout)),
        (verdict::standard_error(), size(&job.stderr)),
    ];
    let grown = file_sizes(&job.folder)
        .filter(|(name, size)| given.get(name).is_none_or(|given| size > given))
        .map(|(name, size)| (name.display().into(), size));
    let mut written = streams.into_iter().chain(grown);
    let (name, _) = written.find(|&(_, size)| size > job.limits.output)?;
    Some(Excess::Output(name))
}

fn file_sizes(folder: &Path) -> impl Iterator<Item = (OsString, u64)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    // A folder's own entry is out of date while the file is open.
    entries.map(|entry| (entry.file_name(), size(&entry.path())))
}

fn size(file: &Path) -> u64 {
    file.metadata().map_or(0, |file| file.len())
}

fn wait_until(is_done: impl Fn() -> bool) {
    for _ in (0..MAX_WAIT_TICKS).take_while(|_| !is_done()) {
        thread::sleep(TICK);
    }
}

/// Windows' own words are "%1 is not a valid Win32 application".
fn explain_format(error: io::Error) -> io::Error {
    match error.raw_os_error().map(i32::cast_unsigned) {
        Some(ERROR_BAD_EXE_FORMAT | ERROR_EXE_MACHINE_TYPE_MISMATCH) => io::Error::other(
            "it is no program for this Windows, or its global arrays take about 2 GiB or more",
        ),
        _ => error,
    }
}
