//! Files, and the zip that holds them.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

/// Tests are mostly random digits, in which a longer search finds little.
const COMPRESSION_LEVEL: i64 = 1;

/// The contents of each file, by its path.
#[derive(Default)]
pub struct Archive(BTreeMap<String, Vec<u8>>);

impl Archive {
    pub fn add(&mut self, path: impl Into<String>, contents: impl Into<Vec<u8>>) {
        let replaced = self.0.insert(path.into(), contents.into());
        debug_assert!(replaced.is_none(), "two files have one path");
    }

    /// Depends on the paths and contents alone: not on the clock, the platform or the order of adding.
    pub fn zip(self) -> ZipResult<Vec<u8>> {
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .compression_level(Some(COMPRESSION_LEVEL))
            .last_modified_time(DateTime::default())
            .system(System::Unix)
            .unix_permissions(0o644);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, contents) in self.0 {
            zip.start_file(path, options)?;
            zip.write_all(&contents)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}
