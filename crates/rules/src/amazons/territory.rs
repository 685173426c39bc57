//! The territories into which arrows divide an Amazons board, with the owner and the number of
//! moves of each.

use super::{Position, longest_run::RunSearch};
use crate::{Bitboard, Color, Count};

/// A connected area of the board that arrows and edges enclose. It has at least one empty square,
/// and may hold amazons. Squares that touch at a corner are connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Territory {
    squares: Bitboard,
    empty: Bitboard,
    /// Whether White and Black have an amazon in the territory.
    present: [bool; 2],
    moves: Option<u32>,
}

impl Territory {
    /// All squares of the territory, including those on which amazons stand.
    pub const fn squares(&self) -> Bitboard {
        self.squares
    }

    /// The empty squares of the territory.
    pub const fn empty(&self) -> Bitboard {
        self.empty
    }

    /// The only player with an amazon in the territory; `None` if both players have one, or neither
    /// has.
    pub const fn owner(&self) -> Option<Color> {
        match self.present {
            [true, false] => Some(Color::White),
            [false, true] => Some(Color::Black),
            _ => None,
        }
    }

    /// Whether both players have an amazon in the territory.
    pub const fn is_contested(&self) -> bool {
        self.present[0] && self.present[1]
    }

    /// The exact number of moves that the owner can make in the territory. Returns `None` if there
    /// is no owner, or if the search used up its node budget.
    pub const fn moves(&self) -> Option<u32> {
        self.moves
    }

    /// Whether the search proved that the owner has fewer moves than the territory has empty
    /// squares.
    pub fn is_defective(&self) -> bool {
        self.moves.is_some_and(|moves| moves < self.empty.len())
    }
}

impl Position {
    /// Lists the territories. The searches that count their moves share one budget of
    /// [`Count::DEFAULT_BUDGET`] nodes.
    pub fn territories(&self) -> Vec<Territory> {
        let amazons = Color::ALL.map(|color| self.amazons(color));
        let mut search = RunSearch::new(Count::DEFAULT_BUDGET);
        let territory = |squares: Bitboard| {
            let empty = squares & self.empty();
            let present = amazons.map(|amazons| amazons.intersects(squares));
            let run =
                (present[0] != present[1]).then(|| search.longest_run(squares - empty, empty));
            let moves = run.filter(|run| run.is_exact()).map(|run| run.lower);
            Territory { squares, empty, present, moves }
        };
        let groups = (self.empty() | amazons[0] | amazons[1]).groups();
        groups.filter(|group| group.intersects(self.empty())).map(territory).collect()
    }
}
