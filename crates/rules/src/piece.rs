//! The pieces of all games, and their symbols.

use crate::Color;

/// What stands on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Piece {
    /// A player's amazon.
    Amazon(Color),
    /// An arrow, which blocks its square for the rest of the game.
    Arrow,
    /// A player's soldier in Neutron.
    Soldier(Color),
    /// The neutron, which both players move.
    Neutron,
}

impl Piece {
    /// The piece's character in a written position.
    pub const fn symbol(self) -> char {
        match self {
            Piece::Amazon(Color::White) => 'Q',
            Piece::Amazon(Color::Black) => 'q',
            Piece::Arrow => '*',
            Piece::Soldier(Color::White) => 'P',
            Piece::Soldier(Color::Black) => 'p',
            Piece::Neutron => 'N',
        }
    }
}
