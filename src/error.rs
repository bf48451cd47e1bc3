//! The one error of the command, and the exit status that it maps to.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::process::ExitCode;
use std::time::Duration;

use castout_judge::Error as Diagnostic;
use castout_tasks::read;

use crate::io::terminal;

pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// The status for a check that was made and did not pass.
const REJECTED: u8 = 1;
/// The status for bad usage, unreadable input, refused work or a failed write.
const FAILED: u8 = 2;
/// Nobody is advised to raise a budget past these.
const PLAUSIBLE_BYTES: u64 = 1 << 40;
const PLAUSIBLE_TIME: Duration = Duration::from_secs(30 * 86_400);

/// Why a command stopped.
#[derive(Debug)]
pub enum Error {
    /// The arguments are wrong, or ask for help or the version.
    Usage(clap::Error),
    /// The work could not be done.
    Failed(Diagnostic),
    /// A file or a program did not pass its check, and the command has said why.
    Rejected,
    /// Part of the work could not be done, and the command has said why.
    Reported,
    /// Whoever was reading the output has stopped.
    ClosedPipe,
}

impl Error {
    pub fn new(problem: impl Into<String>) -> Self {
        Self::Failed(Diagnostic::new(problem))
    }

    /// A problem in the text called `origin`, which is a file or an argument.
    pub fn in_text(origin: &str, error: read::Error) -> Self {
        Self::Failed(Diagnostic::in_text(origin, error))
    }

    /// A failure to read or write the file called `name`. `verb` says what was tried.
    pub fn io(verb: &str, name: impl Display, error: &io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::new(format!("cannot {verb} {name}: {error}")),
        }
    }

    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        if let Self::Failed(diagnostic) = &mut self {
            diagnostic.help = Some(help.into());
        }
        self
    }

    /// The same error as the judge's type, for a callback that the judge calls.
    pub fn into_diagnostic(self) -> Diagnostic {
        match self {
            Self::Failed(diagnostic) => diagnostic,
            _ => Diagnostic::default(),
        }
    }

    /// Tells the user, and gives the exit status.
    pub fn report(self) -> ExitCode {
        match self {
            Self::Usage(usage) => match usage.print() {
                _ if usage.use_stderr() => ExitCode::from(FAILED),
                Ok(()) => ExitCode::SUCCESS,
                Err(error) => Self::io("write", "standard output", &error).report(),
            },
            Self::Failed(diagnostic) => {
                terminal::error(&diagnostic);
                ExitCode::from(FAILED)
            }
            Self::Rejected => ExitCode::from(REJECTED),
            Self::Reported => ExitCode::from(FAILED),
            Self::ClosedPipe => ExitCode::SUCCESS,
        }
    }

    /// An engine's error. If the work is over a budget, the help gives `advice` and names the flag
    /// that raises the budget. Advice should lead to a part of the same answer, and never to the
    /// answer to another question.
    pub fn from_engine(error: &castout_core::Error, advice: Option<&str>) -> Self {
        use castout_core::Error::{TooMuchMemory, TooSlow, UnavailableBackend};

        let refusal = Self::new(error.to_string());
        let (flag, is_plausible) = match *error {
            TooMuchMemory { needed, .. } => ("--max-memory", needed <= PLAUSIBLE_BYTES),
            TooSlow { needed, .. } => ("--max-time", needed <= PLAUSIBLE_TIME),
            UnavailableBackend(_) => {
                return refusal.with_help("leave out --backend, and unset CASTOUT_BACKEND");
            }
            _ => return refusal,
        };
        refusal.with_help(match (advice, is_plausible) {
            (Some(advice), true) => format!("{advice}, or raise {flag}"),
            (Some(advice), false) => format!("{advice}; no practical {flag} is enough"),
            (None, true) => format!("raise {flag}"),
            (None, false) => format!("no practical {flag} is enough"),
        })
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Failed(diagnostic)
    }
}

impl From<castout_core::Error> for Error {
    fn from(error: castout_core::Error) -> Self {
        Self::from_engine(&error, None)
    }
}

impl From<castout_tasks::Error> for Error {
    fn from(error: castout_tasks::Error) -> Self {
        match error {
            castout_tasks::Error::Engine(error) => error.into(),
            _ => Self::new(error.to_string()),
        }
    }
}
