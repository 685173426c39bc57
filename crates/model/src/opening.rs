//! The start of a game.

use agon_rules::{Move, Position};

/// A position, and the moves that are played from it before the players take over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    /// The position that `moves` start from.
    pub position: Position,
    /// The moves that the opening prescribes.
    pub moves: Vec<Move>,
}
