//! Watching a job's first thread with `ptrace`, to learn whether a crash is for lack of memory.
//!
//! Every system call stops the thread twice, so only a run that is known to crash is traced.

use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::Pid;

use crate::process::job::Shortage;

const PTRACE_GET_SYSCALL_INFO: u32 = 0x420e;
const SYSCALL_STOP: i32 = libc::SIGTRAP | 0x80;
const EXEC_STOP: i32 = libc::SIGTRAP | libc::PTRACE_EVENT_EXEC << 8;
const ENTRY: u8 = 1;
/// The arguments and the environment lie above the first stack pointer, and count towards the
/// limit.
const ABOVE_STACK: u64 = 256 << 10;

/// `struct ptrace_syscall_info`.
#[derive(Default)]
#[repr(C)]
struct SyscallInfo {
    operation: u8,
    architecture: u32,
    instruction_pointer: u64,
    stack_pointer: u64,
    /// On entry, the call's number and its arguments. On exit, its result.
    words: [u64; 8],
}

pub struct Tracer {
    stack_limit: u64,
    stack_top: Option<u64>,
    /// The bytes that the system call in progress asks for.
    request: Option<u64>,
    pub shortage: Option<Shortage>,
}

impl Tracer {
    pub fn attach(command: &mut Command, stack_limit: u64) -> Self {
        let trace_me = || {
            // SAFETY: this request takes no pointer. Where it is forbidden, the job runs untraced.
            unsafe { libc::ptrace(libc::PTRACE_TRACEME, 0, 0usize, 0usize) };
            Ok(())
        };
        // SAFETY: between fork and exec, `trace_me` makes one system call and nothing else.
        unsafe { command.pre_exec(trace_me) };
        Self {
            stack_limit,
            stack_top: None,
            request: None,
            shortage: None,
        }
    }

    /// Takes note of why `thread` has stopped, and lets it go on.
    pub fn resume(&mut self, thread: Pid, stop: i32) {
        let (thread, mut info) = (thread.as_raw_pid(), SyscallInfo::default());
        let size = size_of::<SyscallInfo>();
        // SAFETY: the kernel writes at most `size` bytes, and any bytes are a valid `SyscallInfo`.
        unsafe { libc::ptrace(PTRACE_GET_SYSCALL_INFO as _, thread, size, &raw mut info) };
        let signal = match (self.stack_top, stop) {
            (None, _) | (_, EXEC_STOP) => {
                self.stack_top = Some(info.stack_pointer);
                let options = (libc::PTRACE_O_TRACESYSGOOD | libc::PTRACE_O_TRACEEXEC) as usize;
                // SAFETY: this request takes no pointer.
                unsafe { libc::ptrace(libc::PTRACE_SETOPTIONS, thread, 0usize, options) };
                0
            }
            (_, SYSCALL_STOP) => {
                self.note_call(&info);
                0
            }
            (Some(top), signal) => {
                let depth = top.saturating_sub(info.stack_pointer);
                if signal == libc::SIGSEGV && depth + ABOVE_STACK >= self.stack_limit {
                    let limit = self.stack_limit;
                    self.shortage
                        .get_or_insert(Shortage::Stack { depth, limit });
                }
                signal
            }
        };
        // SAFETY: this request takes no pointer.
        unsafe { libc::ptrace(libc::PTRACE_SYSCALL, thread, 0usize, signal as usize) };
    }

    fn note_call(&mut self, info: &SyscallInfo) {
        if info.operation == ENTRY {
            self.request = match info.words[0] as libc::c_long {
                libc::SYS_mmap => Some(info.words[2]),
                libc::SYS_mremap => Some(info.words[3]),
                _ => None,
            };
        } else if let Some(bytes) = self.request.take()
            && info.words[0] as i64 == -i64::from(libc::ENOMEM)
        {
            self.shortage.get_or_insert(Shortage::Refused { bytes });
        }
    }
}
