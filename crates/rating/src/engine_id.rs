//! The number that stands for an engine in a list of results.

/// Identifies an engine in the [`Results`](crate::Results) that issued the id. The id is not valid
/// in any other `Results`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EngineId(pub(crate) u32);

impl EngineId {
    /// The engine's index: 0 for the first engine that was added to the results, 1 for the second,
    /// and so on.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}
