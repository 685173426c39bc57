//! The flag that stops a run.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

/// Once raised, it makes every wait for an engine give up. Its clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct StopFlag(pub(crate) Arc<AtomicBool>);

impl StopFlag {
    /// Raises the flag.
    pub fn raise(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    /// Whether it was raised.
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }
}
