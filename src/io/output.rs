//! Writing results to standard output.

use std::io::{self, BufWriter, Write};

use anstream::{AutoStream, ColorChoice};
use castout_tasks::printable;

use crate::error::{Error, Result};
use crate::io::progress;

/// The size of the output buffer, in bytes.
pub const BUFFER: usize = 64 << 10;

/// Runs `write` on standard output, buffered.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result {
    buffered(io::stdout().lock(), write)
        .map_err(|error| Error::io("write", "standard output", &error))
}

/// Whether standard output takes escape codes. Asking also turns them on in a Windows console.
pub fn shows_colours() -> bool {
    AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi
}

/// Prints one JSON object a line.
pub fn print_json(objects: impl IntoIterator<Item = serde_json::Value>) -> Result {
    let mut lines = objects.into_iter().map(|it| escaped(&it.to_string()));
    print(|out| lines.try_for_each(|line| writeln!(out, "{line}")))
}

/// The same JSON, with escapes for the characters that a terminal would act on.
fn escaped(json: &str) -> String {
    let mut safe = String::with_capacity(json.len());
    for character in json.chars() {
        let mut buffer = [0; 4];
        let text = character.encode_utf8(&mut buffer);
        if matches!(character, ' '..='~') || printable(text) == *text {
            safe.push(character);
        } else {
            safe.extend(text.encode_utf16().map(|unit| format!("\\u{unit:04x}")));
        }
    }
    safe
}

/// Runs `write` on a buffer for `out`, after the progress bar is erased.
pub(super) fn buffered(
    out: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    progress::erase();
    let mut out = BufWriter::with_capacity(BUFFER, out);
    write(&mut out)?;
    out.flush()
}
