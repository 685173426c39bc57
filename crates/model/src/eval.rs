//! An engine's evaluation of a position.

use serde::{Deserialize, Serialize};

/// An engine's evaluation, from the side of that engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Eval {
    /// In hundredths of the engine's unit.
    Centi(i32),
    /// A forced end.
    Mate {
        /// The turns until it wins, or if negative until it loses.
        mate: i32,
    },
}
