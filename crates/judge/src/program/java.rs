//! What Java needs beyond its row in the table: a file named after its public class, and the name
//! of the class to start.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use memchr::memmem;
use walkdir::WalkDir;

use super::error::PrepareError;

/// The constants that a class file has if it declares `main`.
const MAIN: [&[u8]; 2] = [b"\x00\x04main", b"([Ljava/lang/String;)V"];
/// The most that the JVM takes for `-Xss`.
const MAX_STACK: u64 = 1 << 30;

/// The source's own name, if a class could have it.
pub fn likely_file(source: &Path) -> String {
    let stem = source.file_stem().and_then(|stem| stem.to_str());
    let class = stem.filter(|stem| is_name(stem)).unwrap_or("Main");
    format!("{class}.java")
}

/// The name that javac asks for, after the public class.
pub fn demanded_file(messages: &str) -> Option<String> {
    let (_, demand) = messages.split_once("should be declared in a file named ")?;
    let (class, _) = demand.split_once(".java")?;
    is_name(class).then(|| format!("{class}.java"))
}

fn is_name(text: &str) -> bool {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    !text.is_empty() && text.chars().all(is_in_name)
}

/// The command line that starts the class with `main`, without the JVM's [`options`].
pub fn command(javac: &Path, classes: PathBuf, file: &str) -> Result<Vec<OsString>, PrepareError> {
    let declares_main = |path: &PathBuf| {
        let bytes = fs::read(path).unwrap_or_default();
        let has = |constant| memmem::find(&bytes, constant).is_some();
        path.extension() == Some("class".as_ref()) && MAIN.into_iter().all(has)
    };
    let entries = WalkDir::new(&classes).sort_by_file_name().into_iter();
    let files = entries.flatten().map(walkdir::DirEntry::into_path);
    let mains = files.filter(declares_main);
    let main = mains.min_by_key(|path| path.file_stem() != Path::new(file).file_stem());
    let missing = "error: no class has `public static void main(String[] args)`";
    let main = main.ok_or_else(|| PrepareError::CompileError(missing.to_owned()))?;
    let main = main.with_extension("");
    let parts = Vec::from_iter(main.strip_prefix(&classes).unwrap_or(&main));
    let java = match cfg!(windows) {
        // A canonical path begins with `\\?\`, under which the JVM does not find its own files.
        true => javac.with_file_name("java.exe"),
        false => fs::canonicalize(javac)?.with_file_name("java"),
    };
    let main = parts.join(".".as_ref());
    Ok(vec![java.into(), "-cp".into(), classes.into(), main])
}

/// The JVM's options for a heap and a stack of `memory` bytes.
pub fn options(memory: u64) -> [OsString; 6] {
    [
        format!("-Xmx{}k", memory.max(8 << 20) >> 10).into(),
        format!("-Xss{}k", memory.clamp(8 << 20, MAX_STACK) >> 10).into(),
        "-XX:+UseSerialGC".into(),
        "-XX:-UsePerfData".into(),
        "-Duser.language=en".into(),
        "-DONLINE_JUDGE=true".into(),
    ]
}
