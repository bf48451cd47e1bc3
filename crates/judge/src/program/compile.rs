//! From a source to what runs it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::cache::Entry;
use super::language::{PROGRAM, Product, Standard, Toolchain};
use super::tools::{self, Tool};
use super::{Role, Start, Unready, java, source, windows};
use crate::problem::Content;
use crate::process::{Exit, Limits, Stream, Workspace};
use crate::run::Judgement;
use crate::{Error, Language, Options};

/// How much of a compiler's messages is kept.
const MAX_MESSAGES: u64 = 16 << 10;
/// What a linker names when the static libraries are not installed.
const STATIC_LIBRARIES: [&str; 4] = ["-lc", "-lm", "-lstdc++", "crt0.o"];

/// What a build with checks adds to the usual one.
pub struct Additions {
    /// They come after the usual flags, and so override them.
    pub flags: Vec<&'static str>,
    /// The names and texts of files to put beside the source.
    pub files: &'static [(&'static str, &'static str)],
    pub can_be_static: bool,
}

pub(super) struct Compilation<'a> {
    toolchain: &'static Toolchain,
    tool: Tool,
    path: &'a Path,
    text: Vec<u8>,
    role: Role,
    arguments: Vec<OsString>,
    limits: Limits,
    additions: Option<&'a Additions>,
    /// What the compiler said of a source that it took. The cache keeps it only with additions.
    pub warnings: String,
    /// The name that the source is compiled under, so that its own never reaches a command line.
    pub file: String,
}

impl<'a> Compilation<'a> {
    pub fn new(
        path: &'a Path,
        toolchain: &'static Toolchain,
        role: Role,
        options: &Options,
    ) -> Result<Self, Error> {
        let language = toolchain.language;
        let unreadable = |error| Error::io("read", path, &error);
        let text = source::read(path, language).map_err(unreadable)?;
        let standard = Standard::of(path).or(options.standard.clone());
        let standard = standard.filter(|standard| standard.language == language);
        let argument = |word: &str| match &standard {
            Some(standard) if word.starts_with("-std=") => format!("-std={}", standard.name).into(),
            _ => word.replace("{program}", PROGRAM).into(),
        };
        let mut arguments: Vec<OsString> = toolchain.compile.split(' ').map(argument).collect();
        let tool = tools::installed(toolchain)?;
        arguments.extend(tool.flags.iter().map(Into::into));
        if role == Role::Helper && matches!(language, Language::C | Language::Cpp) {
            if cfg!(windows) {
                // A validator with testlib.h would demand CRLF, and tests are handed over with LF.
                arguments.push("-DFOR_LINUX".into());
            }
            let path = std::path::absolute(path).map_err(unreadable)?;
            let mut folder = path.with_file_name("");
            if cfg!(windows) && !folder.as_os_str().is_ascii() {
                folder = windows::headers_in_ascii(&path, &text).map_err(unreadable)?;
            }
            arguments.extend(["-I".into(), folder.into()]);
        }
        Ok(Self {
            tool,
            file: match language {
                Language::Java => java::likely_file(path),
                _ => format!("castout_source.{}", language.extension()),
            },
            limits: Limits {
                time: options.compile_limit.unwrap_or(Limits::TOOL.time),
                ..Limits::TOOL
            },
            toolchain,
            path,
            text,
            role,
            arguments,
            additions: None,
            warnings: String::new(),
        })
    }

    pub fn with(mut self, additions: &'a Additions) -> Self {
        self.arguments
            .retain(|argument| additions.can_be_static || argument != "-static");
        self.arguments
            .extend(additions.flags.iter().map(Into::into));
        self.additions = Some(additions);
        self
    }

    fn added_files(&self) -> &'static [(&'static str, &'static str)] {
        self.additions.map_or(&[], |additions| additions.files)
    }

    pub fn run(&mut self) -> Result<Start, Unready> {
        let tool = self.tool.path.clone();
        Ok(match self.toolchain.product {
            Product::Executable => Start::Executable(self.executable()?),
            Product::Script => {
                let copy = self.compile()?.join(&self.file);
                Start::Script {
                    interpreter: tool,
                    // In its own folder, it finds the modules beside it.
                    script: match self.role {
                        Role::Helper => std::path::absolute(self.path)?,
                        Role::Solution => copy,
                    },
                }
            }
            Product::Classes => java::start(&tool, self.compile()?, &self.file)?,
        })
    }

    fn executable(&mut self) -> Result<PathBuf, Unready> {
        let headers = match self.role {
            Role::Helper => source::included(self.path, &self.text),
            Role::Solution => Vec::new(),
        };
        let mut ingredients = vec![
            env::consts::ARCH.as_bytes(),
            self.tool.path.as_os_str().as_encoded_bytes(),
            self.tool.identity.as_bytes(),
            &self.text,
        ];
        // The headers stand for their folder, which for an archive is another each time.
        let flags = self
            .arguments
            .iter()
            .take_while(|argument| *argument != "-I");
        ingredients.extend(flags.map(|flag| flag.as_encoded_bytes()));
        ingredients.extend(self.added_files().iter().map(|(_, text)| text.as_bytes()));
        ingredients.extend(headers.iter().map(|(_, text)| text.as_slice()));
        let entry = Entry::new(&ingredients);
        if let Some(entry) = &entry
            && let Some(cached) = entry.find()
        {
            self.warnings = entry.warnings();
            return Ok(cached);
        }
        let executable = self.compile()?.join(PROGRAM);
        if let Some(entry) = entry {
            if self.additions.is_some() {
                entry.store_warnings(&self.warnings);
            }
            entry.store(&executable);
        }
        Ok(executable)
    }

    /// Gives the folder of what the compiler wrote, which lasts until the command ends.
    fn compile(&mut self) -> Result<PathBuf, Unready> {
        let mut can_be_static = !cfg!(target_os = "macos");
        // Only once, since two public classes would each demand their own name for ever.
        let mut can_rename = self.toolchain.language == Language::Java;
        loop {
            self.arguments
                .retain(|argument| can_be_static || argument != "-static");
            let mut command = vec![self.tool.path.clone().into()];
            // Warnings are read in English.
            if cfg!(unix) && self.additions.is_some() {
                command.splice(..0, ["/usr/bin/env".into(), "LC_ALL=C".into()]);
            }
            command.extend(
                self.arguments
                    .iter()
                    .map(|argument| match argument == "{source}" {
                        true => (&self.file).into(),
                        false => argument.clone(),
                    }),
            );
            let mut workspace = Workspace::new()?;
            fs::write(workspace.folder().join(&self.file), &self.text)?;
            for (name, text) in self.added_files() {
                fs::write(workspace.folder().join(name), text)?;
            }
            let ending = workspace.run(&command, &Content::empty(), self.limits)?;
            let messages = messages(&workspace)?;
            if let Some(excess) = Judgement::of_limits(&ending, self.limits) {
                let stopped = format!("the compiler was stopped: {excess}");
                return Err(Unready::CompileError(messages + &stopped));
            } else if ending.exit == Exit::Code(0) {
                self.warnings = messages;
                return Ok(workspace.keep());
            } else if can_be_static && lacks_static_libraries(&messages) {
                can_be_static = false;
            } else if can_rename && let Some(file) = java::demanded_file(&messages) {
                (self.file, can_rename) = (file, false);
            } else {
                return Err(self.failure(messages));
            }
        }
    }

    fn failure(&self, messages: String) -> Unready {
        let first_line = messages.lines().next().unwrap_or_default();
        if first_line.contains("-std=") && !first_line.contains(&self.file) {
            let error = Error::new(format!(
                "the compiler is too old for this standard: {first_line}"
            ));
            let help = format!(
                "give another --std, or name a newer compiler in {}",
                self.toolchain.variable
            );
            Unready::Failed(error.with_help(help))
        } else if messages.contains("relocation truncated to fit") {
            // The linker names only the library's variables, which the arrays pushed out of reach.
            let cause = "error: the global arrays are too large to link, at about 2 GiB or more\n";
            Unready::CompileError(cause.to_owned() + &messages)
        } else {
            Unready::CompileError(messages)
        }
    }
}

/// Free Pascal writes them to standard output.
fn messages(workspace: &Workspace) -> io::Result<String> {
    let mut text = String::new();
    for stream in [Stream::Output, Stream::Error] {
        text += &workspace.text(stream, MAX_MESSAGES)?;
        if workspace.size(stream) > MAX_MESSAGES {
            text += "\n[the rest is left out]\n";
        }
    }
    Ok(text)
}

fn lacks_static_libraries(messages: &str) -> bool {
    messages
        .split([' ', '\n', ':', '\''])
        .any(|word| STATIC_LIBRARIES.contains(&word))
}
