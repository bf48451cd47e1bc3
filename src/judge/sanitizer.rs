//! Executables that were built with `-fsanitize`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

/// The sanitizers that reserve terabytes, for their map of the program's memory.
const SYMBOLS: [&str; 4] = ["__asan_init", "__lsan_init", "__msan_init", "__tsan_init"];
/// The names of dynamic symbols come near the start of an executable.
const SEARCHED: u64 = 1 << 20;

pub fn is_in(executable: &Path) -> bool {
    let mut start = Vec::new();
    // What may be run need not be readable.
    let _ = File::open(executable).and_then(|file| file.take(SEARCHED).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    SYMBOLS.iter().any(|symbol| start.contains(symbol))
}

/// The line of a report that names the fault and its place. A long dump of memory follows it.
pub fn summary(stderr: &str) -> Option<&str> {
    let is_summary = |line: &&str| line.starts_with("SUMMARY: ") && line.contains("Sanitizer: ");
    stderr.lines().rfind(is_summary)
}
