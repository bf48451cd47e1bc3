//! Why something could not be done.

use std::io;
use std::path::Path;

use castout_shape::Place;

use crate::messages::Message;

pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Its texts may quote users' files, so they must be escaped before they are printed.
#[derive(Clone, Debug, Default)]
pub struct Error {
    /// The file or argument that it is about.
    pub origin: Option<String>,
    pub place: Option<Box<Place>>,
    pub problem: String,
    pub help: Option<String>,
    /// What another program said about it, such as a compiler.
    pub messages: Option<String>,
    /// The problem in a few words of both languages, if a report may list it.
    pub brief: Option<Box<Message>>,
}

impl Error {
    pub fn new(problem: impl Into<String>) -> Self {
        Self {
            problem: problem.into(),
            ..Self::default()
        }
    }

    /// A failure to do something, such as "read", to a file.
    pub fn io(verb: &str, path: &Path, error: &io::Error) -> Self {
        Self::new(format!("cannot {verb} {}: {error}", path.display()))
    }

    pub(crate) fn unreadable_test(name: &str, error: &io::Error) -> Self {
        Self::new(format!("cannot read the test {name}: {error}"))
    }

    /// A problem with a whole file or folder.
    pub(crate) fn in_file(path: &Path, problem: impl Into<String>) -> Self {
        Self {
            origin: Some(path.display().to_string()),
            ..Self::new(problem)
        }
    }

    /// A file that shows its task to be of a kind that castout does not support.
    pub(crate) fn unsupported(path: &Path, what: &str) -> Self {
        Self::in_file(path, cannot_judge(what))
    }

    /// A problem in the text called `origin`.
    pub fn in_text(origin: impl ToString, error: castout_shape::Error) -> Self {
        Self {
            origin: Some(origin.to_string()),
            place: error.place,
            problem: error.problem,
            help: error.help,
            ..Self::default()
        }
    }

    pub(crate) fn with_brief(mut self, brief: Message) -> Self {
        self.brief = Some(Box::new(brief));
        self
    }

    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }
}

/// The message for a kind of task that castout does not support.
pub fn cannot_judge(what: &str) -> String {
    format!("castout cannot judge {what}")
}
