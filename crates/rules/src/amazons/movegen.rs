//! Generates, counts, checks and plays the moves of Amazons, and finds the end of a game.

use super::{Move, Position};
use crate::{
    Bitboard, Cause, Color, Direction, Ending, Game, GameName, IllegalMove, ParseMoveError, Piece,
    Square,
};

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
        // An amazon that can take one step can always shoot at the square that it left, so one
        // adjacent empty square is enough for a legal move.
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
        // Whether the wanted move is among the next `moves` moves. If not, `index` skips past them.
        let mut is_among_next = |moves: usize| match index.checked_sub(moves) {
            Some(rest) => {
                index = rest;
                false
            }
            None => true,
        };
        let mut amazons = self.amazons(self.side).into_iter();
        let from = amazons.find(|&from| is_among_next(self.count_moves_from(from)))?;
        let shots = |to: Square| to.queen_reach(self.empty | from);
        let mut destinations = from.queen_reach(self.empty).into_iter();
        let to = destinations.find(|&to| is_among_next(shots(to).len() as usize))?;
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

impl Position {
    /// Counts the moves of the amazon on `from`. The arrows from all of its destinations are
    /// advanced together, one square at a time.
    #[inline]
    fn count_moves_from(&self, from: Square) -> usize {
        let mut arrows = [from.queen_reach(self.empty); 8];
        let open = self.empty | from;
        // Each square that an arrow reaches is one move, but counting the bits of eight sets in
        // every iteration is slow. So each square keeps a two-bit counter of its arrows, in `ones`
        // and `twos` (a carry-save adder). Only the overflows, worth four arrows each, are counted
        // inside the loop.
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

/// Adds `a` and `b` to `sum`, treating each square as a one-bit number. Returns the squares whose
/// addition produced a carry.
#[inline]
fn add_bits(sum: &mut Bitboard, a: Bitboard, b: Bitboard) -> Bitboard {
    let carry = (a & b) | (*sum & (a ^ b));
    *sum ^= a ^ b;
    carry
}
