//! The languages, and how each is compiled.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Rust,
    Python,
}

/// What there is to know about a language's compiler or interpreter.
pub struct Recipe {
    pub name: &'static str,
    /// Every source is compiled under this name, so that its own never reaches a command line.
    pub file: &'static str,
    /// The commands to look for, the best first.
    pub tools: &'static [&'static str],
    /// The environment variable that names another command.
    pub variable: &'static str,
    /// Arguments that print what identifies the tool: its version, or an interpreter's real path.
    pub identify: &'static [&'static str],
    /// The arguments before the source's name.
    pub flags: &'static [&'static str],
    /// The arguments after it.
    pub link: &'static [&'static str],
    pub install: &'static str,
}

/// The file that a compiler is told to write.
pub const EXECUTABLE: &str = "program";

pub fn is_source(path: &Path) -> bool {
    Language::of(path).is_some()
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        match extension.to_ascii_lowercase().as_str() {
            // A capital `.C` is C++ to every compiler.
            "c" if extension == "c" => Some(Self::C),
            "c" | "cpp" | "cc" | "cxx" | "c++" => Some(Self::Cpp),
            "rs" => Some(Self::Rust),
            "py" | "py3" => Some(Self::Python),
            _ => None,
        }
    }

    pub fn recipe(self) -> &'static Recipe {
        match self {
            Self::C => &Recipe {
                name: "C",
                file: "castout_source.c",
                tools: &["gcc", "clang", "cc"],
                variable: "CASTOUT_CC",
                identify: &["--version"],
                flags: &["-std=gnu11", "-O2", "-static", "-DKNOVA", "-DONLINE_JUDGE"],
                link: &["-lm", "-o", EXECUTABLE],
                install: "install gcc (`sudo apt install gcc`; on macOS, `xcode-select --install`)",
            },
            Self::Cpp => &Recipe {
                name: "C++",
                file: "castout_source.cpp",
                tools: &["g++", "clang++", "c++"],
                variable: "CASTOUT_CXX",
                identify: &["--version"],
                flags: &["-std=c++17", "-O2", "-static", "-DKNOVA", "-DONLINE_JUDGE"],
                link: &["-o", EXECUTABLE],
                install: "install g++ (`sudo apt install g++`; on macOS, `xcode-select --install`)",
            },
            Self::Rust => &Recipe {
                name: "Rust",
                file: "castout_source.rs",
                tools: &["rustc"],
                variable: "CASTOUT_RUSTC",
                identify: &["--version"],
                flags: &[
                    "--edition",
                    "2021",
                    "-O",
                    "--cfg=KNOVA",
                    "--cfg=ONLINE_JUDGE",
                ],
                link: &["-o", EXECUTABLE],
                install: "install Rust from https://rustup.rs",
            },
            Self::Python => &Recipe {
                name: "Python",
                file: "castout_source.py",
                tools: &["python3"],
                variable: "CASTOUT_PYTHON",
                // A version manager's wrapper would add its own time to every test.
                identify: &["-c", "import sys; print(sys.executable)"],
                flags: &["-m", "py_compile"],
                link: &[],
                install: "install Python 3 (`sudo apt install python3`; on macOS, `brew install python`)",
            },
        }
    }
}
