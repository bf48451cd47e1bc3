//! Starting a job without a copy of this process, which costs half as much as a small program's
//! whole run. The price is that the kernel counts our few MiB towards the job's peak memory.

use std::convert::Infallible;
use std::ffi::{CString, OsStr, c_char, c_int, c_void};
use std::fs::File;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::process::Command;
use std::{env, io, iter, ptr};

use rustix::process::{Pid, chdir};

use super::usage;

/// The child's stack until it runs the program, in words that are aligned as a stack must be.
const STACK_WORDS: usize = 4 << 10;

/// Starts the program of `command` with its arguments, variables and folder, on these standard
/// `streams`.
///
/// # Safety
/// `prepare` runs in the child, on this process's memory. It may only make system calls, and must
/// not panic.
pub unsafe fn spawn(
    command: &Command,
    streams: [&File; 3],
    prepare: impl Fn() -> io::Result<()>,
) -> io::Result<Pid> {
    let text = |word: &OsStr| CString::new(word.as_bytes());
    let entry = |name: &OsStr, value: &OsStr| text(&[name, value].join("=".as_ref()));
    let words = iter::once(command.get_program()).chain(command.get_args());
    let words = words.map(text).collect::<Result<Vec<_>, _>>()?;
    let is_kept = |name: &OsStr| command.get_envs().all(|(changed, _)| changed != name);
    let kept = env::vars_os().filter(|(name, _)| is_kept(name));
    let set = (command.get_envs()).filter_map(|(name, value)| Some(entry(name, value?)));
    let variables = kept.map(|(name, value)| entry(&name, &value)).chain(set);
    let variables = variables.collect::<Result<Vec<_>, _>>()?;
    let folder = text(
        command
            .get_current_dir()
            .map_or(".".as_ref(), AsRef::as_ref),
    )?;
    let (arguments, environment) = (pointers(&words), pointers(&variables));

    let execute = || -> io::Result<Infallible> {
        for (number, stream) in (0..).zip(streams) {
            // SAFETY: the child has its own table of descriptors.
            if unsafe { libc::dup2(stream.as_raw_fd(), number) } < 0 {
                return Err(io::Error::last_os_error());
            }
        }
        chdir(&*folder)?;
        prepare()?;
        // SAFETY: the child has its own table of handlers, where Rust has this signal ignored. Both
        // lists end in a null pointer, and their strings outlive the call.
        unsafe {
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            libc::execvpe(arguments[0], arguments.as_ptr(), environment.as_ptr());
        }
        Err(io::Error::last_os_error())
    };
    let mut failure = None;
    let mut child: &mut dyn FnMut() = &mut || failure = execute().err();
    let mut stack = Vec::<u128>::with_capacity(STACK_WORDS);
    let top = stack.spare_capacity_mut().as_mut_ptr_range().end;
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: this thread sleeps until the child has run the program or ended, so the child has the
    // closure, the stack and `errno` to itself. A supervisor's signal handlers only write to a
    // socket, which is as harmless there as here.
    let child = unsafe { libc::clone(enter, top.cast(), flags, (&raw mut child).cast()) };
    let child = Pid::from_raw(child.max(0)).ok_or_else(io::Error::last_os_error)?;
    match failure {
        Some(error) => usage::reap(child).and(Err(error)),
        None => Ok(child),
    }
}

/// When this returns, the child ends.
extern "C" fn enter(closure: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes a pointer to a live value of this type.
    unsafe { (*closure.cast::<&mut dyn FnMut()>())() };
    libc::EXIT_FAILURE
}

fn pointers(strings: &[CString]) -> Vec<*const c_char> {
    let each = strings.iter().map(|string| string.as_ptr());
    each.chain([ptr::null()]).collect()
}
