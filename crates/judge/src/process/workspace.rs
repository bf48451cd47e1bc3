//! An empty folder for one run, and its standard streams.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::mem;
use std::path::{Path, PathBuf};

use super::folders::{Folders, new_folder};
use super::job::{Ending, Job};
use super::limits::{Excess, Limits};
use super::platform::{Supervisor, check_support};
use crate::content::Content;
use crate::messages::verdict;

/// Somewhere that a command writes.
#[derive(Clone, Copy)]
pub enum Stream<'a> {
    Output,
    Error,
    /// A file in its folder.
    File(&'a str),
}

/// What the run left is removed when this is dropped.
pub struct Workspace {
    supervisor: Supervisor,
    folders: Folders,
    is_kept: bool,
    /// Whether a run looks for a [`Shortage`](super::Shortage).
    pub traced: bool,
}

impl Workspace {
    pub fn new() -> io::Result<Self> {
        let supervisor = Supervisor::take()?;
        Ok(Self {
            folders: Folders::take(supervisor.scratch())?,
            supervisor,
            is_kept: false,
            traced: false,
        })
    }

    /// Runs a compiler or the like, which takes no input, in a new folder that has `files`.
    pub fn run_tool(
        command: &[OsString],
        files: &[(&str, &[u8])],
        limits: Limits,
    ) -> io::Result<(Self, Ending)> {
        let mut workspace = Self::new()?;
        for (name, bytes) in files {
            fs::write(workspace.folder().join(name), bytes)?;
        }
        let ending = workspace.run(command, &Content::empty(), limits)?;
        Ok((workspace, ending))
    }

    /// The command's current folder.
    pub fn folder(&self) -> PathBuf {
        self.folders.work.clone()
    }

    /// Runs `command` until it and all that it started have ended.
    pub fn run(
        &mut self,
        command: &[OsString],
        stdin: &Content,
        limits: Limits,
    ) -> io::Result<Ending> {
        let job = Job {
            command: command.to_vec(),
            folder: self.folder(),
            temporary: self.folders.temporary.clone(),
            stdin: self.folders.beside("stdin"),
            stdout: self.path(Stream::Output),
            stderr: self.path(Stream::Error),
            limits,
            traced: self.traced,
        };
        stdin.write_to(&job.stdin)?;
        let given = self.file_names()?;
        let mut ending = self.supervisor.run(&job)?;

        // A program may ignore the signal for a file that is too large, so the sizes are checked
        // and not the exit.
        let names = self.file_names()?;
        let written = names.iter().filter(|name| !given.contains(name));
        let too_large = [
            (Stream::Output, verdict::standard_output()),
            (Stream::Error, verdict::standard_error()),
        ]
        .into_iter()
        .chain(written.map(|name| (Stream::File(name), name.into())))
        .find(|&(stream, _)| self.size(stream) > limits.output);
        if let Some((_, name)) = too_large {
            ending.excess = Some(Excess::Output(name));
        }
        Ok(ending)
    }

    /// The first `most` bytes. What is missing, or is no ordinary file, is empty.
    pub fn read(&self, stream: Stream, most: u64) -> io::Result<Vec<u8>> {
        self.read_range(stream, 0, most)
    }

    /// The same, as text.
    pub fn text(&self, stream: Stream, most: u64) -> io::Result<String> {
        Ok(String::from_utf8_lossy(&self.read(stream, most)?).into_owned())
    }

    /// The whole stream, which can be read for as long as the workspace lives.
    pub fn content(&self, stream: Stream) -> Content {
        match self.size(stream) {
            0 => Content::empty(),
            _ => Content::File(self.path(stream)),
        }
    }

    pub fn stderr_tail(&self, most: u64) -> io::Result<Vec<u8>> {
        let start = self.size(Stream::Error).saturating_sub(most);
        self.read_range(Stream::Error, start, most)
    }

    /// What is in the command's folder, in order.
    pub fn file_names(&self) -> io::Result<Vec<String>> {
        let entries = match fs::read_dir(self.folder()) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let names = entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
        let mut names = names.collect::<io::Result<Vec<_>>>()?;
        names.sort();
        Ok(names)
    }

    /// Gives the command's folder, which then lasts until the [`Cleanup`](super::Cleanup).
    pub fn keep(mut self) -> PathBuf {
        self.is_kept = true;
        self.folder()
    }

    fn path(&self, stream: Stream) -> PathBuf {
        match stream {
            Stream::Output => self.folders.beside("stdout"),
            Stream::Error => self.folders.beside("stderr"),
            Stream::File(name) => self.folder().join(name),
        }
    }

    pub fn size(&self, stream: Stream) -> u64 {
        let file = self.path(stream).metadata().ok();
        file.filter(|it| it.is_file()).map_or(0, |it| it.len())
    }

    fn read_range(&self, stream: Stream, start: u64, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if self.size(stream) > start {
            let mut file = File::open(self.path(stream))?;
            file.seek(SeekFrom::Start(start))?;
            file.take(most).read_to_end(&mut bytes)?;
        }
        if cfg!(windows) {
            // On Windows, a program's LF is written as CRLF.
            let mut next = bytes.clone().into_iter().skip(1);
            bytes.retain(|&byte| (byte, next.next()) != (b'\r', Some(b'\n')));
        }
        Ok(bytes)
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        if !self.is_kept {
            let remove = |stream| fs::remove_file(self.folders.beside(stream)).is_ok();
            let are_gone = ["stdin", "stdout", "stderr"].map(remove) == [true; 3];
            mem::take(&mut self.folders).give_back(are_gone);
        }
    }
}

/// An empty folder that lasts until the [`Cleanup`](super::Cleanup).
pub fn scratch_folder() -> io::Result<PathBuf> {
    new_folder(Supervisor::take()?.scratch())
}

/// A copy of `content` called `name`, alone in a [`scratch_folder`].
pub fn scratch_file(name: impl AsRef<Path>, content: &Content) -> io::Result<PathBuf> {
    let path = scratch_folder()?.join(name);
    content.write_to(&path).map(|()| path)
}

/// Copies `content` to a file that lasts until the [`Cleanup`](super::Cleanup), so that it takes no
/// memory and a recipe runs only once. A platform without scratch folders keeps it in memory.
pub fn store(content: &Content) -> io::Result<Content> {
    match content {
        Content::File(_) => Ok(content.clone()),
        _ if check_support().is_err() => Ok(content.read()?.into()),
        _ => scratch_file("test", content).map(Content::File),
    }
}
