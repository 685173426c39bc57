//! Amazons territories: whether the players are separated, and how many moves each has left.

use super::{Position, longest_run::RunSearch};
use crate::{Bitboard, Color, Count, Game, Square};

/// A group of touching squares that hold no arrow, with at least one empty square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Territory {
    squares: Bitboard,
    empty: Bitboard,
    present: [bool; 2],
    moves: Option<u32>,
}

impl Territory {
    /// Its squares, those of the amazons included.
    pub const fn squares(&self) -> Bitboard {
        self.squares
    }

    /// Its empty squares.
    pub const fn empty(&self) -> Bitboard {
        self.empty
    }

    /// The only player with an amazon in it; `None` if both have one, or neither.
    pub const fn owner(&self) -> Option<Color> {
        match self.present {
            [true, false] => Some(Color::White),
            [false, true] => Some(Color::Black),
            _ => None,
        }
    }

    /// Whether both players have an amazon in it.
    pub const fn is_contested(&self) -> bool {
        self.present[0] && self.present[1]
    }

    /// The exact number of moves that its owner can make in it. Returns `None` if it has no owner,
    /// or if the search ran out of nodes.
    pub const fn moves(&self) -> Option<u32> {
        self.moves
    }

    /// Whether it is proved to hold fewer moves than empty squares.
    pub fn is_defective(&self) -> bool {
        self.moves.is_some_and(|moves| moves < self.empty.len())
    }
}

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

    /// Who reaches `square` first.
    pub fn at(&self, square: Square) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.of(color).contains(square))
    }
}

impl Position {
    /// Whether the players are separated, so that neither can affect the other's moves.
    ///
    /// That is so when no territory holds amazons of both players.
    pub fn is_separated(&self) -> bool {
        let [white, black] = Color::ALL.map(|color| self.amazons(color));
        let open = self.empty() | white | black;
        // Spreading from the empty squares next to White leaves out the groups that have none.
        let mut reached = white.flood(white | black).grow() & self.empty();
        while !reached.intersects(black) {
            let grown = reached.grow() & open;
            if grown == reached {
                return true;
            }
            reached = grown;
        }
        false
    }

    /// Calls [`count_within`](Position::count_within) with the [default
    /// budget](Count::DEFAULT_BUDGET).
    pub fn count(&self) -> Option<Count> {
        self.count_within(Count::DEFAULT_BUDGET)
    }

    /// The moves that each player has left, found by a search of about `nodes` nodes at most.
    ///
    /// A finished game always has a count, though it may not be [exact](Count::is_exact). Any other
    /// position has one only if it is separated and the search proves it.
    pub fn count_within(&self, nodes: u64) -> Option<Count> {
        let finished = self.ending().is_some();
        if !finished && !self.is_separated() {
            return None;
        }
        let mut search = RunSearch::new(nodes);
        let runs = Color::ALL.map(|color| search.longest_run(self.amazons(color), self.empty()));
        let exact = runs.iter().all(|run| run.is_exact());
        let moves = runs.map(|run| run.lower);
        (exact || finished).then_some(Count { moves, side_to_move: self.side_to_move(), exact })
    }

    /// Lists the territories. One default budget is shared by the searches that count their moves.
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

    /// Who reaches each empty square first, by queen moves with no shots.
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
