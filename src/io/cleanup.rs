//! Cleaning up after a command that starts other programs.

use crate::error::Result;
use crate::io::progress;

/// Runs `work`. If Ctrl-C is pressed meanwhile, this process ends only after the programs that it
/// started are stopped and their files are removed.
pub fn with_cleanup(work: impl FnOnce() -> Result) -> Result {
    let _cleanup = castout_judge::cleanup();
    let result = work();
    progress::erase();
    castout_judge::precompile_afterwards();
    result
}
