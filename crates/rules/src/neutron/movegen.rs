//! Generates, counts and plays the moves of Neutron.

use super::{Move, Position};
use crate::{
    Bitboard, Color, Direction, Ending, Game, GameName, IllegalMove, ParseMoveError, Piece, Square,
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
        let owner = Color::ALL.into_iter().find(|&color| self.soldiers(color).contains(square));
        owner.map(Piece::Soldier).or((square == self.neutron).then_some(Piece::Neutron))
    }

    fn ending(&self) -> Option<Ending> {
        self.find_ending()
    }

    #[inline]
    fn for_each_move(&self, mut visit: impl FnMut(Move)) {
        if self.winner_on(self.neutron).is_some() {
            return;
        }
        if self.is_first_turn {
            return self.for_each_soldier_slide(self.empty, |from, to| visit(Move::half(from, to)));
        }
        for stop in self.neutron_stops() {
            if self.winner_on(stop).is_some() {
                visit(Move::half(self.neutron, stop));
            } else {
                let visit_turn = |from, to| visit(Move::new((self.neutron, stop), (from, to)));
                self.for_each_soldier_slide(self.empty_after(stop), visit_turn);
            }
        }
    }

    fn count_moves(&self) -> usize {
        let turns = |stop| match self.winner_on(stop) {
            Some(_) => 1,
            None => self.count_soldier_slides(self.empty_after(stop)),
        };
        match self.winner_on(self.neutron) {
            Some(_) => 0,
            None if self.is_first_turn => self.count_soldier_slides(self.empty),
            None => self.neutron_stops().map(turns).sum(),
        }
    }

    fn parse_move(&self, text: &str) -> Result<Move, ParseMoveError> {
        text.parse()
    }

    fn try_play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        if self.ending().is_some() {
            return Err(IllegalMove::GameOver);
        }
        self.check(mv).map(|()| self.play_unchecked(mv))
    }

    #[inline]
    fn play_unchecked(&mut self, mv: Move) {
        let (first, mut soldier) = mv.slides();
        if std::mem::take(&mut self.is_first_turn) {
            soldier = Some(first);
        } else {
            self.empty = self.empty_after(first.1);
            self.neutron = first.1;
        }
        if let Some((from, to)) = soldier {
            let slide = Bitboard::from(from) | to;
            self.soldiers[self.side.index()] ^= slide;
            self.empty ^= slide;
        }
        self.side = !self.side;
    }
}

impl Position {
    /// The squares on which the neutron can end its slide.
    #[inline]
    pub(super) fn neutron_stops(&self) -> impl Iterator<Item = Square> {
        stops(self.neutron, self.variant().neutron_passable(self.neutron, self.empty))
    }

    #[inline]
    fn for_each_soldier_slide(&self, empty: Bitboard, mut visit: impl FnMut(Square, Square)) {
        for from in self.soldiers(self.side) {
            stops(from, empty - self.walls(from)).for_each(|to| visit(from, to));
        }
    }

    /// Counts the slides that the mover's soldiers can make. A soldier has one slide for each
    /// adjacent square that it may enter.
    #[inline]
    pub(super) fn count_soldier_slides(&self, empty: Bitboard) -> usize {
        let slides = |from| (Bitboard::from(from).grow() & (empty - self.walls(from))).len();
        self.soldiers(self.side).into_iter().map(slides).sum::<u32>() as usize
    }
}

/// The squares on which a piece that slides from `from` can stop.
#[inline]
fn stops(from: Square, empty: Bitboard) -> impl Iterator<Item = Square> {
    Direction::ALL.map(|direction| from.slide(direction, empty)).into_iter().flatten()
}
