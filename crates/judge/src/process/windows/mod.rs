//! Running commands on Windows. A job object measures and ends them, so a supervisor needs no
//! process of its own.

mod scratch;
mod supervisor;
#[allow(unsafe_code)]
mod system;

pub use scratch::{finish, remove_folder};
pub use supervisor::Supervisor;
pub use system::ascii_alias;

use std::fs::Metadata;
use std::process::ExitCode;

use windows_sys::Win32::Foundation as status;

use crate::error::Result;
use crate::messages::{Message, verdict};

/// What `abort` exits with in the older C library, which Code::Blocks' compiler uses.
const ABORT: i32 = 3;

pub fn check_support() -> Result {
    Ok(())
}

pub fn supervise_if_asked() -> Option<ExitCode> {
    None
}

/// Windows has no mark for it.
pub fn is_executable(file: &Metadata) -> bool {
    file.is_file()
}

pub fn signal_name(_: i32) -> Option<&'static str> {
    None
}

/// The words for an exit status that tells of a crash.
pub fn crash(code: i32) -> Option<Message> {
    let cause = match code {
        ABORT => return Some(verdict::may_be_abort(verdict::exit_status(code))),
        status::STATUS_ACCESS_VIOLATION | status::STATUS_GUARD_PAGE_VIOLATION => {
            verdict::bad_access()
        }
        status::STATUS_STACK_OVERFLOW => verdict::full_stack(),
        status::STATUS_INTEGER_DIVIDE_BY_ZERO => verdict::division_by_zero(),
        status::STATUS_INTEGER_OVERFLOW => verdict::division_overflow(),
        status::STATUS_ILLEGAL_INSTRUCTION
        | status::STATUS_PRIVILEGED_INSTRUCTION
        | status::STATUS_BREAKPOINT => verdict::bad_instruction(),
        // Despite its name, this is how the newer C library and Rust abort.
        status::STATUS_STACK_BUFFER_OVERRUN => verdict::aborted(),
        status::STATUS_HEAP_CORRUPTION => verdict::damaged_heap(),
        status::STATUS_NO_MEMORY | status::STATUS_COMMITMENT_LIMIT => verdict::short_of_memory(),
        status::STATUS_DLL_NOT_FOUND
        | status::STATUS_ENTRYPOINT_NOT_FOUND
        | status::STATUS_INVALID_IMAGE_FORMAT => verdict::missing_dll(),
        _ if code as u32 >> 16 == 0xC000 => return Some(verdict::exit_status(hex(code))),
        _ => return None,
    };
    Some(Message::from(hex(code)) + " (" + cause + ")")
}

/// As Code::Blocks shows it.
fn hex(code: i32) -> String {
    format!("{code:#010X}")
}
