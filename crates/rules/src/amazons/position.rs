//! An Amazons position: its legal moves, how they are played, and the end of the game.

use std::fmt;

use super::Move;
use crate::error::PositionErrorKind;
use crate::{
    Bitboard, Cause, Color, Direction, Ending, Game, GameName, IllegalMove, ParseMoveError, Piece,
    Square, position_text,
};

/// A position of Amazons. Get one from [`GameName::start`] or [`crate::Position::parse`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    amazons: [Bitboard; 2],
    empty: Bitboard,
    side: Color,
    name: GameName,
}

impl Position {
    pub(crate) fn parse(name: GameName, text: &str) -> Result<Position, PositionErrorKind> {
        let pieces = [Piece::Amazon(Color::White), Piece::Amazon(Color::Black), Piece::Arrow];
        let mut fields = text.split_whitespace();
        let ([white, black, arrows], side) = position_text::read(name, pieces, &mut fields)?;
        position_text::check_pieces([white, black])?;
        position_text::check_end(fields)?;
        let empty = Bitboard::board(name.size()) - white - black - arrows;
        Ok(Position { amazons: [white, black], empty, side, name })
    }

    /// The squares of a player's amazons.
    #[inline]
    pub const fn amazons(&self, color: Color) -> Bitboard {
        self.amazons[color.index()]
    }

    /// The empty squares.
    #[inline]
    pub const fn empty(&self) -> Bitboard {
        self.empty
    }

    /// The squares that hold an arrow.
    pub fn arrows(&self) -> Bitboard {
        Bitboard::board(self.name.size()) - self.empty - self.amazons[0] - self.amazons[1]
    }

    /// One representative of this position's eight rotations and reflections.
    #[must_use]
    pub fn canonical(&self) -> Position {
        let sets = [self.amazons[0], self.amazons[1], self.empty];
        let image = |symmetry| sets.map(|set| set.reflect(symmetry, self.name.size()));
        let [white, black, empty] = (1..8).map(image).fold(sets, Ord::min);
        Position { amazons: [white, black], empty, ..*self }
    }

    /// Counts the moves of the amazon on `from`. The arrows from all of its destinations are
    /// advanced together, one square at a time.
    #[inline]
    fn count_moves_from(&self, from: Square) -> usize {
        let mut arrows = [from.queen_reach(self.empty); 8];
        let open = self.empty | from;
        // Counting bits is slow. So the arrows on each square are summed in a carry-save adder, and
        // only the carries into the fours are counted inside the loop.
        let (mut ones, mut twos, mut fours) = (Bitboard::EMPTY, Bitboard::EMPTY, 0);
        loop {
            arrows = std::array::from_fn(|direction| {
                arrows[direction].shift(Direction::ALL[direction]) & open
            });
            if arrows.iter().all(|squares| squares.is_empty()) {
                return (ones.len() + 2 * twos.len() + 4 * fours) as usize;
            }
            for &[a, b, c, d] in arrows.as_chunks().0 {
                let (first, second) = (add_bits(&mut ones, a, b), add_bits(&mut ones, c, d));
                fours += add_bits(&mut twos, first, second).len();
            }
        }
    }
}

/// Adds `a` and `b` to `sum` square by square, and returns the squares that carry.
#[inline]
fn add_bits(sum: &mut Bitboard, a: Bitboard, b: Bitboard) -> Bitboard {
    let carry = (a & b) | (*sum & (a ^ b));
    *sum ^= a ^ b;
    carry
}

impl Game for Position {
    type Move = Move;

    #[inline]
    fn name(&self) -> GameName {
        self.name
    }

    #[inline]
    fn side_to_move(&self) -> Color {
        self.side
    }

    fn piece_at(&self, square: Square) -> Option<Piece> {
        if self.empty.contains(square) || square.check_on_board(self.name.size()).is_err() {
            return None;
        }
        let owner = Color::ALL.into_iter().find(|&color| self.amazons(color).contains(square));
        Some(owner.map_or(Piece::Arrow, Piece::Amazon))
    }

    #[inline]
    fn ending(&self) -> Option<Ending> {
        // An amazon that can take one step can always shoot back.
        let stuck = !self.amazons(self.side).grow().intersects(self.empty);
        stuck.then_some(Ending { winner: !self.side, cause: Cause::NoMoves })
    }

    #[inline]
    fn for_each_move(&self, mut visit: impl FnMut(Move)) {
        for from in self.amazons(self.side) {
            for to in from.queen_reach(self.empty) {
                for arrow in to.queen_reach(self.empty | from) {
                    visit(Move::new(from, to, arrow));
                }
            }
        }
    }

    fn count_moves(&self) -> usize {
        self.amazons(self.side).into_iter().map(|from| self.count_moves_from(from)).sum()
    }

    fn nth_move(&self, mut index: usize) -> Option<Move> {
        let mut lies_within = |moves: usize| match index.checked_sub(moves) {
            Some(rest) => {
                index = rest;
                false
            }
            None => true,
        };
        let mut amazons = self.amazons(self.side).into_iter();
        let from = amazons.find(|&from| lies_within(self.count_moves_from(from)))?;
        let shots = |to: Square| to.queen_reach(self.empty | from);
        let mut destinations = from.queen_reach(self.empty).into_iter();
        let to = destinations.find(|&to| lies_within(shots(to).len() as usize))?;
        Some(Move::new(from, to, shots(to).into_iter().nth(index)?))
    }

    fn parse_move(&self, text: &str) -> Result<Move, ParseMoveError> {
        text.parse()
    }

    fn try_play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        if self.ending().is_some() {
            return Err(IllegalMove::GameOver);
        }
        mv.squares().iter().try_for_each(|square| square.check_on_board(self.name.size()))?;
        if !self.amazons(self.side).contains(mv.from()) {
            return Err(IllegalMove::NoAmazon(self.side, mv.from()));
        }
        mv.from().check_path(mv.to(), self.empty)?;
        mv.to().check_path(mv.arrow(), self.empty | mv.from())?;
        self.play_unchecked(mv);
        Ok(())
    }

    #[inline]
    fn play_unchecked(&mut self, mv: Move) {
        let step = Bitboard::from(mv.from()) | mv.to();
        self.amazons[self.side.index()] ^= step;
        self.empty = (self.empty ^ step) - mv.arrow();
        self.side = !self.side;
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        position_text::write(f, self, "")
    }
}
