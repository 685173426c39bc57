//! What an exit code says about a program's end.

use windows_sys::Win32::Foundation::{
    DBG_TERMINATE_PROCESS, STATUS_ACCESS_VIOLATION, STATUS_CONTROL_C_EXIT, STATUS_DLL_NOT_FOUND,
    STATUS_ENTRYPOINT_NOT_FOUND, STATUS_HEAP_CORRUPTION, STATUS_ILLEGAL_INSTRUCTION,
    STATUS_INTEGER_DIVIDE_BY_ZERO, STATUS_INVALID_IMAGE_FORMAT, STATUS_STACK_BUFFER_OVERRUN,
    STATUS_STACK_OVERFLOW,
};

use crate::process_end::ProcessEnd;

/// Windows ends a program that crashes with a status of this form. `exit(-1)` is not one.
pub fn end_with_code(code: u32) -> ProcessEnd {
    match code {
        0xc000_0000..=0xefff_ffff => ProcessEnd::Abnormal(code as i32),
        _ => ProcessEnd::Exit(code as i32),
    }
}

pub fn describe(status: i32) -> String {
    let what = match status {
        STATUS_ACCESS_VIOLATION => "crashed with an access violation",
        STATUS_STACK_OVERFLOW => "crashed with a stack overflow",
        STATUS_INTEGER_DIVIDE_BY_ZERO => "crashed with a division by zero",
        STATUS_HEAP_CORRUPTION => "crashed with a damaged heap",
        STATUS_ILLEGAL_INSTRUCTION => "crashed with an instruction that this processor lacks",
        STATUS_STACK_BUFFER_OVERRUN => "aborted",
        STATUS_DLL_NOT_FOUND => "lacks a DLL, which must be beside it or on PATH",
        STATUS_ENTRYPOINT_NOT_FOUND | STATUS_INVALID_IMAGE_FORMAT => {
            "found another build of a DLL than the one that it needs"
        }
        STATUS_CONTROL_C_EXIT => "was interrupted",
        _ => "crashed",
    };
    format!("{what} (status 0x{status:08X})")
}

pub fn is_by_filter(_status: i32) -> bool {
    false
}

/// Whether this is how a program ends when the user signs out, or Windows shuts down.
pub fn is_by_shutdown(end: ProcessEnd) -> bool {
    matches!(
        end,
        ProcessEnd::Abnormal(STATUS_CONTROL_C_EXIT) | ProcessEnd::Exit(DBG_TERMINATE_PROCESS)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_is_told_from_an_exit() {
        for (code, expected) in [
            (3, "exited with code 3"),
            (u32::MAX, "exited with code -1"),
            (0xc000_00fd, "crashed with a stack overflow (status 0xC00000FD)"),
            (0xe06d_7363, "crashed (status 0xE06D7363)"),
        ] {
            assert_eq!(end_with_code(code).to_string(), expected);
        }
    }
}
