//! Finding a language's compiler or interpreter.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, io};

use super::windows;
use crate::error::{Error, Result};
use crate::language::{Product, Toolchain};
use crate::process::{Exit, Limits, Stream, Workspace};

const MAX_IDENTITY: u64 = 4 << 10;

#[derive(Clone)]
pub struct Tool {
    pub path: PathBuf,
    /// Changes with its version.
    pub identity: String,
    /// The arguments that it needs on this system, beyond those of its language.
    pub flags: Vec<String>,
}

pub fn installed(toolchain: &Toolchain) -> Result<Tool> {
    static FOUND: Mutex<BTreeMap<&str, Tool>> = Mutex::new(BTreeMap::new());
    let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
    if !found.contains_key(toolchain.name) {
        found.insert(toolchain.name, find(toolchain)?);
    }
    Ok(found[toolchain.name].clone())
}

fn find(toolchain: &Toolchain) -> Result<Tool> {
    let chosen = env::var_os(toolchain.variable).filter(|name| !name.is_empty());
    let candidates: Vec<_> = match &chosen {
        Some(name) => which::which(name).into_iter().collect(),
        None => (toolchain.tools.iter())
            .flat_map(|name| called(name, toolchain))
            .collect(),
    };
    let mut cannot_run = None;
    for path in candidates {
        match identify(&path, toolchain) {
            Ok(Some(tool)) => return Ok(tool),
            Ok(None) => {}
            Err(error) => cannot_run = cannot_run.or(Some(Error::io("run", &path, &error))),
        }
    }
    Err(cannot_run.unwrap_or_else(|| missing(toolchain, chosen.as_deref())))
}

/// Every tool with this name, since the first one found may be a stub.
fn called(name: &str, toolchain: &Toolchain) -> impl Iterator<Item = PathBuf> {
    let on_path = which::which_all(name).into_iter().flatten();
    let all = on_path.chain(windows::find_in_install_folders(toolchain.language, name));
    all.filter(|tool| !windows::is_pascals_gcc(tool))
}

fn missing(toolchain: &Toolchain, chosen: Option<&OsStr>) -> Error {
    let (name, variable, install) = (toolchain.name, toolchain.variable, toolchain.install);
    let needed = chosen.unwrap_or(toolchain.tools[0].as_ref()).display();
    let problem = format!("{name} needs {needed}, which is missing or does not run");
    let error = Error::new(problem);
    match chosen {
        Some(_) => error.with_help(format!("correct or unset {variable}")),
        None => Error {
            messages: cfg!(windows).then(|| windows::searched(toolchain.language)),
            ..error.with_help(format!("{install}, or name another in {variable}"))
        },
    }
}

/// `None` for a tool that fails, as does a stub that only offers to install the real one.
fn identify(path: &Path, toolchain: &Toolchain) -> io::Result<Option<Tool>> {
    let mut path = std::path::absolute(path)?;
    // GCC loses its own parts under a name with diacritics, and some builds under one with a space.
    #[cfg(windows)]
    if let Some(folder) = path.parent().and_then(crate::process::ascii_alias) {
        path = folder.join(path.file_name().unwrap_or_default());
    }
    let Some(identity) = ask(&path, toolchain.identify)? else {
        return Ok(None);
    };
    let mut flags = Vec::new();
    if toolchain.product == Product::Script {
        path = identity.trim().into();
    } else if cfg!(windows)
        && let Some(query) = windows::target_query(toolchain.language)
    {
        let target = ask(&path, &[query])?.unwrap_or_default();
        flags = windows::flags(toolchain.language, &identity, &target);
        flags.extend(windows::flag_to_keep_name(toolchain.language, &path));
    }
    Ok(Some(Tool {
        path,
        identity,
        flags,
    }))
}

/// What a tool prints, unless it fails.
fn ask(tool: &Path, arguments: &[&str]) -> io::Result<Option<String>> {
    let mut command = vec![tool.into()];
    command.extend(arguments.iter().map(OsString::from));
    let (workspace, ending) = Workspace::run_tool(&command, &[], Limits::TOOL)?;
    let printed = workspace.text(Stream::Output, MAX_IDENTITY)?;
    Ok((ending.exit == Exit::Code(0)).then_some(printed))
}
