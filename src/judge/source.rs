//! Reading a source file as an editor saved it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::language::Language;
use super::limits::show_size;

/// Far more than any judge takes.
const MAX_BYTES: u64 = 16 << 20;
const CTRL_Z: u8 = 0x1a;

/// The text of a source, in an encoding that its compiler takes.
pub fn read(path: &Path, language: Language) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(File::open(path)?)
        .take(MAX_BYTES + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        let most = show_size(MAX_BYTES);
        return Err(io::Error::other(format!("a source may have {most}")));
    }
    bytes.pop_if(|last| *last == CTRL_Z);
    Ok(match language {
        // rustc refuses a whole file for one comment in a Windows code page.
        Language::Rust => String::from_utf8_lossy(&bytes).as_bytes().to_vec(),
        // Python reads its own `coding` line.
        Language::C | Language::Cpp | Language::Python => bytes,
    })
}
