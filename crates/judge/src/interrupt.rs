//! Holding back Ctrl-C, and the other requests to end, until unfinished files have been removed.

use std::io;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};

struct Flags {
    /// Whether a signal ends the process at once, as it does while there is no [`Hold`].
    is_fatal: Arc<AtomicBool>,
    /// The signal that is held back, or 0.
    pending: Arc<AtomicUsize>,
}

static FLAGS: LazyLock<Flags> = LazyLock::new(|| {
    let flags = Flags {
        is_fatal: Arc::new(AtomicBool::new(true)),
        pending: Arc::default(),
    };
    system::listen(&flags);
    flags
});

/// While one lives, a signal only makes [`check`] fail. It takes effect when the last is dropped.
pub struct Hold {
    is_outermost: bool,
}

pub fn hold() -> Hold {
    Hold {
        is_outermost: FLAGS.is_fatal.swap(false, SeqCst),
    }
}

pub fn check() -> io::Result<()> {
    match FLAGS.pending.load(SeqCst) {
        0 => Ok(()),
        _ => Err(io::Error::other("interrupted")),
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        if self.is_outermost {
            FLAGS.is_fatal.store(true, SeqCst);
            if let signal @ 1.. = FLAGS.pending.load(SeqCst) {
                system::terminate(signal);
            }
        }
    }
}

#[cfg(unix)]
#[allow(unsafe_code)]
mod system {
    use std::ffi::c_int;

    use signal_hook::consts::TERM_SIGNALS;
    use signal_hook::{flag, low_level};

    use super::{Arc, Flags};

    pub(super) fn listen(flags: &Flags) {
        for signal in signals() {
            // Without its handlers, a signal still ends the process.
            let _ = flag::register_conditional_default(signal, Arc::clone(&flags.is_fatal))
                .and_then(|_| {
                    flag::register_usize(signal, Arc::clone(&flags.pending), signal as usize)
                });
        }
    }

    pub fn terminate(signal: usize) {
        let _ = low_level::emulate_default_handler(signal as c_int);
    }

    /// The requests to end, but for those that the caller has us ignore, as `nohup` does.
    fn signals() -> impl Iterator<Item = c_int> {
        let all = TERM_SIGNALS.iter().chain(&[libc::SIGHUP, libc::SIGXFSZ]);
        all.copied().filter(|&signal| {
            // SAFETY: zeros are a valid `sigaction`, and without a new action the call only fills
            // it.
            unsafe {
                let mut action: libc::sigaction = std::mem::zeroed();
                libc::sigaction(signal, std::ptr::null(), &mut action);
                action.sa_sigaction != libc::SIG_IGN
            }
        })
    }
}

#[cfg(windows)]
#[allow(unsafe_code)]
mod system {
    use std::{process, thread};

    use windows_sys::Win32::Foundation::{FALSE, STATUS_CONTROL_C_EXIT, TRUE};
    use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
    use windows_sys::core::BOOL;

    use super::{FLAGS, Flags, SeqCst};

    pub(super) fn listen(_: &Flags) {
        // SAFETY: the handler is a function, so it outlives every call.
        unsafe { SetConsoleCtrlHandler(Some(handle_event), TRUE) };
    }

    pub fn terminate(_: usize) {
        process::exit(STATUS_CONTROL_C_EXIT);
    }

    /// Runs in a thread of its own, on Ctrl-C, Ctrl-Break or the closing of the window.
    extern "system" fn handle_event(_event: u32) -> BOOL {
        FLAGS.pending.store(1, SeqCst);
        // After the window is closed, Windows ends the process as soon as this handler returns.
        while !FLAGS.is_fatal.load(SeqCst) {
            thread::park();
        }
        FALSE
    }
}
