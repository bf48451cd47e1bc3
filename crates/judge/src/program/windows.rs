//! What the compilers of Windows need beyond their rows in the table.

use std::path::{Component, Path, PathBuf};
use std::{env, fs, io};

use castout_shape::internal::Language;
use percent_encoding::{CONTROLS, percent_encode};

use super::source;
use crate::process;

/// Where installers put a language's tools, most of them without adding to `PATH`: a variable, and
/// a pattern for folders under its value.
fn install_folders(language: Language) -> &'static [(&'static str, &'static str)] {
    match language {
        Language::C | Language::Cpp => &[
            ("ProgramFiles", r"CodeBlocks\MinGW\bin"),
            ("ProgramFiles(x86)", r"CodeBlocks\MinGW\bin"),
            ("SystemDrive", r"msys64\ucrt64\bin"),
            ("SystemDrive", r"msys64\mingw64\bin"),
            ("SystemDrive", r"mingw64\bin"),
            ("SystemDrive", r"mingw32\bin"),
            (
                "LOCALAPPDATA",
                r"Microsoft\WinGet\Packages\*WinLibs*\mingw*\bin",
            ),
            ("ProgramFiles(x86)", r"Embarcadero\Dev-Cpp\TDM-GCC-64\bin"),
            ("ProgramFiles(x86)", r"Dev-Cpp\MinGW64\bin"),
            ("SystemDrive", r"MinGW\bin"),
        ],
        Language::Python => &[("LOCALAPPDATA", r"Programs\Python\Python3*")],
        Language::Pascal => &[
            ("SystemDrive", r"FPC\*\bin\*"),
            ("SystemDrive", r"lazarus\fpc\*\bin\*"),
        ],
        _ => &[],
    }
}

/// The install folders on this machine, each as a root that ends in a separator and a pattern under
/// it.
fn places(language: Language) -> impl Iterator<Item = (String, &'static str)> {
    let folders = install_folders(language).iter();
    folders.filter_map(|&(variable, pattern)| {
        let root = env::var(variable).ok().filter(|_| cfg!(windows))?;
        Some((root + r"\", pattern))
    })
}

/// The tools called `name` in the usual places.
pub fn find_in_install_folders(language: Language, name: &str) -> Vec<PathBuf> {
    let found = places(language).flat_map(|(root, pattern)| {
        let root = glob::Pattern::escape(&root);
        glob::glob(&format!(r"{root}{pattern}\{name}.exe"))
    });
    found.flatten().flatten().collect()
}

/// Where a tool was looked for, a place a line.
pub fn searched(language: Language) -> String {
    let lines = places(language).map(|(root, pattern)| format!("\n  {root}{pattern}"));
    "looked in:\n  the folders of PATH".to_owned() + &lines.collect::<String>()
}

/// Free Pascal puts on `PATH` a `gcc.exe` that is only there to preprocess resources.
pub fn is_pascals_gcc(tool: &Path) -> bool {
    tool.ends_with("gcc.exe") && tool.with_file_name("fpc.exe").exists()
}

/// Windows knows a program by its extension.
pub fn may_start(path: &Path) -> bool {
    !cfg!(windows) || (path.extension()).is_some_and(|it| it.eq_ignore_ascii_case("exe"))
}

/// The argument that makes a compiler print what it builds for.
pub fn target_query(language: Language) -> Option<&'static str> {
    match language {
        Language::C | Language::Cpp => Some("-dumpmachine"),
        Language::Rust => Some("-vV"),
        Language::Pascal => Some("-iTP"),
        _ => None,
    }
}

/// The further arguments of a compiler that has printed this `version` and `target`.
pub fn flags(language: Language, version: &str, target: &str) -> Vec<String> {
    // The linker fixes the stack. It is only reserved, so the memory limit is what bounds it. A
    // 32-bit program has 2 GiB of addresses, and each thread of the loader reserves as much again.
    let is_64_bit = target.contains("x86_64") || target.contains("aarch64");
    let stack: u32 = if is_64_bit { 1 << 30 } else { 256 << 20 };
    let mut flags = vec![match (language, target.contains("msvc")) {
        (Language::Pascal, _) => format!("-Cs{stack}"),
        (Language::Rust, true) => format!("-Clink-arg=/STACK:{stack}"),
        (Language::Rust, false) => format!("-Clink-arg=-Wl,--stack,{stack}"),
        (_, true) => format!("-Wl,/STACK:{stack}"),
        (_, false) => format!("-Wl,--stack,{stack}"),
    }];
    if language == Language::Cpp {
        // Under `-std=c++17` MinGW hides `M_PI`, which Code::Blocks and Linux both give.
        flags.push("-D_USE_MATH_DEFINES=".to_owned());
    }
    // GCC 8's <filesystem> does not compile on Windows, and <bits/stdc++.h> includes it in C++17.
    if language == Language::Cpp && version.contains(") 8.") {
        flags.push("-D_GLIBCXX_FILESYSTEM".to_owned());
    }
    flags
}

/// A flag that stops a recent GCC from expanding its short ASCII path back into the long one.
pub fn flag_to_keep_name(language: Language, compiler: &Path) -> Option<String> {
    (matches!(language, Language::C | Language::Cpp) && !compiler.is_symlink())
        .then(|| "-no-canonical-prefixes".to_owned())
}

/// Copies the source at `path` and the headers that it includes to a folder with an ASCII path, and
/// returns that folder. GCC cannot open headers under any other path.
pub fn headers_in_ascii(path: &Path, text: &[u8]) -> io::Result<PathBuf> {
    let root = process::scratch_folder()?;
    let copy_of = |path: &Path| -> io::Result<PathBuf> {
        let mut copy = root.clone();
        for part in std::path::absolute(path)?.components() {
            if let Component::Normal(name) = part {
                copy.push(percent_encode(name.as_encoded_bytes(), CONTROLS).to_string());
            }
        }
        fs::create_dir_all(copy.with_file_name(""))?;
        Ok(copy)
    };
    for (header, text) in source::included(path, text) {
        fs::write(copy_of(&header)?, text)?;
    }
    Ok(copy_of(path)?.with_file_name(""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_linker_is_asked_for_a_stack_in_its_own_words() {
        let code_blocks = "g++.exe (x86_64-posix-seh-rev0, Built by MinGW-W64 project) 8.1.0";
        let msys = "g++.exe (Rev8, Built by MSYS2 project) 15.2.0";
        #[rustfmt::skip]
        let cases = [
            (Language::Cpp, code_blocks, "x86_64-w64-mingw32", "-Wl,--stack,1073741824 -D_USE_MATH_DEFINES= -D_GLIBCXX_FILESYSTEM"),
            (Language::Cpp, msys, "x86_64-w64-mingw32", "-Wl,--stack,1073741824 -D_USE_MATH_DEFINES="),
            (Language::C, "gcc.exe (tdm-1) 5.1.0", "mingw32", "-Wl,--stack,268435456"),
            (Language::C, "clang version 18.1.8", "x86_64-pc-windows-msvc", "-Wl,/STACK:1073741824"),
            (Language::Rust, "", "host: x86_64-pc-windows-msvc", "-Clink-arg=/STACK:1073741824"),
            (Language::Rust, "", "host: x86_64-pc-windows-gnu", "-Clink-arg=-Wl,--stack,1073741824"),
            (Language::Pascal, "3.2.2", "i386", "-Cs268435456"),
        ];
        for (language, version, target, expected) in cases {
            assert_eq!(flags(language, version, target).join(" "), expected);
        }
    }
}
