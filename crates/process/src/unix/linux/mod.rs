//! What only Linux can do: measure a process tree and the machine, pin a tree to cores, sandbox it,
//! and see which files are being written.

mod cores;
mod memory_use;
mod open_files;
mod process_times;
mod process_tree;
mod sandbox;
mod spare;

pub use self::{cores::*, open_files::*, process_tree::*, sandbox::why_no_sandbox, spare::*};
pub(crate) use self::{
    memory_use::memory_over,
    process_times::{children_time, own_time},
    sandbox::{Confinement, probe_guards},
};
