//! The calls of process control that have no safe wrapper.

use std::ffi::OsString;
use std::fs::File;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{LazyLock, OnceLock};
use std::time::Duration;
use std::{io, ptr};

use windows_sys::Win32::Foundation::{HANDLE, NTSTATUS, WAIT_TIMEOUT};
use windows_sys::Win32::Storage::FileSystem::GetShortPathNameW;
use windows_sys::Win32::System::Console::{
    CONSOLE_MODE, ENABLE_PROCESSED_INPUT, GetConsoleMode, SetConsoleMode,
};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SEM_NOOPENFILEERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_JOB_MEMORY, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, GetCurrentProcess, OpenProcess,
    PROCESS_QUERY_LIMITED_INFORMATION, WaitForSingleObject,
};
use windows_sys::core::BOOL;

/// The most processes of a job that are measured.
const MAX_SAMPLED: usize = 1024;

#[link(name = "ntdll")]
unsafe extern "system" {
    /// `ResumeThread` needs a handle that the standard library keeps to itself.
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// A process and all that it starts. They end when this is dropped, or when this process does.
pub struct ProcessTree {
    job: JobObject,
    leader: Child,
}

impl ProcessTree {
    /// Starts `command`. The whole tree may commit at most `most_committed` bytes.
    pub fn start(command: &mut Command, most_committed: u64) -> io::Result<Self> {
        prepare_this_process();
        LazyLock::force(&CONSOLE_INPUT);
        let job = JobObject::new(Some(most_committed))?;
        // Suspended, it cannot start a child before it is in the job. In its own group, it gets no
        // Ctrl-C.
        let flags = CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP;
        let mut leader = command.creation_flags(flags).spawn()?;
        if let Err(error) = job.adopt(leader.as_raw_handle()) {
            let _ = leader.kill();
            return Err(error);
        }
        // SAFETY: `leader` keeps the handle open.
        match unsafe { NtResumeProcess(leader.as_raw_handle()) } {
            0.. => Ok(Self { job, leader }),
            status => Err(io::Error::other(format!("it did not start ({status:#X})"))),
        }
    }

    /// Waits up to `time` for the first process to end, and returns whether it has.
    pub fn ends_within(&self, time: Duration) -> bool {
        let (leader, milliseconds) = (self.leader.as_raw_handle(), time.as_millis() as u32);
        // SAFETY: `self` keeps the handle open.
        unsafe { WaitForSingleObject(leader, milliseconds) != WAIT_TIMEOUT }
    }

    /// Kills them all, and gives the exit status of the first.
    pub fn end(&mut self) -> io::Result<i32> {
        // SAFETY: `self` keeps the handle open.
        checked(unsafe { TerminateJobObject(self.job.0.as_raw_handle(), 1) })?;
        let status = self.leader.wait()?;
        CONSOLE_INPUT.iter().for_each(ConsoleInput::restore);
        Ok(status.code().unwrap_or_default())
    }

    /// The CPU time of all the processes, including those that have ended.
    pub fn time(&self) -> io::Result<Duration> {
        let mut used = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: it is the structure of this class.
        unsafe {
            self.job
                .query(JobObjectBasicAccountingInformation, &mut used)
        }?;
        let ticks = (used.TotalUserTime + used.TotalKernelTime).unsigned_abs();
        Ok(Duration::from_nanos(ticks * 100))
    }

    /// Resident bytes: what they all have now, or the peak of any one if that is more.
    pub fn memory(&self) -> u64 {
        let others = (self.members().into_iter()).filter(|&id| id != self.leader.id());
        let mut all: Vec<_> = others.filter_map(open).map(|it| counters(&it)).collect();
        all.push(counters(&self.leader));
        let together = all.iter().map(|one| one.WorkingSetSize as u64).sum();
        let peaks = all.iter().map(|one| one.PeakWorkingSetSize as u64);
        peaks.fold(together, u64::max)
    }

    /// The ids of the processes that are still running.
    pub fn members(&self) -> Vec<u32> {
        /// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its list.
        #[repr(C)]
        struct List {
            assigned: u32,
            listed: u32,
            ids: [usize; MAX_SAMPLED],
        }
        let mut list = List {
            assigned: 0,
            listed: 0,
            ids: [0; MAX_SAMPLED],
        };
        // SAFETY: it is the structure of this class. With too many, the call lists what fits.
        let _ = unsafe { self.job.query(JobObjectBasicProcessIdList, &mut list) };
        let ids = list.ids.iter().take(list.listed as usize);
        ids.map(|&id| id as u32).collect()
    }
}

/// Its processes end when its handle closes.
struct JobObject(OwnedHandle);

impl JobObject {
    fn new(most_committed: Option<u64>) -> io::Result<Self> {
        // SAFETY: both arguments may be null, and the result is null or a handle that is ours.
        let handle = unsafe { owned(CreateJobObjectW(ptr::null(), ptr::null())) };
        let handle = handle.ok_or_else(io::Error::last_os_error)?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        if let Some(bytes) = most_committed.and_then(|bytes| isize::try_from(bytes).ok()) {
            limits.BasicLimitInformation.LimitFlags |= JOB_OBJECT_LIMIT_JOB_MEMORY;
            limits.JobMemoryLimit = bytes.unsigned_abs();
        }
        // SAFETY: the handle is open, and `limits` is the structure of this class.
        checked(unsafe {
            SetInformationJobObject(
                handle.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                (&raw const limits).cast(),
                size_of_val(&limits) as u32,
            )
        })?;
        Ok(Self(handle))
    }

    fn adopt(&self, process: HANDLE) -> io::Result<()> {
        // SAFETY: the call reads no memory of ours, and checks its handles.
        checked(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), process) })
    }

    /// # Safety
    /// `T` must be the structure that `class` writes.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS, out: &mut T) -> io::Result<()> {
        let (job, size) = (self.0.as_raw_handle(), size_of::<T>() as u32);
        let out = ptr::from_mut(out).cast();
        // SAFETY: the handle is open, and at most `size` bytes are written.
        checked(unsafe { QueryInformationJobObject(job, class, out, size, ptr::null_mut()) })
    }
}

static CONSOLE_INPUT: LazyLock<Option<ConsoleInput>> = LazyLock::new(|| {
    let input = File::options()
        .read(true)
        .write(true)
        .open(r"\\.\CONIN$")
        .ok()?;
    let usual = console_mode(&input);
    Some(ConsoleInput { input, usual })
});

/// The console's input, which programs share with us, and its mode before any of them ran.
struct ConsoleInput {
    input: File,
    usual: CONSOLE_MODE,
}

impl ConsoleInput {
    /// A program that is killed in `getch` leaves a mode in which Ctrl-C is only a key.
    fn restore(&self) {
        if self.usual & !console_mode(&self.input) & ENABLE_PROCESSED_INPUT != 0 {
            // SAFETY: `self` keeps the handle open.
            unsafe { SetConsoleMode(self.input.as_raw_handle(), self.usual) };
        }
    }
}

/// 0 where it cannot be read.
fn console_mode(console: &File) -> CONSOLE_MODE {
    let mut mode = 0;
    // SAFETY: the handle is open, and one mode is written.
    unsafe { GetConsoleMode(console.as_raw_handle(), &mut mode) };
    mode
}

/// Gives this process what its children inherit: no dialog after a crash or for a missing DLL, and
/// a job that ends them if we are killed before they are in their own.
fn prepare_this_process() {
    static OWN_JOB: OnceLock<Option<JobObject>> = OnceLock::new();
    OWN_JOB.get_or_init(|| {
        // SAFETY: neither call takes a pointer.
        let this = unsafe {
            SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
            GetCurrentProcess()
        };
        (JobObject::new(None).ok()).filter(|job| job.adopt(this).is_ok())
    });
}

fn open(id: u32) -> Option<OwnedHandle> {
    // SAFETY: the result is null or a handle that is ours.
    unsafe { owned(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id)) }
}

/// The peak outlasts the process. All are 0 where they cannot be read.
fn counters(process: &impl AsRawHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and at most `size` bytes are written.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters
}

/// A name in ASCII for an existing path, and without spaces if it can be. Only some disks keep the
/// short names that serve for this.
pub fn ascii_alias(path: &Path) -> Option<PathBuf> {
    let is_ascii = path.as_os_str().is_ascii();
    let is_plain = is_ascii && !path.as_os_str().as_encoded_bytes().contains(&b' ');
    let short = if is_plain { None } else { short_name(path) };
    short.or_else(|| is_ascii.then(|| path.to_owned()))
}

fn short_name(path: &Path) -> Option<PathBuf> {
    let long: Vec<u16> = path.as_os_str().encode_wide().chain([0]).collect();
    let mut short = [0; 1024];
    // SAFETY: `long` ends in a zero, and at most the length of `short` is written.
    let length = unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), short.len() as _) };
    let short = OsString::from_wide(short.get(..length as usize)?);
    (!short.is_empty() && short.is_ascii()).then(|| short.into())
}

/// # Safety
/// `handle` must be null, or open and owned by nothing else.
unsafe fn owned(handle: HANDLE) -> Option<OwnedHandle> {
    // SAFETY: the caller promises it.
    unsafe { HandleOrNull::from_raw_handle(handle) }
        .try_into()
        .ok()
}

fn checked(succeeded: BOOL) -> io::Result<()> {
    match succeeded {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
