//! Compiling a source, or finding it in the cache.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::{env, io};

use castout_shape::internal::Language;

use super::cache::{self, Entry};
use super::error::PrepareError;
use super::precompiled::Header;
use super::tools::{self, Tool};
use super::{java, source, windows};
use crate::error::Error;
use crate::judgement::Judgement;
use crate::language::{PROGRAM, Product, Standard, Toolchain};
use crate::options::Options;
use crate::process::{Exit, Limits, Stream, Workspace};

/// How much of a compiler's messages is kept.
const MAX_MESSAGES: u64 = 16 << 10;
/// What a linker names when the static libraries are not installed.
const STATIC_LIBRARIES: [&str; 4] = ["-lc", "-lm", "-lstdc++", "crt0.o"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// As on a judge, it is compiled alone.
    Solution,
    /// A checker or the like, which may include or import the files beside it.
    Helper,
}

/// What a build with sanitizers adds to the usual one.
pub struct Instrumentation {
    /// They come after the usual flags, and so override them.
    pub flags: Vec<&'static str>,
    /// The name and text of a header that is included before the source.
    pub preamble: (&'static str, &'static str),
    /// The name and text of a second source that is compiled with it.
    pub runtime: (&'static str, &'static str),
    pub can_be_static: bool,
}

/// An executable with the compiler's warnings.
type Built = Result<(PathBuf, String), PrepareError>;

/// What this process has built or is building, by hash, so that two threads never do the same.
static BUILT: Mutex<BTreeMap<String, Arc<OnceLock<Built>>>> = Mutex::new(BTreeMap::new());

pub(super) struct Compilation<'a> {
    pub toolchain: &'static Toolchain,
    tool: Tool,
    pub path: &'a Path,
    text: Vec<u8>,
    role: Role,
    arguments: Vec<OsString>,
    /// Where a helper's own headers are.
    own_folder: Option<PathBuf>,
    limits: Limits,
    instrumentation: Option<&'a Instrumentation>,
    /// The compiler's warnings. They are cached only for an instrumented build.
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
        let mut own_folder = None;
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
            own_folder = Some(folder);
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
            own_folder,
            instrumentation: None,
            warnings: String::new(),
        })
    }

    pub fn with(mut self, instrumentation: &'a Instrumentation) -> Self {
        let Self { arguments, .. } = &mut self;
        arguments.retain(|argument| instrumentation.can_be_static || argument != "-static");
        arguments.extend(instrumentation.flags.iter().map(Into::into));
        self.instrumentation = Some(instrumentation);
        self
    }

    /// The names and texts of the files that instrumentation adds.
    fn added_files(&self) -> impl Iterator<Item = (&'static str, &'static [u8])> {
        let files = (self.instrumentation.into_iter()).flat_map(|it| [it.runtime, it.preamble]);
        files.map(|(name, text)| (name, text.as_bytes()))
    }

    /// Compiles, and gives the command line that starts the program.
    pub fn run(&mut self) -> Result<Vec<OsString>, PrepareError> {
        let tool = self.tool.path.clone();
        Ok(match self.toolchain.product {
            Product::Executable => vec![self.executable()?.into()],
            Product::Script => {
                let copy = self.compile(None)?.join(&self.file);
                let script = match self.role {
                    // In its own folder, it finds the modules beside it.
                    Role::Helper => std::path::absolute(self.path)?,
                    Role::Solution => copy,
                };
                // `-B` keeps `__pycache__` out of the user's folder.
                vec![tool.into(), "-B".into(), script.into()]
            }
            Product::Classes => java::command(&tool, self.compile(None)?, &self.file)?,
        })
    }

    fn executable(&mut self) -> Result<PathBuf, PrepareError> {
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
        // The headers' texts are hashed and not their folder, since a zip is unpacked to a new
        // folder each time.
        ingredients.extend(self.arguments.iter().map(|flag| flag.as_encoded_bytes()));
        ingredients.extend(self.added_files().map(|(_, text)| text));
        ingredients.extend(headers.iter().map(|(_, text)| text.as_slice()));
        let hash = cache::hash(&ingredients);
        let mut all = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        let built = Arc::clone(all.entry(hash.clone()).or_default());
        drop(all);
        let (executable, warnings) = built.get_or_init(|| self.find_or_build(&hash)).clone()?;
        self.warnings = warnings;
        Ok(executable)
    }

    fn find_or_build(&mut self, hash: &str) -> Built {
        let entry = Entry::new(hash);
        if let Some(entry) = &entry
            && let Some(cached) = entry.find()
        {
            return Ok((cached, entry.warnings()));
        }
        let executable = self.compile_with_header()?.join(PROGRAM);
        if let Some(entry) = entry {
            if self.instrumentation.is_some() {
                entry.store_warnings(&self.warnings);
            }
            entry.store(&executable);
        }
        Ok((executable, self.warnings.clone()))
    }

    /// Compiles with the precompiled header if that is ready. After a failure it compiles again
    /// without, since the header changes how errors are worded, and may itself be at fault.
    fn compile_with_header(&mut self) -> Result<PathBuf, PrepareError> {
        let Some(header) = self.header() else {
            return self.compile(None);
        };
        if !header.is_ready(self.own_folder.as_deref()) {
            return self.compile(None).inspect(|_| header.want());
        }
        match self.compile(Some(&header)) {
            Ok(folder) if header.is_intact() => Ok(folder),
            // The header was removed meanwhile, so the compiler may have silently left out the
            // preamble in it.
            Ok(_) => self.compile(None),
            Err(_) => self.compile(None).inspect(|_| header.give_up()),
        }
    }

    fn header(&self) -> Option<Header> {
        (self.toolchain.language == Language::Cpp).then_some(())?;
        let names_file = |word: &OsString| word == "{source}" || word == "-o" || word == PROGRAM;
        let mut flags = self.arguments.clone();
        flags.retain(|word| !names_file(word));
        let preamble = self.instrumentation.map_or("", |it| it.preamble.1);
        Header::new(&self.tool, &flags, preamble, &self.text)
    }

    fn command(&self, header: Option<&Header>) -> Vec<OsString> {
        let mut command = vec![self.tool.path.clone().into()];
        let filled = |argument: &OsString| match argument == "{source}" {
            true => (&self.file).into(),
            false => argument.clone(),
        };
        command.extend(self.arguments.iter().map(filled));
        if let Some(instrumentation) = self.instrumentation {
            // Warnings are read in English.
            if cfg!(unix) {
                command.splice(..0, ["/usr/bin/env".into(), "LC_ALL=C".into()]);
            }
            // A precompiled header has the preamble in it.
            if header.is_none() {
                command.extend(["-include".into(), instrumentation.preamble.0.into()]);
            }
            command.push(instrumentation.runtime.0.into());
        }
        let precompiled = header.map(|header| &header.folder);
        for folder in precompiled.into_iter().chain(&self.own_folder) {
            command.extend(["-I".into(), folder.into()]);
        }
        command
    }

    /// Gives the folder of what the compiler wrote, which lasts until the command ends.
    fn compile(&mut self, header: Option<&Header>) -> Result<PathBuf, PrepareError> {
        let mut can_be_static = !cfg!(target_os = "macos");
        // Only once, since two public classes would each demand their own name for ever.
        let mut can_rename = self.toolchain.language == Language::Java;
        loop {
            self.arguments
                .retain(|argument| can_be_static || argument != "-static");
            let mut files = vec![(&*self.file, &*self.text)];
            for file in self.added_files() {
                files.push(file);
            }
            let (workspace, ending) =
                Workspace::run_tool(&self.command(header), &files, self.limits)?;
            let messages = messages(&workspace)?;
            if let Some(excess) = Judgement::of_limits(&ending, self.limits) {
                let stopped = format!("the compiler was stopped: {excess}");
                return Err(PrepareError::CompileError(messages + &stopped));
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

    fn failure(&self, messages: String) -> PrepareError {
        let first_line = messages.lines().next().unwrap_or_default();
        if first_line.contains("-std=") && !first_line.contains(&self.file) {
            let problem = format!("the compiler is too old for this standard: {first_line}");
            let variable = self.toolchain.variable;
            let help = format!("give another --std, or name a newer compiler in {variable}");
            PrepareError::Failed(Error::new(problem).with_help(help))
        } else if messages.contains("relocation truncated to fit") {
            // The linker names only the library's variables, which the arrays pushed out of reach.
            let cause = "error: the global arrays are too large to link, at about 2 GiB or more\n";
            PrepareError::CompileError(cause.to_owned() + &messages)
        } else {
            PrepareError::CompileError(messages)
        }
    }
}

/// The compiler's messages from both streams, since Free Pascal writes them to standard output.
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
