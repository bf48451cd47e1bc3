//! Reading a source file as an editor saved it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::language::Language;
use super::limits::show_size;

/// Far more than any judge takes.
const MAX_BYTES: u64 = 16 << 20;
const CTRL_Z: u8 = 0x1a;

/// The text of a source, in an encoding that its compiler takes.
pub fn read(path: &Path, language: Language) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(MAX_BYTES + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        let most = show_size(MAX_BYTES);
        return Err(io::Error::other(format!("a source may have {most}")));
    }
    let mut text = match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] => rest.to_vec(),
        _ => bytes,
    };
    text.pop_if(|last| *last == CTRL_Z);
    Ok(match language {
        Language::C | Language::Cpp => text,
        // These refuse a whole file for one comment in a Windows code page.
        Language::Rust | Language::Python => String::from_utf8_lossy(&text).as_bytes().to_vec(),
    })
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Vec<u8> {
    let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units).into_bytes()
}
