//! Filling a folder with files, while replacing or removing only what an earlier run wrote.
//! A manifest in the folder has the hash of each such file.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use castout_judge::problem::Content;
use castout_notation::manifest::{self, Entries};
use castout_tasks::printable;
use sha2::{Digest, Sha256};

use crate::error::{Error, Result};
use crate::io::output_file;

const MANIFEST: &str = ".castout-gen";
const ELSEWHERE: &str = "move it away, or give `--out` another folder; nothing was written";
/// No more of a manifest than this is read.
const MAX_MANIFEST: u64 = 64 << 20;

/// Makes `folder` hold `files`, each a name and its content, in place of those that `owner` last
/// wrote there. If anything else is in the way, nothing is written.
pub fn write(folder: &Path, owner: &str, files: &[(String, &Content)]) -> Result {
    // The name must fit on one line of the manifest, and that line is trimmed when it is read.
    let owner = printable(owner);
    let owner = owner.trim();
    let manifest = folder.join(MANIFEST);
    let old = read_manifest(&manifest, owner)?;
    let entry = |(name, content): &(String, &Content)| {
        let hash = content.open().and_then(hash);
        let hash = hash.map_err(|error| Error::io("make", name, &error))?;
        Ok((name.clone(), hash))
    };
    let new = files.iter().map(entry).collect::<Result<Entries>>()?;
    let ours = &old | &new;
    let is_ours = |name: &str| match contents(&folder.join(name), hash)? {
        Contents::Missing => Ok(None),
        Contents::File(hash) => Ok(Some(ours.contains(&(name.to_owned(), hash)))),
        Contents::Other => Ok::<_, Error>(Some(false)),
    };
    for (name, _) in files {
        if is_ours(name)? == Some(false) {
            let reason = "was edited, or is not from `castout gen`";
            return Err(in_the_way(&folder.join(name), reason));
        }
    }

    fs::create_dir_all(folder).map_err(|error| Error::io("create", folder.display(), &error))?;
    // The manifest first lists both the old and the new files, so that if this run is interrupted,
    // the next one still recognises them all.
    write_manifest(&manifest, owner, &ours)?;
    for (name, content) in files {
        output_file::save(&folder.join(name), |out| {
            io::copy(&mut content.open()?, out).map(drop)
        })?;
    }
    // An earlier run may have written files that this one does not.
    for (name, _) in &old {
        if files.iter().all(|(kept, _)| kept != name) && is_ours(name)? == Some(true) {
            let path = folder.join(name);
            fs::remove_file(&path).map_err(|error| Error::io("remove", path.display(), &error))?;
        }
    }
    write_manifest(&manifest, owner, &new)
}

enum Contents<T> {
    Missing,
    File(T),
    /// A link, a folder or a device, none of which we write.
    Other,
}

fn contents<T>(path: &Path, read: impl FnOnce(File) -> io::Result<T>) -> Result<Contents<T>> {
    match path.symlink_metadata() {
        Ok(entry) if entry.is_file() => File::open(path).and_then(read).map(Contents::File),
        Ok(_) => Ok(Contents::Other),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(Contents::Missing)
        }
        Err(error) => Err(error),
    }
    .map_err(|error| Error::io("read", path.display(), &error))
}

fn read_manifest(path: &Path, owner: &str) -> Result<Entries> {
    let unreadable = || in_the_way(path, "is damaged, or is from a later version of castout");
    let mut bytes = Vec::new();
    match contents(path, |file| file.take(MAX_MANIFEST).read_to_end(&mut bytes))? {
        Contents::Missing => return Ok(Entries::new()),
        Contents::File(_) => {}
        Contents::Other => return Err(unreadable()),
    }
    let text = String::from_utf8_lossy(&bytes);
    match manifest::owner(&text) {
        Some(found) if found == owner => {}
        Some(found) => {
            let folder = path.parent().unwrap_or(path);
            return Err(in_the_way(folder, &format!("holds the tests of {found}")));
        }
        _ => return Err(unreadable()),
    }
    manifest::entries(&text).ok_or_else(unreadable)
}

fn write_manifest(path: &Path, owner: &str, entries: &Entries) -> Result {
    let text = manifest::text(owner, entries);
    output_file::save(path, |out| out.write_all(text.as_bytes()))
}

fn hash(mut content: impl Read) -> io::Result<String> {
    let mut hash = Sha256::new();
    io::copy(&mut content, &mut hash)?;
    Ok(format!("{:x}", hash.finalize()))
}

fn in_the_way(path: &Path, reason: &str) -> Error {
    Error::new(format!("{} {reason}", path.display())).with_help(ELSEWHERE)
}
