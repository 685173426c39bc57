//! Who meets whom in one round.

use serde::{Deserialize, Serialize};

/// The pairings of one round. The journal stores them, so that a later ruling cannot change the
/// pairings of a round that was already played. A later line with the same number replaces this
/// round and those after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// The round's number, from 1.
    pub round: u16,
    /// Who meets whom. The first of each two has White in their first game.
    pub pairings: Vec<[String; 2]>,
    /// The engine that has no opponent in this round.
    pub bye: Option<String>,
}

impl Round {
    /// Everyone who is in the draw.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.pairings.iter().flatten().chain(&self.bye)
    }
}
