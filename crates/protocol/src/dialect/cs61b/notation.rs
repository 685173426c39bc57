//! How the CS61B dialect spells a move.

use agon_rules::Move;

/// A move as in `d1-d7(g7)`.
pub fn spell(played: Move) -> String {
    played.to_string().replace('/', "(") + ")"
}
