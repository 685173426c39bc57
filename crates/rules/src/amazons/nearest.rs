//! Finds which player of an Amazons game reaches each empty square in fewer queen moves.

use super::Position;
use crate::{Bitboard, Color, Square};

/// The empty squares, divided by which player reaches each in fewer queen moves. A tied square
/// belongs to neither player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nearest {
    first: [Bitboard; 2],
    tied: Bitboard,
}

impl Nearest {
    /// The squares that `color` reaches first.
    pub const fn of(&self, color: Color) -> Bitboard {
        self.first[color.index()]
    }

    /// The squares that both players reach in the same number of moves.
    pub const fn tied(&self) -> Bitboard {
        self.tied
    }

    /// The player who reaches `square` first; `None` if it is tied, or if neither player reaches
    /// it.
    pub fn at(&self, square: Square) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.of(color).contains(square))
    }
}

impl Position {
    /// For each empty square, finds which player reaches it in fewer queen moves. Arrows that would
    /// be shot on the way are ignored.
    pub fn nearest(&self) -> Nearest {
        let mut nearest = Nearest { first: [Bitboard::EMPTY; 2], tied: Bitboard::EMPTY };
        let mut frontiers = Color::ALL.map(|color| self.amazons(color));
        let mut unseen = self.empty();
        // A player's search does not continue from a square that the opponent reached earlier,
        // because the opponent is also first on every square beyond it.
        while !unseen.is_empty() && frontiers != [Bitboard::EMPTY; 2] {
            frontiers = frontiers.map(|frontier| frontier.queen_reach(self.empty()) & unseen);
            nearest.first[0] |= frontiers[0] - frontiers[1];
            nearest.first[1] |= frontiers[1] - frontiers[0];
            nearest.tied |= frontiers[0] & frontiers[1];
            unseen -= frontiers[0] | frontiers[1];
        }
        nearest
    }
}
