//! Recognising what editors and compilers leave beside a source.

use std::path::Path;

use super::listing::is_any;

/// What Code::Blocks keeps beside a project's sources, and what compilers leave.
const BUILD_EXTENSIONS: [&str; 10] = [
    "cbp",
    "layout",
    "depend",
    "cscope_file_list",
    "o",
    "obj",
    "pdb",
    "ppu",
    "class",
    "pyc",
];

/// Whether an editor or a compiler made this file, to judge by its path.
pub fn is_build_product(file: &Path) -> bool {
    has_build_extension(file) || is_exe(file) || project_of(file).is_some()
}

pub fn has_build_extension(file: &Path) -> bool {
    is_any(file.extension(), &BUILD_EXTENSIONS)
}

pub fn is_exe(file: &Path) -> bool {
    is_any(file.extension(), &["exe"])
}

/// The folder of the Code::Blocks project, if `file` is in one of its output folders, such as
/// `bin/Debug`.
pub fn project_of(file: &Path) -> Option<&Path> {
    let target = file.parent()?;
    let output = target.parent()?;
    let is_output = is_any(target.file_name(), &["debug", "release"])
        && is_any(output.file_name(), &["bin", "obj"]);
    output.parent().filter(|_| is_output)
}
