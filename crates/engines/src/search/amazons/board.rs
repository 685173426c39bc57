//! A compact position and a compact move, for use inside the search.

use agon_rules::{Bitboard, Game, Square, amazons};

use super::{bitboard::Bits, queen_moves::QueenMoves};

/// A position as the player to move sees it. `own` holds that player's amazons, and `other` the
/// opponent's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Board<B> {
    pub(super) own: B,
    pub(super) other: B,
    pub(super) empty: B,
}

/// A move, as the bit indices of its three squares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct RawMove {
    pub(super) from: u8,
    pub(super) to: u8,
    pub(super) arrow: u8,
}

impl RawMove {
    pub(super) fn to_move<B: Bits>(self) -> amazons::Move {
        let square = |index: u8| {
            Square::new(index % B::STRIDE as u8, index / B::STRIDE as u8)
                .expect("a move is on the board")
        };
        amazons::Move::new(square(self.from), square(self.to), square(self.arrow))
    }
}

impl<B: Bits> Board<B> {
    pub(super) fn new(position: &amazons::Position) -> Board<B> {
        let bit = |square: Square| B::at(square.rank() * B::STRIDE as u8 + square.file());
        let bits =
            |squares: Bitboard| squares.into_iter().fold(B::from(0), |bits, at| bits | bit(at));
        let mover = position.side_to_move();
        Board {
            own: bits(position.amazons(mover)),
            other: bits(position.amazons(!mover)),
            empty: bits(position.empty()),
        }
    }

    /// Whether the player to move has no legal move.
    #[inline(always)]
    pub(super) fn is_stuck(self) -> bool {
        (self.own.grow() & self.empty).is_empty()
    }

    pub(super) fn empty_squares(self) -> usize {
        self.empty.into().count_ones() as usize
    }

    /// The opponent's view of the board after an arrow lands and no amazon moves.
    #[inline]
    pub(super) fn after_shot(self, arrow: u8) -> Board<B> {
        Board { own: self.other, other: self.own, empty: self.empty ^ B::at(arrow) }
    }

    /// The opponent's view of the board after an amazon moves and does not shoot.
    #[inline]
    pub(super) fn after_step(self, from: u8, to: u8) -> Board<B> {
        let step = B::at(from) | B::at(to);
        Board { own: self.other, other: self.own ^ step, empty: self.empty ^ step }
    }

    #[inline]
    pub(super) fn after(self, mv: RawMove) -> Board<B> {
        let board = self.after_step(mv.from, mv.to);
        Board { empty: board.empty ^ B::at(mv.arrow), ..board }
    }

    /// The moves in which an amazon goes from `from` to `to`, one for each possible arrow.
    pub(super) fn shots(self, from: u8, to: u8) -> impl Iterator<Item = RawMove> {
        let arrows = QueenMoves::new(self.empty | B::at(from)).reach(B::at(to));
        arrows.indices().map(move |arrow| RawMove { from, to, arrow })
    }

    pub(super) fn is_legal(self, RawMove { from, to, arrow }: RawMove) -> bool {
        let queen_moves = QueenMoves::new(self.empty | B::at(from));
        let holds = |squares: B, index| !(squares & B::at(index)).is_empty();
        holds(self.own, from)
            && holds(queen_moves.reach(B::at(from)), to)
            && holds(queen_moves.reach(B::at(to)), arrow)
    }
}
