//! Who holds which squares.

use super::{Position, longest_run::Solver};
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

    /// The exact number of moves that its owner can make in it; `None` with no owner, or past the budget.
    pub const fn moves(&self) -> Option<u32> {
        self.moves
    }

    /// Whether it is proved to hold fewer moves than empty squares.
    pub fn is_defective(&self) -> bool {
        self.moves.is_some_and(|moves| moves < self.empty.len())
    }
}

/// The empty squares, by who reaches each in fewer queen moves. A tied square is neither player's.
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
    /// Whether no group of touching squares without an arrow holds all three of a white amazon, a black
    /// amazon and an empty square. Nothing that one player does can then change what the other can do.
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

    /// [`count_within`](Position::count_within) the [default budget](Count::DEFAULT_BUDGET).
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
        let mut solver = Solver::new(nodes);
        let runs = Color::ALL.map(|color| solver.longest_run(self.amazons(color), self.empty()));
        let exact = runs.iter().all(|run| run.is_exact());
        let moves = runs.map(|run| run.lower);
        (exact || finished).then_some(Count { moves, side_to_move: self.side_to_move(), exact })
    }

    /// The territories, whose counts share one default budget.
    pub fn territories(&self) -> Vec<Territory> {
        let amazons = Color::ALL.map(|color| self.amazons(color));
        let mut solver = Solver::new(Count::DEFAULT_BUDGET);
        let territory = |squares: Bitboard| {
            let empty = squares & self.empty();
            let present = amazons.map(|amazons| amazons.intersects(squares));
            let run =
                (present[0] != present[1]).then(|| solver.longest_run(squares - empty, empty));
            let moves = run.filter(|run| run.is_exact()).map(|run| run.lower);
            Territory { squares, empty, present, moves }
        };
        let groups = (self.empty() | amazons[0] | amazons[1]).groups();
        groups.filter(|group| group.intersects(self.empty())).map(territory).collect()
    }

    /// Who reaches each empty square first, by queen moves with no shots.
    pub fn nearest(&self) -> Nearest {
        let mut nearest = Nearest { first: [Bitboard::EMPTY; 2], tied: Bitboard::EMPTY };
        let mut fronts = Color::ALL.map(|color| self.amazons(color));
        let mut unseen = self.empty();
        // A front need not go on from a square that the other side reached earlier: it would stay behind.
        while !unseen.is_empty() && fronts != [Bitboard::EMPTY; 2] {
            fronts = fronts.map(|front| front.queen_reach(self.empty()) & unseen);
            nearest.first[0] |= fronts[0] - fronts[1];
            nearest.first[1] |= fronts[1] - fronts[0];
            nearest.tied |= fronts[0] & fronts[1];
            unseen -= fronts[0] | fronts[1];
        }
        nearest
    }
}
