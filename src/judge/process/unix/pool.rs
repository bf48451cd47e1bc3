//! Starting supervisors, reusing them, and seeing them off before this process ends.

use std::io::{self, BufReader};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{env, thread};

use serde::de::DeserializeOwned;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use super::super::{Ending, Job};
use super::{SUPERVISE, receive, send};

/// After a signal this stays locked, so other threads stop before they can report its effects.
static POOL: Mutex<Pool> = Mutex::new(Pool {
    started: Vec::new(),
    idle: Vec::new(),
    watches_signals: false,
});

struct Pool {
    started: Vec<(Child, Arc<UnixStream>)>,
    idle: Vec<(Arc<UnixStream>, PathBuf)>,
    watches_signals: bool,
}

/// The sole use of a supervisor, which goes back to the pool when this is dropped.
pub struct Supervisor {
    connection: Arc<UnixStream>,
    scratch: PathBuf,
    is_lost: bool,
}

impl Supervisor {
    pub fn hire() -> io::Result<Self> {
        let mut pool = lock();
        let (connection, scratch) = match pool.idle.pop() {
            Some(idle) => idle,
            None => pool.start()?,
        };
        Ok(Self {
            connection,
            scratch,
            is_lost: false,
        })
    }

    /// A folder that lasts as long as the supervisor's process.
    pub fn scratch(&self) -> &Path {
        &self.scratch
    }

    pub(in super::super) fn run(&mut self, job: &Job) -> io::Result<Ending> {
        let reply = send(&*self.connection, job).and_then(|()| reply(&self.connection));
        self.is_lost = reply.is_err();
        reply?
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        let mut pool = lock();
        if !self.is_lost {
            let scratch = std::mem::take(&mut self.scratch);
            pool.idle.push((Arc::clone(&self.connection), scratch));
        }
    }
}

/// Ends every supervisor, and waits until their folders are gone.
pub fn finish() {
    lock().dismiss();
}

/// Holds back Ctrl-C for the length of some short `work`.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _pool = lock();
    work()
}

impl Pool {
    fn start(&mut self) -> io::Result<(Arc<UnixStream>, PathBuf)> {
        if !self.watches_signals {
            watch_signals()?;
            self.watches_signals = true;
        }
        let (ours, theirs) = UnixStream::pair()?;
        // In a group of its own, it outlives a signal to ours and can clean up.
        let child = Command::new(env::current_exe()?)
            .arg(SUPERVISE)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .process_group(0)
            .spawn()?;
        let connection = Arc::new(ours);
        self.started.push((child, Arc::clone(&connection)));
        let scratch = reply(&connection)??;
        Ok((connection, scratch))
    }

    fn dismiss(&mut self) {
        self.idle.clear();
        for (_, connection) in &self.started {
            let _ = connection.shutdown(Shutdown::Write);
        }
        for (mut child, _) in self.started.drain(..) {
            let _ = child.wait();
        }
    }
}

/// The outer error is the connection's, and the inner one the supervisor's.
fn reply<T: DeserializeOwned>(connection: &UnixStream) -> io::Result<io::Result<T>> {
    let reply: Result<T, String> = receive(BufReader::new(connection))?;
    Ok(reply.map_err(io::Error::other))
}

/// Supervisors clean up however this process ends. This makes them do so before it ends.
fn watch_signals() -> io::Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM])?;
    thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            let mut pool = lock();
            pool.dismiss();
            crate::progress::erase();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

fn lock() -> MutexGuard<'static, Pool> {
    POOL.lock().unwrap_or_else(PoisonError::into_inner)
}
