//! From a source to the command that runs it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{env, fs, io};

use super::cache::Entry;
use super::language::{EXECUTABLE, Language, Recipe};
use super::limits::Limits;
use super::process::{self, Exit, Stream, Workspace};
use super::program::Unready;
use super::verdict::Verdict;
use crate::error::Error;

/// How much of a compiler's messages is kept.
const MAX_MESSAGES: u64 = 16 << 10;
/// What a linker names when the static libraries are not installed.
const STATIC_LIBRARIES: [&str; 4] = ["-lc", "-lm", "-lstdc++", "crt0.o"];

/// A compiler or an interpreter that is installed.
struct Tool {
    path: PathBuf,
    identity: String,
}

/// Compiles `text`, or for Python checks its syntax, and gives the command that runs it.
pub fn build(language: Language, text: &[u8], limits: Limits) -> Result<Vec<OsString>, Unready> {
    let recipe = language.recipe();
    let tool = installed(language)?;
    if language == Language::Python {
        let interpreter = Path::new(tool.identity.trim());
        let script = compile(interpreter, recipe, text, limits, recipe.file)?;
        return Ok(vec![interpreter.into(), script.into()]);
    }
    let arguments = [recipe.flags, recipe.link].concat().join(" ");
    let entry = Entry::new(&[
        env::consts::ARCH.as_bytes(),
        tool.path.as_os_str().as_encoded_bytes(),
        tool.identity.as_bytes(),
        arguments.as_bytes(),
        text,
    ]);
    if let Some(cached) = entry.as_ref().and_then(Entry::find) {
        return Ok(vec![cached.into()]);
    }
    let executable = compile(&tool.path, recipe, text, limits, EXECUTABLE)?;
    if let Some(entry) = entry {
        entry.store(&executable);
    }
    Ok(vec![executable.into()])
}

/// Gives the path of the file called `product`, which lasts until the command ends.
fn compile(
    tool: &Path,
    recipe: &Recipe,
    text: &[u8],
    limits: Limits,
    product: &str,
) -> Result<PathBuf, Unready> {
    let mut arguments = [recipe.flags, &[recipe.file], recipe.link].concat();
    let mut can_be_static = !cfg!(target_os = "macos");
    loop {
        arguments.retain(|&argument| can_be_static || argument != "-static");
        let mut workspace = Workspace::new()?;
        fs::write(workspace.folder().join(recipe.file), text)?;
        let ending = workspace.run(&command(tool, &arguments), b"", limits)?;
        let messages = messages(&workspace)?;
        if let Some(excess) = Verdict::of_limits(&ending, limits) {
            let stopped = format!("the compiler was stopped: {excess}");
            return Err(Unready::CompileError(messages + &stopped));
        } else if ending.exit == Exit::Code(0) {
            return Ok(workspace.keep(product)?);
        } else if can_be_static && lacks_static_libraries(&messages) {
            can_be_static = false;
        } else if messages.contains("relocation truncated to fit") {
            // The linker names only the library's variables, which the arrays pushed out of reach.
            let cause = "error: the global arrays are too large to link, at about 2 GiB or more\n";
            return Err(Unready::CompileError(cause.to_owned() + &messages));
        } else {
            return Err(Unready::CompileError(messages));
        }
    }
}

fn messages(workspace: &Workspace) -> io::Result<String> {
    let bytes = workspace.read(Stream::Error, MAX_MESSAGES)?;
    let mut text = String::from_utf8_lossy(&bytes).into_owned();
    if bytes.len() as u64 == MAX_MESSAGES {
        text += "\n[the rest is left out]\n";
    }
    Ok(text)
}

fn lacks_static_libraries(messages: &str) -> bool {
    messages
        .split([' ', '\n', ':', '\''])
        .any(|word| STATIC_LIBRARIES.contains(&word))
}

fn installed(language: Language) -> Result<&'static Tool, Unready> {
    static TOOLS: [OnceLock<Tool>; 4] = [const { OnceLock::new() }; 4];
    let known = &TOOLS[language as usize];
    if let Some(tool) = known.get() {
        return Ok(tool);
    }
    let recipe = language.recipe();
    let chosen = env::var_os(recipe.variable).filter(|name| !name.is_empty());
    let names = match &chosen {
        Some(name) => vec![name.clone()],
        None => recipe.tools.iter().map(OsString::from).collect(),
    };
    for path in names.iter().filter_map(|name| locate(name.as_ref())) {
        if let Some(identity) = identify(&path, recipe)? {
            return Ok(known.get_or_init(|| Tool { path, identity }));
        }
    }
    let (needed, variable) = (names[0].display(), recipe.variable);
    let error = Error::new(format!(
        "{} needs {needed}, which is missing or does not run",
        recipe.name
    ));
    Err(Unready::Failed(error.with_help(match chosen {
        Some(_) => format!("correct or unset {variable}"),
        None => format!("{}, or name another in {variable}", recipe.install),
    })))
}

/// The executable that a shell would run for `name`.
fn locate(name: &Path) -> Option<PathBuf> {
    let folders = match name.components().count() {
        1 => env::split_paths(&env::var_os("PATH")?).collect(),
        _ => vec![PathBuf::new()],
    };
    let mut paths = folders.iter().map(|folder| folder.join(name));
    let found = paths.find(|path| {
        path.metadata()
            .is_ok_and(|file| process::is_executable(&file))
    });
    std::path::absolute(found?).ok()
}

/// `None` for a tool that fails, as does a stub that only offers to install the real one.
fn identify(tool: &Path, recipe: &Recipe) -> io::Result<Option<String>> {
    let mut workspace = Workspace::new()?;
    let ending = workspace.run(&command(tool, recipe.identify), b"", Limits::COMPILER)?;
    let printed = workspace.read(Stream::Output, MAX_MESSAGES)?;
    Ok((ending.exit == Exit::Code(0)).then(|| String::from_utf8_lossy(&printed).into_owned()))
}

fn command(tool: &Path, arguments: &[&str]) -> Vec<OsString> {
    let arguments = arguments.iter().map(OsString::from);
    [tool.into()].into_iter().chain(arguments).collect()
}
