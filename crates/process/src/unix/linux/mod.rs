//! What only Linux can do: measure a process tree, pin it to cores, and sandbox it.

mod cores;
mod landlock;
mod process_tree;

pub use self::{cores::*, landlock::*, process_tree::*};
