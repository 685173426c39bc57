//! The machine's processors: which there are, and pinning a thread to some.

use std::{cell::Cell, io};

use windows_sys::Win32::System::{
    SystemInformation::{
        GetLogicalProcessorInformation, RelationProcessorCore, SYSTEM_LOGICAL_PROCESSOR_INFORMATION,
    },
    Threading::{
        GetCurrentProcess, GetCurrentThread, GetProcessAffinityMask, SetThreadAffinityMask,
    },
};

use super::calls::check;

/// Windows describes one group of up to 64 processors, with a few caches for each.
const MOST_ENTRIES: usize = 1024;

thread_local! {
    /// A process does not inherit the affinity of the thread that starts it, so its job sets that.
    static PINNED: Cell<Option<usize>> = const { Cell::new(None) };
}

/// The cores that this process may use. Each core is a list of the ids of its hardware threads.
pub fn usable_cores() -> io::Result<Vec<Vec<usize>>> {
    let mut entries = vec![SYSTEM_LOGICAL_PROCESSOR_INFORMATION::default(); MOST_ENTRIES];
    let (mut allowed, mut size) = (0, size_of_val(&entries[..]) as u32);
    // SAFETY: the calls write only to the variables, and no more than the size that is given.
    unsafe {
        check(GetProcessAffinityMask(GetCurrentProcess(), &mut allowed, &mut 0))?;
        check(GetLogicalProcessorInformation(entries.as_mut_ptr(), &mut size))?;
    }
    let ids =
        |mask: usize| Vec::from_iter((0..usize::BITS as usize).filter(|id| mask >> id & 1 == 1));
    let cores = entries.iter().filter(|entry| entry.Relationship == RelationProcessorCore);
    Ok(cores.map(|core| ids(core.ProcessorMask & allowed)).filter(|ids| !ids.is_empty()).collect())
}

/// Pins the calling thread, and every process that it starts from now on, to these processors.
pub fn pin_thread(processors: &[usize]) -> io::Result<()> {
    let mask = processors.iter().fold(0, |mask, id| mask | 1 << id);
    // SAFETY: the calls take no pointer.
    check((unsafe { SetThreadAffinityMask(GetCurrentThread(), mask) } != 0).into())?;
    PINNED.set(Some(mask));
    Ok(())
}

/// The mask of the processors to which the calling thread is pinned.
pub(super) fn pinned_processors() -> Option<usize> {
    PINNED.get()
}
