//! Starting supervisors, reusing them, and stopping them before this process ends.

use std::env;
use std::io::{self, BufReader};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use serde::de::DeserializeOwned;

use super::protocol::{SUPERVISE, receive, send};
use crate::interrupt;
use crate::process::job::{Ending, Job};

/// How soon a wait for a supervisor notices Ctrl-C.
const INTERRUPT_TICK: Duration = Duration::from_millis(20);

static POOL: Mutex<Pool> = Mutex::new(Pool {
    started: Vec::new(),
    idle: Vec::new(),
});

struct Pool {
    started: Vec<(Child, Arc<UnixStream>)>,
    idle: Vec<(Arc<UnixStream>, PathBuf)>,
}

/// Exclusive use of a supervisor, which returns to the pool when this is dropped.
pub struct Supervisor {
    connection: Arc<UnixStream>,
    scratch: PathBuf,
    is_lost: bool,
}

impl Supervisor {
    pub fn take() -> io::Result<Self> {
        interrupt::check()?;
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

    pub fn run(&mut self, job: &Job) -> io::Result<Ending> {
        let reply = send(&*self.connection, job).and_then(|()| reply(&self.connection));
        self.is_lost = reply.is_err();
        if self.is_lost {
            // This stops the job, so that its folder can be removed.
            let _ = self.connection.shutdown(Shutdown::Write);
        }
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
    let mut pool = lock();
    pool.idle.clear();
    for (_, connection) in &pool.started {
        let _ = connection.shutdown(Shutdown::Write);
    }
    for (mut child, _) in pool.started.drain(..) {
        let _ = child.wait();
    }
}

impl Pool {
    fn start(&mut self) -> io::Result<(Arc<UnixStream>, PathBuf)> {
        let (ours, theirs) = UnixStream::pair()?;
        // In its own process group, the supervisor does not get our Ctrl-C, and so can clean up.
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
}

/// The outer error is the connection's, and the inner one the supervisor's.
fn reply<T: DeserializeOwned>(connection: &UnixStream) -> io::Result<io::Result<T>> {
    let tick = Timespec::try_from(INTERRUPT_TICK).ok();
    let mut events = [PollFd::new(connection, PollFlags::IN)];
    while !matches!(poll(&mut events, tick.as_ref()), Ok(1..)) {
        interrupt::check()?;
    }
    let reply: Result<T, String> = receive(BufReader::new(connection))?;
    Ok(reply.map_err(io::Error::other))
}

fn lock() -> MutexGuard<'static, Pool> {
    POOL.lock().unwrap_or_else(PoisonError::into_inner)
}
