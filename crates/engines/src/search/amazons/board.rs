//! A position as the side to move sees it.

use agon_rules::{Bitboard, Game, Square, amazons};

use super::{bits::Bits, lines::Lines};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Board<B> {
    pub(super) own: B,
    pub(super) other: B,
    pub(super) empty: B,
}

/// A move, by the indices of its squares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Turn {
    pub(super) from: u8,
    pub(super) to: u8,
    pub(super) arrow: u8,
}

impl Turn {
    pub(super) fn to_move<B: Bits>(self) -> amazons::Move {
        let square = |index: u8| {
            Square::new(index % B::STRIDE as u8, index / B::STRIDE as u8)
                .expect("a turn is on the board")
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

    #[inline(always)]
    pub(super) fn is_stuck(self) -> bool {
        (self.own.grow() & self.empty).is_empty()
    }

    pub(super) fn empty_squares(self) -> usize {
        self.empty.into().count_ones() as usize
    }

    /// The other player's board after an arrow has landed, though nothing has moved.
    #[inline]
    pub(super) fn after_shot(self, arrow: u8) -> Board<B> {
        Board { own: self.other, other: self.own, empty: self.empty ^ B::at(arrow) }
    }

    /// The other player's board after an amazon has moved, but not shot.
    #[inline]
    pub(super) fn after_step(self, from: u8, to: u8) -> Board<B> {
        let step = B::at(from) | B::at(to);
        Board { own: self.other, other: self.own ^ step, empty: self.empty ^ step }
    }

    #[inline]
    pub(super) fn after(self, turn: Turn) -> Board<B> {
        let board = self.after_step(turn.from, turn.to);
        Board { empty: board.empty ^ B::at(turn.arrow), ..board }
    }

    /// The turns that begin with this step.
    pub(super) fn shots(self, from: u8, to: u8) -> impl Iterator<Item = Turn> {
        let arrows = Lines::new(self.empty | B::at(from)).reach(B::at(to));
        arrows.indices().map(move |arrow| Turn { from, to, arrow })
    }

    pub(super) fn allows(self, Turn { from, to, arrow }: Turn) -> bool {
        let lines = Lines::new(self.empty | B::at(from));
        let holds = |squares: B, index| !(squares & B::at(index)).is_empty();
        holds(self.own, from)
            && holds(lines.reach(B::at(from)), to)
            && holds(lines.reach(B::at(to)), arrow)
    }
}
