//! The command, through the real executable.

mod browser;
mod budgets;
#[cfg(target_os = "linux")]
mod cause;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod collection;
mod completions;
mod count;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod declared;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod desk;
mod digits;
#[cfg(unix)]
mod docs;
mod explain;
#[cfg(target_os = "linux")]
mod export;
mod full_size;
mod generate;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod grade;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod gradebook;
mod lists;
mod published;
mod reach;
mod reading;
mod released;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod romanian;
mod run;
mod show;
mod solve;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod stress;
mod tools;
#[cfg(unix)]
mod transcript;
mod usage;
mod validate;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod workbook;
#[cfg(unix)]
mod writing;
