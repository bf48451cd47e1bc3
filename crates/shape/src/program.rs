//! Languages and verdicts, which the built-in tasks and the judge both use.

/// The language of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// C11.
    C,
    /// C++17.
    Cpp,
    /// Rust 1.64, edition 2021.
    Rust,
    /// Python 3.9.
    Python,
    /// Free Pascal.
    Pascal,
    /// Java.
    Java,
}

impl Language {
    /// The extension of a source file, without its dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::C => "c",
            Self::Cpp => "cpp",
            Self::Rust => "rs",
            Self::Python => "py",
            Self::Pascal => "pas",
            Self::Java => "java",
        }
    }
}

/// What a program earns on a test. On several, it is the verdict of the first one that it fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Its output is right.
    Accepted,
    /// Its output is wrong.
    WrongAnswer,
    /// Its words are right, but not laid out as the task asks.
    WrongLayout,
    /// It uses the standard streams where the task names files, or the reverse.
    WrongChannel,
    /// It is too slow.
    TimeLimit,
    /// It needs too much memory.
    MemoryLimit,
    /// It crashes.
    RuntimeError,
    /// It writes too much.
    OutputLimit,
    /// A checker gives it part of the points.
    PartiallyAccepted,
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.pad(match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong answer",
            Self::WrongLayout => "wrong layout",
            Self::WrongChannel => "wrong channel",
            Self::TimeLimit => "time limit",
            Self::MemoryLimit => "memory limit",
            Self::RuntimeError => "runtime error",
            Self::OutputLimit => "output limit",
            Self::PartiallyAccepted => "partially accepted",
        })
    }
}
