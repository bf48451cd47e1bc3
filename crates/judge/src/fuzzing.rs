//! The private parsers that the targets in `fuzz/` call.

pub use crate::cause::fault::Fault;
pub use crate::cause::portability::find as idioms;
pub use crate::cause::source::Source;
pub use crate::cause::warnings::suspicions;
pub use crate::check::{compare, read_reply};
pub use crate::disk::listing::File;
pub use crate::disk::unzip::inside;
pub use crate::export::checker::bundle::{modules, with_headers};
pub use crate::gradebook::catalogue::Catalogue;
pub use crate::gradebook::files::list;
pub use crate::gradebook::owners::divide;
pub use crate::gradebook::tree::{Entry, Kind};
pub use crate::package::layouts::halves;
pub use crate::package::pairs::pair;
pub use crate::process::{Exit, Stream};
pub use crate::program::java::demanded_file;
pub use crate::program::precompiled::begins_with_include;
pub use crate::program::source::{included, input_names};
pub use crate::run::execution::last_lines;
