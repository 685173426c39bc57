//! The number that stands for an engine in a list of results.

/// Identifies an engine in one [`Results`](crate::Results). It is not valid in any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EngineId(pub(crate) u32);

impl EngineId {
    /// The engine's place in the order in which the names were first seen, from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}
