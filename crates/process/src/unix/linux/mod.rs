//! What only Linux can do: measure a process tree, pin it to cores, and sandbox it.

mod cores;
mod memory_use;
mod process_tree;
mod processor_time;
mod sandbox;

pub use self::{cores::*, process_tree::*, sandbox::*};
pub(crate) use self::{memory_use::memory_over, processor_time::processor_time};
