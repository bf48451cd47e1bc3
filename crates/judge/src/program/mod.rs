//! Turning a source or an executable into a program that is ready to run.

mod cache;
mod compile;
mod error;
pub(crate) mod java;
pub(crate) mod precompiled;
pub(crate) mod source;
mod tools;
mod windows;

pub use compile::Instrumentation;
pub use error::PrepareError;
pub use precompiled::{precompile_afterwards, precompile_if_asked, precompile_now};

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{io, thread};

use crate::error::Error;
use crate::interrupt;
use crate::language::{EXTENSIONS, Product, Toolchain};
use crate::messages::Message;
use crate::options::Options;
use crate::process::{self, Limits};
use compile::{Compilation, Role};

/// A program that is ready to run, from any number of threads at once.
pub struct Runnable {
    pub path: PathBuf,
    /// `None` for a ready executable.
    toolchain: Option<&'static Toolchain>,
    /// The name that its source was compiled under.
    compiled_as: Option<String>,
    /// Its command line, but for the options that depend on the limits.
    command: Vec<OsString>,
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
        match Toolchain::of(path).filter(|_| metadata.is_file()) {
            Some(toolchain) => {
                Self::compiled(&mut Compilation::new(path, toolchain, role, options)?)
            }
            None if process::is_executable(&metadata) && windows::may_start(path) => Ok(Self {
                path: path.to_owned(),
                toolchain: None,
                compiled_as: None,
                command: vec![std::path::absolute(path)?.into()],
                wrong_channel: OnceLock::new(),
            }),
            None => {
                let problem = format!("{} is neither a source nor an executable", path.display());
                let help = format!("give a file that ends in {EXTENSIONS}, or an executable");
                Err(Error::new(problem).with_help(help).into())
            }
        }
    }

    fn compiled(compilation: &mut Compilation) -> Result<Self, PrepareError> {
        let mut command = compilation.run();
        if let Err(PrepareError::CompileError(messages)) = &mut command {
            *messages = messages.replace(&compilation.file, &compilation.path.to_string_lossy());
        }
        Ok(Self {
            path: compilation.path.to_owned(),
            toolchain: Some(compilation.toolchain),
            compiled_as: Some(compilation.file.clone()),
            command: command?,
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
        Some((Self::compiled(&mut compilation).ok()?, compilation.warnings))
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
        let mut command = self.command.clone();
        if self
            .toolchain
            .is_some_and(|it| it.product == Product::Classes)
        {
            let memory = limits.memory.saturating_sub(self.allowance().1);
            command.splice(1..1, java::options(memory));
        }
        command
    }

    pub(crate) fn cannot_run(&self, error: io::Error) -> Error {
        Error::io("run", &self.path, &error)
    }

    /// The files that it may read its input from, to judge by its source.
    pub(crate) fn input_names(&self) -> Vec<String> {
        source::input_names(&source::start_of(&self.path).unwrap_or_default())
    }

    /// What it wrote to standard error, with the user's name for its source.
    pub(crate) fn with_own_name(&self, stderr: &str) -> String {
        let (Some(toolchain), Some(file)) = (self.toolchain, &self.compiled_as) else {
            return stderr.to_owned();
        };
        let started = Path::new(&self.command[self.command.len() - 1]);
        let shortened = match toolchain.product {
            Product::Script => stderr.replace(&*started.to_string_lossy(), file),
            // A failed assertion starts with the executable's name, which in the cache is a hash.
            Product::Executable => {
                let name = started.file_name().unwrap_or_default().display();
                stderr.replace(&format!("{name}: {file}"), file)
            }
            Product::Classes => stderr.to_owned(),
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
