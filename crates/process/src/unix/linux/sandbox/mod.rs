//! The sandbox.
//!
//! Landlock decides which files an engine may open. A system call filter closes the network, and
//! covers what an older Landlock lacks. Where the filter cannot decide a call from its numbers
//! alone, it hands the call to the keeper. Namespaces, where the system grants them, make the
//! limits on processes and disk hard ones.

mod calls;
mod confinement;
mod file_rules;
mod filter;
mod namespaces;
mod probe;
mod resource_limits;
mod scratch;
mod shared_memory;
mod supervisor;
mod waiting_call;

pub(crate) use confinement::Confinement;
pub(crate) use probe::probe_guards;
pub use probe::why_no_sandbox;
