//! Finding a language's compiler or interpreter.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, io};

use super::language::{Product, Toolchain};
use crate::problem::Content;
use crate::process::{Exit, Limits, Stream, Workspace};
use crate::{Error, Result};

const MAX_IDENTITY: u64 = 4 << 10;

#[derive(Clone)]
pub struct Tool {
    pub path: PathBuf,
    /// Changes with its version.
    pub identity: String,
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
    let names = match &chosen {
        Some(name) => vec![name.clone()],
        None => toolchain.tools.iter().map(OsString::from).collect(),
    };
    for path in names.iter().filter_map(|name| which::which(name).ok()) {
        let identity =
            identify(&path, toolchain).map_err(|error| Error::io("run", &path, &error))?;
        match identity {
            Some(identity) if toolchain.product == Product::Script => {
                let path = identity.trim().into();
                return Ok(Tool { path, identity });
            }
            Some(identity) => return Ok(Tool { path, identity }),
            None => {}
        }
    }
    let (name, needed, variable) = (toolchain.name, names[0].display(), toolchain.variable);
    let error = Error::new(format!(
        "{name} needs {needed}, which is missing or does not run"
    ));
    Err(error.with_help(match chosen {
        Some(_) => format!("correct or unset {variable}"),
        None => format!("{}, or name another in {variable}", toolchain.install),
    }))
}

/// `None` for a tool that fails, as does a stub that only offers to install the real one.
fn identify(tool: &Path, toolchain: &Toolchain) -> io::Result<Option<String>> {
    let mut command = vec![tool.into()];
    command.extend(toolchain.identify.iter().map(OsString::from));
    let mut workspace = Workspace::new()?;
    let ending = workspace.run(&command, &Content::empty(), Limits::TOOL)?;
    let printed = workspace.text(Stream::Output, MAX_IDENTITY)?;
    Ok((ending.exit == Exit::Code(0)).then_some(printed))
}
