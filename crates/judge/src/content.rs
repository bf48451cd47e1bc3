//! The text of a test, which is read in blocks, as UTF-8 with LF line ends however it was saved.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::Result;

const BLOCK: usize = 64 << 10;
const CTRL_Z: u8 = 0x1a;

#[derive(Clone)]
pub enum Content {
    File(PathBuf),
    Bytes(Arc<[u8]>),
    /// Made when it is needed.
    Recipe(Arc<dyn Fn() -> Result<Vec<u8>> + Send + Sync>),
}

impl Content {
    pub fn empty() -> Self {
        Self::Bytes(Arc::default())
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            _ => None,
        }
    }

    pub fn open(&self) -> io::Result<Box<dyn BufRead>> {
        Ok(match self {
            Self::File(path) => {
                let named = |error| io::Error::other(format!("{}: {error}", path.display()));
                Box::new(File::open(path).map(cleaned).map_err(named)?)
            }
            Self::Bytes(bytes) => Box::new(Cursor::new(Arc::clone(bytes))),
            Self::Recipe(make) => {
                let made = make().map_err(|error| io::Error::other(error.problem))?;
                Box::new(Cursor::new(made))
            }
        })
    }

    pub fn read(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open()?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub fn write_to(&self, path: &Path) -> io::Result<()> {
        io::copy(&mut self.open()?, &mut File::create(path)?).map(drop)
    }

    /// Its stored size in bytes. A recipe has none until it is run.
    pub(crate) fn size(&self) -> Option<u64> {
        match self {
            Self::File(path) => Some(path.metadata().ok()?.len()),
            Self::Bytes(bytes) => Some(bytes.len() as u64),
            Self::Recipe(_) => None,
        }
    }
}

impl From<Vec<u8>> for Content {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Bytes(bytes.into())
    }
}

/// The first `most` bytes of a file's text.
pub fn read_text(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    cleaned(File::open(path)?)
        .take(most)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// `text` in UTF-8 with LF line ends, as a program gets it.
pub fn normalize_text(text: &[u8]) -> io::Result<Vec<u8>> {
    let mut clean = Vec::new();
    cleaned(text).read_to_end(&mut clean).map(|_| clean)
}

/// UTF-16 with a byte-order mark becomes UTF-8, and any mark is dropped. CRLF becomes LF and a
/// final Ctrl-Z is dropped, as when a program reads a text on Windows. Other bytes are unchanged.
fn cleaned(saved: impl Read) -> impl BufRead {
    let text = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(saved);
    let text = WithLf(BufReader::with_capacity(BLOCK, text));
    BufReader::with_capacity(BLOCK, text)
}

struct WithLf<R>(R);

impl<R: BufRead> Read for WithLf<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let mut written = 0;
        while written < out.len() {
            let block = self.0.fill_buf()?;
            let block = &block[..block.len().min(out.len() - written)];
            if block.is_empty() {
                break;
            }
            let plain = memchr::memchr2(b'\r', CTRL_Z, block).unwrap_or(block.len());
            out[written..][..plain].copy_from_slice(&block[..plain]);
            written += plain;
            let special = block.get(plain).copied();
            self.0.consume(plain + usize::from(special.is_some()));
            if let Some(byte) = special
                && !matches!(
                    (byte, self.0.fill_buf()?.first()),
                    (b'\r', Some(b'\n')) | (CTRL_Z, None)
                )
            {
                out[written] = byte;
                written += 1;
            }
        }
        Ok(written)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_crlf_and_a_final_ctrl_z_change_wherever_a_block_ends() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let pick = |_| random.choice(['a', '\r', '\n', '\x1a']).unwrap();
            let text: String = (0..12).map(pick).collect();
            let mut read = String::new();
            let blocks = BufReader::with_capacity(random.usize(1..5), text.as_bytes());
            WithLf(blocks).read_to_string(&mut read).unwrap();
            assert_eq!(
                read,
                text.strip_suffix('\x1a')
                    .unwrap_or(&text)
                    .replace("\r\n", "\n")
            );
        }
    }
}
