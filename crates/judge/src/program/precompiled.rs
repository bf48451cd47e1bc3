//! `<bits/stdc++.h>`, precompiled by GCC once for each set of flags.
//!
//! It only saves time. It is used for a source that begins by including it, as long as none of the
//! files that it was made from has changed. A compilation that fails with it is repeated without
//! it.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{env, io, mem};

use super::cache;
use super::tools::Tool;
use crate::interrupt;
use crate::process::{self, Exit, Limits, Stream, Workspace};

const NAME: &str = "bits/stdc++.h";
/// GCC takes this in place of [`NAME`], if it suits the compilation.
const PRECOMPILED: &str = "bits/stdc++.h.gch";
/// A file whose first line is a [`stamp`] of the files that its other lines name. It is written
/// last.
const STAMP: &str = "seal";
/// A file that is locked during a build. Its time records the header's last use.
const LOCK: &str = "lock";
/// Left by a header that could not be built or did not work, so that it is not tried for a while.
const FAILED: &str = "failed";
const RETRY_AFTER: Duration = Duration::from_secs(86_400);
/// Each takes about 100 MB. The least recently used go first.
const MOST_KEPT: usize = 4;
/// What tells GCC where its headers and its own parts are.
const VARIABLES: [&str; 4] = [
    "CPATH",
    "CPLUS_INCLUDE_PATH",
    "GCC_EXEC_PREFIX",
    "COMPILER_PATH",
];
/// The first argument of this executable when it is only to build a header.
const PRECOMPILE: &str = "--internal-precompile";

/// The headers that a compilation could have used, but that were not built yet.
static WANTED: Mutex<Vec<Header>> = Mutex::new(Vec::new());

#[derive(PartialEq)]
pub struct Header {
    /// It goes first on the compiler's path.
    pub folder: PathBuf,
    /// The text that comes before the library's.
    preamble: String,
    /// The compiler and its flags.
    command: Vec<OsString>,
}

impl Header {
    /// The header, built or not, that could serve a C++ source of this `text`.
    pub fn new(tool: &Tool, flags: &[OsString], preamble: &str, text: &[u8]) -> Option<Self> {
        // Clang would not look for it, and many builds of MinGW crash on one of this size.
        let is_gcc = tool.identity.contains("Free Software Foundation");
        if !(cfg!(unix) && is_gcc && begins_with_include(text)) {
            return None;
        }
        let command = [&[tool.path.clone().into()], flags].concat();
        let variables = VARIABLES.map(|name| env::var_os(name).unwrap_or_default());
        let mut ingredients = vec![tool.identity.as_bytes(), preamble.as_bytes()];
        let words = command.iter().chain(&variables);
        ingredients.extend(words.map(|word| word.as_encoded_bytes()));
        Some(Self {
            folder: cache::folder("headers")?.join(cache::hash(&ingredients)),
            preamble: preamble.to_owned(),
            command,
        })
    }

    /// Whether it may be used by a compilation that looks for headers in the folder `own` first.
    pub fn is_ready(&self, own: Option<&Path>) -> bool {
        let _ = cache::touch(&self.folder.join(LOCK));
        let is_hidden = |file: &PathBuf| own.is_some_and(|own| hides(own, file));
        (self.verified_files()).is_some_and(|files| !files.iter().any(is_hidden))
    }

    /// Asks for it to be built, as a source has compiled without it.
    pub fn want(self) {
        let mut wanted = wanted();
        if self.is_due() && !wanted.contains(&self) {
            wanted.push(self);
        }
    }

    /// Whether it is built, and as it was then.
    pub fn is_intact(&self) -> bool {
        self.verified_files().is_some()
    }

    pub fn give_up(&self) {
        let _ = fs::write(self.folder.join(FAILED), "");
        for name in [STAMP, PRECOMPILED] {
            let _ = fs::remove_file(self.folder.join(name));
        }
    }

    fn is_due(&self) -> bool {
        let failed = cache::age(&self.folder.join(FAILED));
        failed.is_none_or(|age| age > RETRY_AFTER) && !self.is_intact()
    }

    /// The header's files and those that it was made from, if none has changed. GCC does not check
    /// this itself.
    fn verified_files(&self) -> Option<Vec<PathBuf>> {
        let text = fs::read_to_string(self.folder.join(STAMP)).ok()?;
        let (stamped, files) = text.split_once('\n')?;
        let files: Vec<_> = files.lines().map(|file| self.folder.join(file)).collect();
        (stamp(&files).ok()? == stamped).then_some(files)
    }

    /// Builds the header, unless another process is doing so.
    fn build(&self) -> io::Result<()> {
        fs::create_dir_all(self.folder.join("bits"))?;
        let lock = File::create(self.folder.join(LOCK))?;
        lock.try_lock()?;
        if self.is_due() {
            let _ = self.drop_others();
            let built = self.precompile();
            interrupt::check()?;
            built.inspect_err(|_| self.give_up())?;
        }
        Ok(())
    }

    fn precompile(&self) -> io::Result<()> {
        // GCC reads this one on a second `#include`, or if it turns the precompiled one down.
        let text = format!("{}\n#include_next <{NAME}>\n", self.preamble);
        fs::write(self.folder.join(NAME), text)?;
        let _ = fs::remove_file(self.folder.join(PRECOMPILED));

        let unfinished = self.folder.join("unfinished");
        let mut command = self.command.clone();
        command.extend(["-H", "-c", "-x", "c++-header", "all.h", "-o"].map(Into::into));
        command.extend([&unfinished, Path::new("-I"), &self.folder].map(Into::into));
        let all = format!("#include <{NAME}>\n");
        let files = [("all.h", all.as_bytes())];
        let (workspace, ending) = Workspace::run_tool(&command, &files, Limits::TOOL)?;

        // `-H` lists each header after a dot for each level.
        let listing = workspace.text(Stream::Error, u64::MAX)?;
        let listed = listing.lines().filter(|line| line.starts_with('.'));
        let mut names = Vec::from_iter(listed.filter_map(|line| Some(line.split_once(' ')?.1)));
        // A script around the compiler may have put another header of this name before ours.
        let is_found = names.contains(&&*self.folder.join(NAME).to_string_lossy());
        if ending.exit != Exit::Code(0) || !is_found {
            return fs::remove_file(unfinished).and(Err(io::ErrorKind::Other.into()));
        }
        File::open(&unfinished)?.sync_all()?;
        fs::rename(unfinished, self.folder.join(PRECOMPILED))?;

        let compiler = self.command[0].to_string_lossy();
        names.extend([PRECOMPILED, &compiler]);
        names.sort_unstable();
        names.dedup();
        let files: Vec<_> = names.iter().map(|name| self.folder.join(name)).collect();
        let text = stamp(&files)? + "\n" + &names.join("\n");
        fs::write(self.folder.join(STAMP), text)
    }

    fn drop_others(&self) -> io::Result<()> {
        let entries = fs::read_dir(self.folder.with_file_name(""))?.flatten();
        let folders = entries.map(|entry| entry.path());
        let is_header = |folder: &PathBuf| *folder != self.folder && folder.join("bits").is_dir();
        let with_age = |folder: PathBuf| Some((cache::age(&folder.join(LOCK))?, folder));
        let mut others: Vec<_> = folders.filter(is_header).filter_map(with_age).collect();
        others.sort();
        for (newer, (age, folder)) in (1..).zip(others) {
            if newer >= MOST_KEPT || age > cache::KEPT_UNUSED {
                fs::remove_dir_all(folder)?;
            }
        }
        Ok(())
    }
}

/// Builds the wanted headers on this thread, which pays if several more sources are to come.
pub fn precompile_now() {
    let headers = mem::take(&mut *wanted());
    headers.iter().for_each(|header| drop(header.build()));
}

/// Leaves each wanted header to a process that outlives this one, so that nobody waits for it.
/// After Ctrl-C nothing may remain, so none is started.
pub fn precompile_afterwards() {
    for header in (wanted().drain(..)).take_while(|_| interrupt::check().is_ok()) {
        let _ = fs::create_dir_all(&header.folder).and_then(|()| {
            let mut builder = Command::new(env::current_exe()?);
            #[cfg(any(target_os = "linux", target_os = "macos"))]
            process::detach(&mut builder);
            builder
                .arg(PRECOMPILE)
                .arg(&header.preamble)
                .args(&header.command)
                .current_dir(&header.folder)
                .env("TMPDIR", &header.folder)
                .stdin(Stdio::null())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
        });
    }
}

/// Builds a header, if this process was started by [`precompile_afterwards`].
pub fn precompile_if_asked() -> Option<ExitCode> {
    let mut arguments = env::args_os().skip(1);
    arguments.next().filter(|first| first == PRECOMPILE)?;
    let header = Header {
        folder: env::current_dir().ok()?,
        preamble: arguments.next()?.into_string().ok()?,
        command: arguments.collect(),
    };
    #[cfg(unix)]
    let _ = rustix::process::nice(19);
    let _cleanup = process::cleanup();
    let built = header.build();
    Some(built.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

fn wanted() -> MutexGuard<'static, Vec<Header>> {
    WANTED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Changes when any of the files is written or replaced.
fn stamp(files: &[PathBuf]) -> io::Result<String> {
    let mut marks = String::new();
    for file in files {
        let metadata = file.metadata()?;
        marks += &format!("{} {:?}\n", metadata.len(), metadata.modified()?);
        // No program can set this time back.
        #[cfg(unix)]
        {
            use std::os::unix::fs::MetadataExt;
            marks += &format!("{} {}\n", metadata.ctime(), metadata.ctime_nsec());
        }
    }
    Ok(cache::hash(&[marks.as_bytes()]))
}

/// Whether `folder` has a file that an `#include` of the library's `header` could find instead.
fn hides(folder: &Path, header: &Path) -> bool {
    let mut names = (header.ancestors().skip(1)).filter_map(|root| header.strip_prefix(root).ok());
    names.any(|name| folder.join(name).is_file())
}

/// Whether only comments come before `#include <bits/stdc++.h>`. In any doubt the answer is no.
pub fn begins_with_include(text: &[u8]) -> bool {
    fn rest_of(text: &str) -> Option<&str> {
        let mut rest = text.trim_ascii_start();
        while !rest.starts_with('#') {
            (_, rest) = match rest.split_at_checked(2)? {
                ("//", comment) => comment.split_once(['\n', '\r'])?,
                ("/*", comment) => comment.split_once("*/")?,
                _ => return None,
            };
            rest = rest.trim_ascii_start();
        }
        let mut words = ["#", "include", "<bits/stdc++.h>"].into_iter();
        words.try_fold(rest, |rest, word| {
            rest.trim_start_matches([' ', '\t']).strip_prefix(word)
        })
    }
    let text = String::from_utf8_lossy(text);
    // A backslash joins two lines, and so moves the end of a comment. `??/` is one in old
    // standards.
    let is_joined = |line: &str| {
        let line = line.trim_end_matches(|c: char| c.is_whitespace() || c == '\0');
        line.ends_with('\\') || line.ends_with("??/")
    };
    rest_of(&text).is_some_and(|rest| {
        let start = &text[..text.len() - rest.len()];
        !start.split(['\n', '\r']).any(is_joined)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_comments_may_come_before_the_include() {
        let begins = |start: &str| {
            begins_with_include(format!("{start}#include <bits/stdc++.h>\nint x;").as_bytes())
        };
        for start in [
            "",
            "\n \t",
            "// Ștefan\n",
            "/* a\n#define b\n*/ /**/\n//\\_/\n",
        ] {
            assert!(begins(start), "{start:?}");
        }
        for start in [
            "#define _GLIBCXX_DEBUG\n",
            "#pragma GCC optimize(\"O3\")\n",
            "#include <vector>\n",
            "#if 0\n",
            "int y;\n",
            "// ",
            "/* ",
            "/*/",
            "// a \\ \n",
            "// a ??/\n",
            "// a\r#define NDEBUG\n",
            "/* *\\\n/\n#define NDEBUG\n/* */\n",
        ] {
            assert!(!begins(start), "{start:?}");
        }
        assert!(begins_with_include(b"# include<bits/stdc++.h>"));
        assert!(!begins_with_include(b"#include <iostream>\n"));
    }
}
