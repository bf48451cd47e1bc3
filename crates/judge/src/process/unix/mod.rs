//! Supervisors on Linux and macOS.

mod files;
mod pool;
mod protocol;
#[allow(unsafe_code)]
mod spawn;
mod supervisor;
#[cfg_attr(target_os = "linux", path = "tracer_linux.rs")]
#[cfg_attr(target_os = "macos", path = "tracer_macos.rs")]
#[allow(unsafe_code)]
mod tracer;
#[cfg_attr(target_os = "linux", path = "tree_linux.rs")]
#[cfg_attr(target_os = "macos", path = "tree_macos.rs")]
mod tree;
#[allow(unsafe_code)]
mod usage;
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
mod vfork_linux;

pub use files::{is_executable, remove_folder};
pub use pool::{Supervisor, finish};
pub use signal_hook::low_level::signal_name;
pub use spawn::detach;
pub use supervisor::supervise_if_asked;

use crate::error::Result;

pub fn check_support() -> Result {
    Ok(())
}
