//! Why a program cannot be run.

use std::io;

use crate::error::Error;

/// Why a program cannot be run.
#[derive(Clone, Debug)]
pub enum PrepareError {
    /// The compiler's messages, which are not yet safe to print.
    CompileError(String),
    /// It cannot be read, or it is no program, or its compiler is missing.
    Failed(Error),
}

impl PrepareError {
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

impl From<Error> for PrepareError {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<io::Error> for PrepareError {
    fn from(error: io::Error) -> Self {
        Self::Failed(Error::new(format!("cannot prepare a program: {error}")))
    }
}
