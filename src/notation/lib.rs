//! The parsers of the `castout` command, for numbers, ranges, files of steps and manifests.
//!
//! **This library offers no API.** It is a target of its own only so that the fuzz targets can call
//! it, and any version may change all of it. The engines are in `castout-core`.

pub mod manifest;
pub mod range;
pub mod step_file;
pub mod word;
