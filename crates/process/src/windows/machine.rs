//! What this machine has to spare, and what it can enforce.

use std::{env, path::Path, ptr};

use windows_sys::Win32::{
    Storage::FileSystem::GetDiskFreeSpaceExW,
    System::SystemInformation::{GlobalMemoryStatusEx, MEMORYSTATUSEX},
};

use super::calls::wide;
use crate::limits::Spare;

/// Whether the memory and processor time of a process tree can be measured here.
pub const MEASURES_TREES: bool = true;

/// Whether the limit on processes counts threads too. Windows adds threads of its own to every
/// process, and a job has no limit on them.
pub const COUNTS_THREADS: bool = false;

/// Why this machine cannot confine an engine.
pub fn why_no_sandbox() -> Option<String> {
    Some("it needs Linux".into())
}

/// The name of this machine.
pub fn host_name() -> String {
    env::var("COMPUTERNAME").unwrap_or_default()
}

/// Always `None`, since Windows keeps no load average.
pub fn load_per_processor() -> Option<f64> {
    None
}

/// Always 0, since Windows refuses memory that it lacks, and kills nothing for it.
pub fn out_of_memory_kills() -> u64 {
    0
}

/// What the machine could give to engines now.
pub fn spare() -> Spare {
    Spare { memory: spare_memory(), processes: u64::MAX, disk: spare_disk(&env::temp_dir()) }
}

/// The bytes of memory that the machine could give to engines now.
pub fn spare_memory() -> u64 {
    let mut status =
        MEMORYSTATUSEX { dwLength: size_of::<MEMORYSTATUSEX>() as u32, ..<_>::default() };
    // SAFETY: the call writes no more than the size that it is given.
    match unsafe { GlobalMemoryStatusEx(&mut status) } {
        0 => u64::MAX,
        _ => status.ullAvailPhys.min(status.ullAvailPageFile),
    }
}

/// The bytes that could still be written in `folder`.
pub fn spare_disk(folder: &Path) -> u64 {
    // The name of a shared folder must end in a backslash.
    let (folder, mut bytes) = (wide(folder.join("")), 0);
    // SAFETY: the name ends in a NUL, and the call only writes to the variable.
    match unsafe {
        GetDiskFreeSpaceExW(folder.as_ptr(), &mut bytes, ptr::null_mut(), ptr::null_mut())
    } {
        0 => u64::MAX,
        _ => bytes,
    }
}
