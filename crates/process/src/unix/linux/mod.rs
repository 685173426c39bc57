//! What only Linux can do: measure a process tree, pin it to cores, sandbox it, and see which
//! files are being written.

mod cores;
mod memory_use;
mod open_files;
mod process_tree;
mod processor_time;
mod sandbox;

pub use self::{cores::*, open_files::*, process_tree::*, sandbox::*};
pub(crate) use self::{memory_use::memory_over, processor_time::processor_time};
