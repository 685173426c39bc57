//! What an event knows of a person who plays in it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

/// An entrant whose results are typed in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Person {
    /// The rounds that they miss.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub absent: BTreeSet<u16>,
    /// Whether they play no more. Unlike a withdrawn engine's games, theirs still count.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub withdrawn: bool,
}
