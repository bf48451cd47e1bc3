//! Files, and the zip that holds them.

use std::collections::BTreeMap;
use std::io::{self, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use crate::{Content, interrupt};

/// Tests are mostly random digits, on which higher levels gain little. Level 1 would spend a whole
/// byte on each digit.
const COMPRESSION_LEVEL: i64 = 2;
/// A file of this size may pass 4 GiB once it is decoded, and so needs ZIP64.
const LARGE: u64 = 2 << 30;

/// The contents of each file, by its path.
#[derive(Default)]
pub struct Archive(BTreeMap<String, Content>);

impl Archive {
    pub(super) fn add(&mut self, path: String, content: Content) {
        let replaced = self.0.insert(path, content);
        debug_assert!(replaced.is_none(), "two files have one path");
    }

    /// Streams the zip, whose bytes depend on the paths and contents alone: not on the clock, the
    /// platform or the order of adding.
    pub fn write_to(&self, out: impl Write) -> io::Result<()> {
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .compression_level(Some(COMPRESSION_LEVEL))
            .last_modified_time(DateTime::default())
            .system(System::Unix)
            .unix_permissions(0o644);
        let mut zip = ZipWriter::new_stream(FailsOnce(Some(out)));
        for (path, content) in &self.0 {
            interrupt::check()?;
            let is_large = content.size().is_some_and(|size| size >= LARGE);
            zip.start_file(path, options.large_file(is_large))?;
            io::copy(&mut content.open()?, &mut zip)?;
        }
        Ok(zip.finish().map(drop)?)
    }
}

/// A writer that discards everything after its first error. A dropped `ZipWriter` writes the end of
/// the zip, and would print a message if that failed.
struct FailsOnce<W>(Option<W>);

impl<W: Write> Write for FailsOnce<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(mut out) = self.0.take() {
            out.write_all(bytes)?;
            self.0 = Some(out);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
