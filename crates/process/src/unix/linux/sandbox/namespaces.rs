//! Gives a keeper, and so its engine, namespaces of its own.
//!
//! In them, the kernel counts the engine's processes apart from the user's others, and frees its
//! scratch folder and System V shared memory when the last process ends, however that happens.

use std::{ffi::CString, fs, io, path::Path};

use rustix::{
    mount::{MountFlags, MountPropagationFlags, mount, mount_change},
    process::{getegid, geteuid},
    thread::{UnshareFlags, unshare_unsafe},
};

/// Moves this process, which must have only one thread, into new namespaces.
pub fn enter() -> io::Result<()> {
    let (user, group) = (geteuid(), getegid().as_raw());
    let mut kinds = UnshareFlags::NEWNS | UnshareFlags::NEWIPC;
    // In a user namespace, root would lose the right to read other users' files.
    kinds.set(UnshareFlags::NEWUSER, !user.is_root());
    // SAFETY: only unsharing the table of descriptors is unsafe, and that is not asked for.
    unsafe { unshare_unsafe(kinds) }?;
    if !user.is_root() {
        fs::write("/proc/self/setgroups", "deny")?;
        fs::write("/proc/self/uid_map", format!("{0} {0} 1", user.as_raw()))?;
        fs::write("/proc/self/gid_map", format!("{group} {group} 1"))?;
    }
    Ok(mount_change("/", MountPropagationFlags::REC | MountPropagationFlags::DOWNSTREAM)?)
}

/// Covers `folder` with a file system in memory, for this namespace alone.
pub fn mount_in_memory(folder: &Path, bytes: u64, files: u64) -> io::Result<()> {
    let options = CString::new(format!("size={bytes},nr_inodes={files},mode=700"))?;
    Ok(mount("agon", folder, "tmpfs", MountFlags::NOSUID | MountFlags::NODEV, &*options)?)
}

/// Does all that a sandbox does with namespaces. Some systems let a process make one, and then
/// refuse it any use.
pub fn try_all() -> io::Result<()> {
    enter().and_then(|()| mount_in_memory(Path::new("/usr"), 1 << 20, 16))
}
