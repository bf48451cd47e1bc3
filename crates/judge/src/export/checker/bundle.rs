//! Gathering the headers and modules that a checker needs, since Kilonova takes a checker as one
//! file.

use std::io;
use std::path::{Path, PathBuf};

use crate::program::source::{self, MAX_BYTES};
use crate::wording;

/// A Python module's file name, and its text.
pub type Module = (String, Vec<u8>);

/// The C or C++ `text` of the source at `path`, with each header from its folder in place.
pub fn with_headers(path: &Path, text: &[u8]) -> io::Result<Vec<u8>> {
    let mut bundle = Bundle {
        main: path,
        text: Vec::new(),
        open: Vec::new(),
        guarded: Vec::new(),
    };
    bundle.add(path, text)?;
    Ok(bundle.text)
}

struct Bundle<'a> {
    main: &'a Path,
    text: Vec<u8>,
    /// The files that are being copied, and those that say `#pragma once`.
    open: Vec<PathBuf>,
    guarded: Vec<PathBuf>,
}

impl Bundle<'_> {
    /// A header is copied each time, since an earlier copy may be under a false `#if`.
    fn add(&mut self, path: &Path, text: &[u8]) -> io::Result<()> {
        let real = path.canonicalize()?;
        if self.open.contains(&real) {
            return Ok(());
        } else if self.text.len() as u64 > MAX_BYTES {
            let most = wording::size(MAX_BYTES);
            let problem = format!("with its headers, a source may have {most}");
            return Err(io::Error::other(problem));
        }
        self.open.push(real.clone());
        let mut guards = 0;
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            let words = String::from_utf8_lossy(line);
            if let Some(header) = source::header(&words, path, self.main) {
                self.add(&header, &source::start_of(&header)?)?;
            } else if words.split_whitespace().take(2).eq(["#pragma", "once"]) {
                self.guarded.push(real.clone());
                let number = self.guarded.iter().take_while(|&it| *it != real).count();
                let name = format!("CASTOUT_ONCE_{number}");
                self.text
                    .extend(format!("#ifndef {name}\n#define {name}\n").bytes());
                guards += 1;
            } else {
                self.text.extend(line);
            }
        }
        if !self.text.ends_with(b"\n") {
            self.text.push(b'\n');
        }
        self.text.extend(b"#endif\n".repeat(guards));
        self.open.pop();
        Ok(())
    }
}

/// The modules in its own folder that a Python source may import, at any depth.
pub fn modules(path: &Path, text: &[u8]) -> io::Result<Vec<Module>> {
    let mut modules: Vec<Module> = Vec::new();
    let mut waiting = vec![text.to_vec()];
    while let Some(text) = waiting.pop() {
        let text = String::from_utf8_lossy(&text);
        let lines = text.lines().map(str::trim_start);
        let imports = lines.filter(|line| line.starts_with("import ") || line.starts_with("from "));
        for word in imports.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'))
        {
            let name = format!("{word}.py");
            let file = path.with_file_name(&name);
            if file.is_file() && modules.iter().all(|(other, _)| *other != name) {
                let text = source::start_of(&file)?;
                waiting.push(text.clone());
                modules.push((name, text));
            }
        }
    }
    Ok(modules)
}
