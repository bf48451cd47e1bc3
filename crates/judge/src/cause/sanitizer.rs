//! Building a C or C++ program again with sanitizers, whose findings `checks.c` writes to a file.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::time::Duration;

use super::fault::Fault;
use super::source::{Source, language};
use crate::process::{Limits, Stream, Workspace};
use crate::program::{Instrumentation, Runnable};
use crate::{Content, Error, Judge, Options, Result, Run, Verdict, interrupt};

/// GCC finds unset variables only when it optimises. Old binutils cannot read DWARF 5.
const COMMON: &str = "-O1 -gdwarf-4 -g1 -fno-optimize-sibling-calls -Wformat -Wreturn-type \
    -Wuninitialized";
/// `-Wp` hides these flags from GCC's driver, which would link a runtime that MinGW lacks. GCC 5
/// has no `shift-exponent` check, so `shift` is used, and `checks.c` ignores all but a bad count.
const GCC: &str = "-Wno-unused-result -Wp,-fsanitize=signed-integer-overflow,\
    -fsanitize=integer-divide-by-zero,-fsanitize=shift,-fsanitize=bounds,\
    -fsanitize=return,-fno-sanitize-recover=all,-fsanitize-recover=shift";
const CLANG: &str = "-fsanitize=signed-integer-overflow,integer-divide-by-zero,shift,\
    array-bounds,return -fno-sanitize-recover=all -fsanitize-recover=shift";
const ADDRESSES: &str = "-fsanitize=address -DCASTOUT_ADDRESSES";

/// A sanitized run gets `LEAST_TIME` plus ten times what the usual run took, up to `MOST_TIME`.
const LEAST_TIME: Duration = Duration::from_secs(2);
const MOST_TIME: Duration = Duration::from_secs(5);
const SPARE_MEMORY: u64 = 64 << 20;
const MAX_REPORT: u64 = 64 << 10;

pub struct Sanitized {
    program: Runnable,
    pub(super) warnings: String,
}

impl Sanitized {
    /// `None` unless the source is in C or C++ and its compiler has the sanitizers.
    pub fn build(path: &Path, options: &Options) -> Option<Self> {
        let source = Source::read(path)?;
        let build = |addresses| {
            Runnable::built_with(path, options, |compiler| {
                instrumentation(compiler, &source, addresses)
            })
        };
        // AddressSanitizer needs a library, which MinGW never has and others may not.
        let with_addresses = cfg!(unix).then(|| build(true)).flatten();
        let (program, warnings) = with_addresses.or_else(|| build(false))?;
        Some(Self { program, warnings })
    }

    /// Like [`Self::build`], but a failure is an error, since the user asked for `--sanitize`.
    pub fn required(path: &Path, options: &Options) -> Result<Self> {
        let sanitized = Self::build(path, options);
        interrupt::check().map_err(|error| Error::io("compile", path, &error))?;
        let name = path.display();
        sanitized.ok_or_else(|| match language(path) {
            None => Error::new(format!(
                "--sanitize takes a source in C or C++, which {name} is not"
            )),
            Some(_) => Error::new(format!(
                "the compiler cannot build {name} with the checks of --sanitize"
            ))
            .with_help("name a recent GCC or Clang in CASTOUT_CXX or CASTOUT_CC"),
        })
    }

    /// The fault that the sanitizers find on `input`, where the usual build gave `run`. A sanitized
    /// run has its own limits, and finds nothing if it exceeds them.
    pub fn fault(&self, judge: &Judge, input: &Content, run: &Run) -> Option<Fault> {
        let usual = judge.limits_for(&self.program);
        let verdict = run.judgement.verdict;
        let (time, memory) = match verdict {
            Verdict::TimeLimit | Verdict::MemoryLimit => (LEAST_TIME.min(usual.time), 0),
            _ => (MOST_TIME.min(LEAST_TIME + run.time * 10), 2 * run.memory),
        };
        let limits = Limits {
            time,
            memory: usual.memory.saturating_add(memory + SPARE_MEMORY),
            ..usual
        };
        let execution = judge.setup(&self.program, input, limits).execute_once();
        let report = (execution.ok()?.workspace).text(Stream::File("castout_fault"), MAX_REPORT);
        // A bare crash is reported only if the usual build crashes too.
        Fault::read(&report.ok()?)
            .filter(|fault| !fault.is_crash || verdict == Verdict::RuntimeError)
    }

    /// The `FILE:LINE` of each address, and of the calls that were inlined there.
    pub(super) fn places(&self, addresses: &[String]) -> Option<String> {
        let mut command: Vec<OsString> = vec![self.program.compiler_tool("addr2line")?.into()];
        if cfg!(windows) {
            command.push("--section=.text".into());
        }
        command.extend(["--inlines", "-e", "program"].map(Into::into));
        command.extend(addresses.iter().map(Into::into));
        let limits = Limits {
            time: MOST_TIME,
            ..Limits::TOOL
        };
        // Old MinGW cannot open a path with `ș` in it, as that of the cache may have.
        let executable = self.program.command(limits).into_iter().next()?;
        let files = [("program", &*fs::read(executable).ok()?)];
        let (workspace, _) = Workspace::run_tool(&command, &files, limits).ok()?;
        workspace.text(Stream::Output, MAX_REPORT).ok()
    }
}

fn instrumentation(compiler: &str, source: &Source, addresses: bool) -> Instrumentation {
    let is_clang = compiler.contains("clang");
    // On Linux, Clang's library for addresses is static, and has handlers that clash with ours.
    let addresses = addresses && !(is_clang && cfg!(target_os = "linux"));
    let debugs = source.has_directive("define _GLIBCXX_DEBUG");
    let flags = [
        (true, COMMON),
        (!is_clang, GCC),
        (is_clang, CLANG),
        (is_clang && !addresses, "-fno-sanitize-link-runtime"),
        (addresses, ADDRESSES),
        // Our header is included before the source, whose own `#define` would then come too late.
        (debugs, "-D_GLIBCXX_DEBUG"),
        // 32-bit Windows needs frame pointers to list the calls.
        (cfg!(windows), "-fno-omit-frame-pointer"),
        // Without PIE, addresses at run time are those that `addr2line` finds in the file.
        (cfg!(target_os = "linux"), "-no-pie"),
    ];
    let wanted = flags.into_iter().filter(|&(is_wanted, _)| is_wanted);
    Instrumentation {
        flags: wanted.flat_map(|(_, flags)| flags.split(' ')).collect(),
        preamble: ("castout_checks.h", include_str!("checks.h")),
        runtime: ("castout_checks.c", include_str!("checks.c")),
        can_be_static: !addresses,
    }
}
