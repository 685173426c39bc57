//! The flag that stops a run.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

/// A flag that asks a run to stop. Once it is raised, every wait for an engine ends early. Clones
/// share one flag.
#[derive(Clone, Debug, Default)]
pub struct StopFlag(pub(crate) Arc<AtomicBool>);

impl StopFlag {
    /// Raises the flag.
    pub fn raise(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    /// Whether the flag has been raised.
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }
}
