//! A program that is ready to run.

mod cache;
mod compile;
mod header;
mod java;
mod language;
pub(crate) mod source;
mod tools;
mod windows;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::thread;

pub use compile::Additions;
use compile::Compilation;
pub use header::{precompile_afterwards, precompile_if_asked, precompile_now};
use language::Product;
pub(crate) use language::Toolchain;
pub use language::{EXTENSIONS, Standard, is_source};

use crate::messages::Message;
use crate::process::{self, Limits};
use crate::{Error, Options};

/// Any number of threads may run it at once.
pub struct Program {
    pub path: PathBuf,
    /// `None` for a ready executable.
    toolchain: Option<&'static Toolchain>,
    /// The name that its source was compiled under.
    compiled_as: Option<String>,
    start: Start,
    /// How it mistakes files for standard streams, or the reverse, once that has been looked into.
    pub(crate) wrong_channel: OnceLock<Option<Message>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// As on a judge, it is compiled alone.
    Solution,
    /// A checker or the like, which may include or import the files beside it.
    Helper,
}

enum Start {
    Executable(PathBuf),
    Script {
        interpreter: PathBuf,
        script: PathBuf,
    },
    Java {
        java: PathBuf,
        classes: PathBuf,
        main: OsString,
    },
}

/// Why a program cannot be run.
#[derive(Clone, Debug)]
pub enum Unready {
    /// The compiler's messages, which are not yet safe to print.
    CompileError(String),
    /// It cannot be read, or it is no program, or its compiler is missing.
    Failed(Error),
}

impl Program {
    /// Compiles a source, or takes an executable as it is.
    fn prepare(path: &Path, role: Role, options: &Options) -> Result<Self, Unready> {
        process::check_support()?;
        let unreadable = |error| Error::io("read", path, &error);
        let metadata = path.metadata().map_err(unreadable)?;
        if metadata.is_dir() {
            path.read_dir().map_err(unreadable)?;
        }
        let toolchain = Toolchain::of(path).filter(|_| metadata.is_file());
        let (start, compiled_as) = match toolchain {
            Some(toolchain) => {
                let mut compilation = Compilation::new(path, toolchain, role, options)?;
                let start = compilation.run().map_err(|unready| match unready {
                    Unready::CompileError(messages) => Unready::CompileError(
                        messages.replace(&compilation.file, &path.to_string_lossy()),
                    ),
                    failed => failed,
                })?;
                (start, Some(compilation.file))
            }
            None if process::is_executable(&metadata) && windows::may_start(path) => {
                (Start::Executable(std::path::absolute(path)?), None)
            }
            None => {
                let problem = format!("{} is neither a source nor an executable", path.display());
                let help = format!("give a file that ends in {EXTENSIONS}, or an executable");
                return Err(Error::new(problem).with_help(help).into());
            }
        };
        Ok(Self {
            path: path.to_owned(),
            toolchain,
            compiled_as,
            start,
            wrong_channel: OnceLock::new(),
        })
    }

    /// A program that is to be judged.
    pub fn solution(path: &Path, options: &Options) -> Result<Self, Unready> {
        crate::interrupt::check()?;
        Self::prepare(path, Role::Solution, options)
    }

    /// A task's own program, such as its "checker". A fault in it is an error, and no verdict.
    pub(crate) fn helper(path: &Path, what: &str, options: &Options) -> Result<Self, Error> {
        Self::prepare(path, Role::Helper, options)
            .map_err(|unready| unready.into_error(&format!("the {what} {}", path.display())))
    }

    /// A solution built with the `additions` that suit its compiler's `--version`, and that
    /// compiler's warnings. `None` if it cannot be built so.
    pub fn built_with(
        path: &Path,
        options: &Options,
        additions: impl FnOnce(&str) -> Additions,
    ) -> Option<(Self, String)> {
        let toolchain = Toolchain::of(path)?;
        let additions = additions(&tools::installed(toolchain).ok()?.identity);
        let compilation = Compilation::new(path, toolchain, Role::Solution, options).ok()?;
        let mut compilation = compilation.with(&additions);
        let program = Self {
            path: path.to_owned(),
            toolchain: Some(toolchain),
            start: compilation.run().ok()?,
            compiled_as: Some(compilation.file),
            wrong_channel: OnceLock::new(),
        };
        Some((program, compilation.warnings))
    }

    /// A program that comes with its compiler, such as `addr2line`.
    pub fn companion(&self, name: &str) -> Option<PathBuf> {
        let compiler = tools::installed(self.toolchain?).ok()?.path;
        let beside = which::which(compiler.with_file_name(name));
        beside.or_else(|_| which::which(name)).ok()
    }

    /// How many times the task's time it gets, and how many bytes beyond the task's memory.
    pub(crate) fn allowance(&self) -> (u32, u64) {
        (self.toolchain).map_or((1, 0), |toolchain| {
            (toolchain.slowdown, toolchain.runtime_memory)
        })
    }

    pub(crate) fn command(&self, limits: Limits) -> Vec<OsString> {
        match &self.start {
            Start::Executable(path) => vec![path.into()],
            // `-B` keeps `__pycache__` out of the user's folder.
            Start::Script {
                interpreter,
                script,
            } => vec![interpreter.into(), "-B".into(), script.into()],
            Start::Java {
                java,
                classes,
                main,
            } => {
                let mut command = vec![java.into()];
                command.extend(java::options(
                    limits.memory.saturating_sub(self.allowance().1),
                ));
                command.extend(["-cp".into(), classes.into(), main.clone()]);
                command
            }
        }
    }

    /// The start of its file, or nothing if that cannot be read.
    pub(crate) fn text(&self) -> Vec<u8> {
        source::start_of(&self.path).unwrap_or_default()
    }

    /// What it wrote to standard error, with the user's name for its source.
    pub(crate) fn with_own_name(&self, stderr: &str) -> String {
        let Some(file) = &self.compiled_as else {
            return stderr.to_owned();
        };
        let shortened = match &self.start {
            Start::Script { script, .. } => stderr.replace(&*script.to_string_lossy(), file),
            // A failed assertion starts with the executable's name, which in the cache is a hash.
            Start::Executable(path) => {
                let name = path.file_name().unwrap_or_default().display();
                stderr.replace(&format!("{name}: {file}"), file)
            }
            Start::Java { .. } => stderr.to_owned(),
        };
        shortened.replace(file, &self.path.to_string_lossy())
    }
}

/// Runs `work`, and meanwhile compiles what it will need after its first steps: the first
/// `solutions`, and the `helpers`. It hears of a failure when it asks for that program.
pub fn compiling_ahead<'a, T>(
    solutions: impl IntoIterator<Item = &'a Path>,
    helpers: impl IntoIterator<Item = &'a Path>,
    options: &Options,
    work: impl FnOnce() -> T,
) -> T {
    let spare_threads = options.threads.get() - 1;
    let solutions = solutions.into_iter().take(spare_threads);
    let programs = (solutions.map(|path| (path, Role::Solution)))
        .chain(helpers.into_iter().map(|path| (path, Role::Helper)));
    thread::scope(|scope| {
        for (path, role) in programs {
            // Only an executable is remembered.
            let product = Toolchain::of(path).map(|toolchain| toolchain.product);
            if spare_threads > 0 && product == Some(Product::Executable) {
                scope.spawn(move || Program::prepare(path, role, options).is_ok());
            }
        }
        work()
    })
}

impl Unready {
    /// The error for a program that must run, which a message calls `name`.
    pub fn into_error(self, name: &str) -> Error {
        match self {
            Self::Failed(error) => error,
            Self::CompileError(messages) => Error {
                help: (messages.contains("testlib.h: No such file"))
                    .then(|| "put testlib.h in its folder".to_owned()),
                messages: Some(messages),
                ..Error::new(format!("{name} does not compile"))
            },
        }
    }
}

impl From<Error> for Unready {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<io::Error> for Unready {
    fn from(error: io::Error) -> Self {
        Self::Failed(Error::new(format!("cannot prepare a program: {error}")))
    }
}
