//! The memory budget, shared between what a command has read and its engine.

use std::path::Path;

use castout_core::Options;
use castout_tasks::read::{self, Noted};

use crate::error::Result;
use crate::io::input::Source;

/// A file that needs no more memory than this is read whatever the budget. The engine then refuses
/// the work, and its message can say how much memory is needed.
const SMALL_FILE: u64 = 1 << 20;

pub struct Budget<'a> {
    options: &'a Options,
    /// The bytes that the command keeps while its engine works.
    reserved: u64,
}

impl<'a> Budget<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self {
            options,
            reserved: 0,
        }
    }

    pub fn reserve(&mut self, bytes: usize) {
        self.reserved += bytes as u64;
    }

    pub fn spare(&self) -> u64 {
        self.options.max_memory().saturating_sub(self.reserved)
    }

    /// Parses a file with `read`, which is told how many items of `bytes_each` there is room for.
    pub fn read<T>(
        &self,
        path: &Path,
        bytes_each: usize,
        read: impl FnOnce(&mut Source, usize) -> Result<Noted<T>, read::Error>,
    ) -> Result<T> {
        let room = usize::try_from(self.spare().max(SMALL_FILE)).unwrap_or(usize::MAX);
        Source::open(path)?.parse(|text| match read(text, room / bytes_each) {
            Err(error) if error.is_past_limit => Err(error.with_help("raise --max-memory")),
            result => result,
        })
    }

    /// The options for an engine, which gets the memory that is spare.
    pub fn options(&self) -> Options {
        self.options.clone().with_max_memory(self.spare())
    }

    /// Adds the reserved bytes to an engine's error, so that its figures match `--max-memory`.
    pub fn restate(&self, mut error: castout_core::Error) -> castout_core::Error {
        if let castout_core::Error::TooMuchMemory { needed, limit, .. } = &mut error {
            *needed = needed.saturating_add(self.reserved);
            *limit = self.options.max_memory();
        }
        error
    }
}
