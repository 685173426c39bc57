//! The pairings of a round that was drawn.

use serde::{Deserialize, Serialize};

/// The pairings of one round. They are stored, so that a later ruling does not undo played rounds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// Its number, from 1.
    pub round: u16,
    /// Who meets whom.
    pub pairings: Vec<[String; 2]>,
    /// Who sits out.
    pub bye: Option<String>,
}
