//! An engine's evaluation of a position.

use serde::{Deserialize, Serialize};

/// An engine's evaluation, from its own point of view: a positive value means that it is ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Eval {
    /// An estimate, in hundredths of whatever unit the engine uses.
    Centi(i32),
    /// The engine has found a forced win or loss.
    Mate {
        /// The number of turns until the engine wins. A negative number counts the turns until it
        /// loses.
        mate: i32,
    },
}
