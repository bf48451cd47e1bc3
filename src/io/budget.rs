//! The memory budget, shared between what a command has read and its engine.

use std::path::Path;

use castout_core::Options;
use castout_tasks::read::{self, Noted};

use crate::error::Result;
use crate::io::input::Source;

/// A file that fits in this is always read, which leaves the refusal to an engine and its estimate.
const SMALL_FILE: u64 = 1 << 20;

pub struct Budget<'a> {
    options: &'a Options,
    /// The bytes that the command keeps while its engine works.
    held: u64,
}

impl<'a> Budget<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self { options, held: 0 }
    }

    pub fn hold(&mut self, bytes: usize) {
        self.held += bytes as u64;
    }

    pub fn spare(&self) -> u64 {
        self.options.max_memory().saturating_sub(self.held)
    }

    /// What `read` makes of a file, given the most items of `bytes_each` that there is room for.
    pub fn read<T>(
        &self,
        path: &Path,
        bytes_each: usize,
        read: impl FnOnce(&mut Source, usize) -> Result<Noted<T>, read::Error>,
    ) -> Result<T> {
        let room = usize::try_from(self.spare().max(SMALL_FILE)).unwrap_or(usize::MAX);
        let limit = room / bytes_each;
        Source::open(path)?.parse(|text| {
            read(text, limit).map_err(|error| {
                if error.is_past_limit {
                    error.with_help("raise --max-memory")
                } else {
                    error
                }
            })
        })
    }

    /// The options for an engine, which gets the memory that is spare.
    pub fn options(&self) -> Options {
        self.options.clone().with_max_memory(self.spare())
    }

    /// An error of that engine, in terms of the whole budget.
    pub fn restate(&self, mut error: castout_core::Error) -> castout_core::Error {
        if let castout_core::Error::TooMuchMemory { needed, limit, .. } = &mut error {
            *needed = needed.saturating_add(self.held);
            *limit = self.options.max_memory();
        }
        error
    }
}
