//! How each language is compiled and run, and the standards that `--std` takes.

use std::path::Path;
use std::str::FromStr;

use castout_shape::internal::Language;

/// How a language is compiled and run.
pub struct Toolchain {
    pub language: Language,
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// The compilers or interpreters to look for, the best first.
    pub tools: &'static [&'static str],
    /// The environment variable that names another.
    pub variable: &'static str,
    /// Arguments that print what identifies the tool: its version, or an interpreter's real path.
    pub identify: &'static [&'static str],
    /// The compiler's arguments, between spaces. `{source}` stands for the source's name, and
    /// `{program}` for [`PROGRAM`].
    pub compile: &'static str,
    pub product: Product,
    /// The factor by which its time limit exceeds the task's.
    pub slowdown: u32,
    /// The memory that its runtime may take beyond the task's limit.
    pub runtime_memory: u64,
    pub install: &'static str,
}

/// What a compiler leaves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Product {
    /// A file called [`PROGRAM`].
    Executable,
    /// No file: the interpreter only checks the syntax, and later runs the source.
    Script,
    Classes,
}

pub const PROGRAM: &str = on_windows("program.exe", "program");

const GCC_ON_WINDOWS: &str =
    "install Code::Blocks from the setup that has `mingw` in its name, or MSYS2's or WinLibs' GCC";

const fn on_windows<T: Copy>(there: T, elsewhere: T) -> T {
    if cfg!(windows) { there } else { elsewhere }
}

pub static TOOLCHAINS: [Toolchain; 6] = [
    Toolchain {
        language: Language::C,
        name: "C",
        extensions: &["c"],
        tools: &["gcc", "clang", "cc"],
        variable: "CASTOUT_CC",
        identify: &["--version"],
        compile: "-std=gnu11 -O2 -static -DKNOVA -DONLINE_JUDGE {source} -lm -o {program}",
        product: Product::Executable,
        slowdown: 1,
        runtime_memory: 0,
        install: on_windows(
            GCC_ON_WINDOWS,
            "install gcc (`sudo apt install gcc`; on macOS, `xcode-select --install`)",
        ),
    },
    Toolchain {
        language: Language::Cpp,
        name: "C++",
        // Kilonova names the standard in the extension.
        extensions: &[
            "cpp", "cc", "cxx", "c++", "cpp11", "cpp14", "cpp17", "cpp20", "cpp23",
        ],
        tools: &["g++", "clang++", "c++"],
        variable: "CASTOUT_CXX",
        identify: &["--version"],
        compile: "-std=c++17 -O2 -static -DKNOVA -DONLINE_JUDGE {source} -o {program}",
        product: Product::Executable,
        slowdown: 1,
        runtime_memory: 0,
        install: on_windows(
            GCC_ON_WINDOWS,
            "install g++ (`sudo apt install g++`; on macOS, `xcode-select --install`)",
        ),
    },
    Toolchain {
        language: Language::Rust,
        name: "Rust",
        extensions: &["rs"],
        tools: &["rustc"],
        variable: "CASTOUT_RUSTC",
        identify: &["--version"],
        compile: "--edition 2021 -O --cfg=KNOVA --cfg=ONLINE_JUDGE {source} -o {program}",
        product: Product::Executable,
        slowdown: 1,
        runtime_memory: 0,
        install: "install Rust from https://rustup.rs",
    },
    Toolchain {
        language: Language::Python,
        name: "Python",
        extensions: &["py", "py3"],
        // On Windows, `python3` is usually a stub that only opens the Microsoft Store.
        tools: on_windows(&["py", "python", "python3"], &["python3"]),
        variable: "CASTOUT_PYTHON",
        // A version manager's wrapper would add its own time to every test.
        identify: &["-c", "import sys; print(sys.executable)"],
        compile: "-m py_compile {source}",
        product: Product::Script,
        slowdown: 5,
        runtime_memory: 0,
        install: on_windows(
            "install Python 3 from https://www.python.org",
            "install Python 3 (`sudo apt install python3`; on macOS, `brew install python`)",
        ),
    },
    Toolchain {
        language: Language::Pascal,
        name: "Pascal",
        extensions: &["pas", "pp", "lpr", "dpr"],
        tools: &["fpc"],
        variable: "CASTOUT_FPC",
        identify: &["-iV"],
        compile: "-l- -v0 -ve -O2 -Mobjfpc -dKNOVA -dONLINE_JUDGE {source} -o{program}",
        product: Product::Executable,
        slowdown: 1,
        runtime_memory: 0,
        install: on_windows(
            "install Free Pascal from https://www.freepascal.org",
            "install Free Pascal (`sudo apt install fp-compiler`; on macOS, `brew install fpc`)",
        ),
    },
    Toolchain {
        language: Language::Java,
        name: "Java",
        extensions: &["java"],
        tools: &["javac"],
        variable: "CASTOUT_JAVAC",
        identify: &["-J-XX:-UsePerfData", "-version"],
        compile: "-J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -J-Duser.language=en -encoding UTF-8 -d . {source}",
        product: Product::Classes,
        slowdown: 2,
        runtime_memory: 128 << 20,
        install: on_windows(
            "install a JDK, and add its `bin` to PATH",
            "install a JDK (`sudo apt install default-jdk-headless`; on macOS, `brew install openjdk`)",
        ),
    },
];

/// What a source's name may end in, for a message.
pub const EXTENSIONS: &str = ".c, .cpp, .java, .pas, .py or .rs";

pub fn is_source(path: &Path) -> bool {
    Toolchain::of(path).is_some()
}

impl Toolchain {
    pub fn of(path: &Path) -> Option<&'static Self> {
        let extension = match path.extension()?.to_str()? {
            // A capital `.C` is C++ to every compiler.
            "C" => "cpp".to_owned(),
            extension => extension.to_ascii_lowercase(),
        };
        (TOOLCHAINS.iter()).find(|toolchain| toolchain.extensions.contains(&extension.as_str()))
    }
}

/// A version of C or C++, as GCC names it.
#[derive(Clone, Debug)]
pub struct Standard {
    pub(crate) language: Language,
    pub name: String,
}

impl Standard {
    /// The one that an extension such as `.cpp20` names.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let year = path.extension()?.to_str()?.strip_prefix("cpp")?;
        format!("c++{year}").parse().ok()
    }
}

impl FromStr for Standard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let name = text.to_ascii_lowercase();
        let language = match name.strip_prefix("gnu").or(name.strip_prefix('c')) {
            Some("89" | "90" | "99" | "11" | "17" | "18" | "2x" | "23") => Language::C,
            Some(
                "++98" | "++03" | "++11" | "++14" | "++17" | "++2a" | "++20" | "++2b" | "++23"
                | "++2c" | "++26",
            ) => Language::Cpp,
            _ => return Err("write a standard such as c++20, gnu++14 or c17"),
        };
        Ok(Self { language, name })
    }
}
