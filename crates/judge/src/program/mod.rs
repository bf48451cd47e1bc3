//! Turning a source or an executable into a program that is ready to run.

mod cache;
mod compile;
mod error;
mod java;
mod launch;
mod precompiled;
pub(crate) mod source;
mod tools;
mod windows;

pub use compile::Instrumentation;
pub use error::PrepareError;
pub use precompiled::{precompile_afterwards, precompile_if_asked, precompile_now};

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::thread;

use crate::error::Error;
use crate::interrupt;
use crate::language::{EXTENSIONS, Product, Toolchain};
use crate::messages::Message;
use crate::options::Options;
use crate::process::{self, Limits};
use compile::{Compilation, Role};
use launch::Launch;

/// A program that is ready to run, from any number of threads at once.
pub struct Runnable {
    pub path: PathBuf,
    /// `None` for a ready executable.
    toolchain: Option<&'static Toolchain>,
    /// The name that its source was compiled under.
    compiled_as: Option<String>,
    launch: Launch,
    /// Its mix-up of files and standard streams, if any. This is diagnosed at its first failure.
    pub(crate) wrong_channel: OnceLock<Option<Message>>,
}

impl Runnable {
    /// Compiles a source, or takes an executable as it is.
    fn prepare(path: &Path, role: Role, options: &Options) -> Result<Self, PrepareError> {
        process::check_support()?;
        let unreadable = |error| Error::io("read", path, &error);
        let metadata = path.metadata().map_err(unreadable)?;
        if metadata.is_dir() {
            path.read_dir().map_err(unreadable)?;
        }
        let toolchain = Toolchain::of(path).filter(|_| metadata.is_file());
        let (launch, compiled_as) = match toolchain {
            Some(toolchain) => {
                let mut compilation = Compilation::new(path, toolchain, role, options)?;
                let launch = compilation.run().map_err(|error| match error {
                    PrepareError::CompileError(messages) => PrepareError::CompileError(
                        messages.replace(&compilation.file, &path.to_string_lossy()),
                    ),
                    failed => failed,
                })?;
                (launch, Some(compilation.file))
            }
            None if process::is_executable(&metadata) && windows::may_start(path) => {
                (Launch::Executable(std::path::absolute(path)?), None)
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
            launch,
            wrong_channel: OnceLock::new(),
        })
    }

    /// A program that is to be judged.
    pub fn solution(path: &Path, options: &Options) -> Result<Self, PrepareError> {
        interrupt::check()?;
        Self::prepare(path, Role::Solution, options)
    }

    /// Prepares one of the task's own programs. `what` names its role in an error, such as
    /// "checker".
    pub(crate) fn helper(path: &Path, what: &str, options: &Options) -> Result<Self, Error> {
        Self::prepare(path, Role::Helper, options)
            .map_err(|error| error.into_error(&format!("the {what} {}", path.display())))
    }

    /// A solution built with the `instrumentation` for its compiler's `--version` text, and the
    /// compiler's warnings. `None` if that build fails.
    pub fn built_with(
        path: &Path,
        options: &Options,
        instrumentation: impl FnOnce(&str) -> Instrumentation,
    ) -> Option<(Self, String)> {
        let toolchain = Toolchain::of(path)?;
        let instrumentation = instrumentation(&tools::installed(toolchain).ok()?.identity);
        let compilation = Compilation::new(path, toolchain, Role::Solution, options).ok()?;
        let mut compilation = compilation.with(&instrumentation);
        let program = Self {
            path: path.to_owned(),
            toolchain: Some(toolchain),
            launch: compilation.run().ok()?,
            compiled_as: Some(compilation.file),
            wrong_channel: OnceLock::new(),
        };
        Some((program, compilation.warnings))
    }

    /// A program that comes with its compiler, such as `addr2line`.
    pub fn compiler_tool(&self, name: &str) -> Option<PathBuf> {
        let compiler = tools::installed(self.toolchain?).ok()?.path;
        let beside = which::which(compiler.with_file_name(name));
        beside.or_else(|_| which::which(name)).ok()
    }

    /// The factor for the task's time limit, and the bytes added to its memory limit.
    pub(crate) fn allowance(&self) -> (u32, u64) {
        (self.toolchain).map_or((1, 0), |toolchain| {
            (toolchain.slowdown, toolchain.runtime_memory)
        })
    }

    pub(crate) fn command(&self, limits: Limits) -> Vec<OsString> {
        match &self.launch {
            Launch::Executable(path) => vec![path.into()],
            // `-B` keeps `__pycache__` out of the user's folder.
            Launch::Script {
                interpreter,
                script,
            } => vec![interpreter.into(), "-B".into(), script.into()],
            Launch::Java {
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

    /// The files that it may read its input from, to judge by its source.
    pub(crate) fn input_names(&self) -> Vec<String> {
        source::input_names(&source::start_of(&self.path).unwrap_or_default())
    }

    /// What it wrote to standard error, with the user's name for its source.
    pub(crate) fn with_own_name(&self, stderr: &str) -> String {
        let Some(file) = &self.compiled_as else {
            return stderr.to_owned();
        };
        let shortened = match &self.launch {
            Launch::Script { script, .. } => stderr.replace(&*script.to_string_lossy(), file),
            // A failed assertion starts with the executable's name, which in the cache is a hash.
            Launch::Executable(path) => {
                let name = path.file_name().unwrap_or_default().display();
                stderr.replace(&format!("{name}: {file}"), file)
            }
            Launch::Java { .. } => stderr.to_owned(),
        };
        shortened.replace(file, &self.path.to_string_lossy())
    }
}

/// Runs `work`, and meanwhile compiles the first `solutions` and the `helpers` on other threads. A
/// failure is reported later, when `work` prepares that program itself.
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
            // Only executables are cached, so there is no gain in preparing any other program
            // early.
            let product = Toolchain::of(path).map(|toolchain| toolchain.product);
            if spare_threads > 0 && product == Some(Product::Executable) {
                scope.spawn(move || Runnable::prepare(path, role, options).is_ok());
            }
        }
        work()
    })
}
