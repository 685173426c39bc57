//! What an event knows of a person who plays in it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

/// An entrant whose results are typed in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Person {
    /// The rounds that they miss.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub absent: BTreeSet<u16>,
    /// The round from which they play no more. Unlike a withdrawn engine's games, theirs still
    /// count.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub withdrawn_from: Option<u16>,
}

/// A change to a person's name, which holds for their earlier games too.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rename {
    /// The old name.
    pub from: String,
    /// The new name.
    pub to: String,
}
