//! How this process starts a supervisor and talks to it.

use std::io::{self, BufRead, ErrorKind, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

/// The only argument of a supervisor.
pub const SUPERVISE: &str = "--internal-supervisor";

/// A message is a line of JSON.
pub fn send(mut connection: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    connection.write_all(&line)
}

pub fn receive<T: DeserializeOwned>(mut connection: impl BufRead) -> io::Result<T> {
    let mut line = String::new();
    match connection.read_line(&mut line)? {
        0 => Err(io::Error::new(
            ErrorKind::UnexpectedEof,
            "its supervisor has ended",
        )),
        _ => Ok(serde_json::from_str(&line)?),
    }
}
