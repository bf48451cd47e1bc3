//! Reading a source file as an editor saved it, and what it refers to.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use crate::{Language, content, wording};

/// Far more than any judge takes.
const MAX_BYTES: u64 = 16 << 20;

/// The text of a source, in an encoding that its compiler takes.
pub fn read(path: &Path, language: Language) -> io::Result<Vec<u8>> {
    let bytes = start_of(path)?;
    if bytes.len() as u64 > MAX_BYTES {
        let most = wording::size(MAX_BYTES);
        return Err(io::Error::other(format!("a source may have {most}")));
    }
    Ok(match language {
        // These refuse a whole file for one comment in a Windows code page. Python reads its own
        // `coding` line.
        Language::Rust | Language::Java => String::from_utf8_lossy(&bytes).as_bytes().to_vec(),
        _ => bytes,
    })
}

/// One byte more than a source may have.
pub fn start_of(path: &Path) -> io::Result<Vec<u8>> {
    content::read_text(path, MAX_BYTES + 1)
}

/// The texts of the files that the source at `path` includes from its own folder, at any depth.
pub fn included(path: &Path, text: &[u8]) -> Vec<Vec<u8>> {
    let (mut texts, mut seen) = (Vec::new(), BTreeSet::new());
    let mut waiting = vec![(path.to_owned(), text.to_vec())];
    while let Some((includer, text)) = waiting.pop() {
        for line in String::from_utf8_lossy(&text).lines() {
            let directive = line.trim_start().strip_prefix('#').map(str::trim_start);
            let operand = directive.and_then(|directive| directive.strip_prefix("include"));
            let Some(name) = operand.and_then(|operand| operand.split(['"', '<', '>']).nth(1))
            else {
                continue;
            };
            for header in [&includer, path].map(|beside| beside.with_file_name(name)) {
                if header.is_file()
                    && seen.insert(header.canonicalize().ok())
                    && let Ok(text) = start_of(&header)
                {
                    waiting.push((header, text));
                }
            }
        }
        texts.push(text);
    }
    texts
}
