//! The manifest that `castout gen` leaves in a folder. Its first line is `castout 1 OWNER`, where 1
//! is the format, and the others are `SHA-256  NAME`, as `sha256sum` prints them.

use std::collections::BTreeSet;
use std::path::Path;

const FORMAT: &str = "castout 1 ";

/// Pairs of a name and a hash. After an interrupted run a name has two: the old and the new.
pub type Entries = BTreeSet<(String, String)>;

/// The task whose files are listed. `None` if the text is in another format.
pub fn owner(text: &str) -> Option<&str> {
    lines(text).next()?.strip_prefix(FORMAT)
}

/// `None` if a line is damaged, or has a name that leads out of the folder.
pub fn entries(text: &str) -> Option<Entries> {
    let entry = |line: &str| {
        let (hash, name) = line.split_once("  ")?;
        (Path::new(name).file_name()? == name).then(|| (name.to_owned(), hash.to_owned()))
    };
    lines(text).skip(1).map(entry).collect()
}

/// The manifest that lists `entries`.
pub fn text(owner: &str, entries: &Entries) -> String {
    let line = |(name, hash): &_| format!("{hash}  {name}\n");
    format!("{FORMAT}{owner}\n") + &entries.iter().map(line).collect::<String>()
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.trim_start_matches('\u{feff}').lines();
    lines.map(str::trim_end).filter(|line| !line.is_empty())
}
