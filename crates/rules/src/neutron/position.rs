use std::fmt;

use super::{Move, Variant};
use crate::error::Flaw;
use crate::{
    Bitboard, Cause, Color, Direction, Ending, Game, GameName, IllegalMove, ParseMoveError, Piece,
    Square, diagram,
};

/// A position of Neutron. Get one from [`GameName::start`] or [`crate::Position::parse`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    soldiers: [Bitboard; 2],
    empty: Bitboard,
    neutron: Square,
    side: Color,
    is_first_turn: bool,
    name: GameName,
}

impl Position {
    pub(crate) fn parse(name: GameName, text: &str) -> Result<Position, Flaw> {
        let pieces = [Piece::Soldier(Color::White), Piece::Soldier(Color::Black), Piece::Neutron];
        let mut fields = text.split_whitespace();
        let ([white, black, neutrons], side) = diagram::read(name, pieces, &mut fields)?;
        diagram::check_pieces([white, black])?;
        let neutron = neutrons.first().filter(|_| neutrons.len() == 1);
        let neutron = neutron.ok_or(Flaw::Neutrons(neutrons.len()))?;
        let is_first_turn = match fields.next() {
            Some("-") => false,
            Some(turn) if turn.eq_ignore_ascii_case("first") => true,
            _ => return Err(Flaw::Turn),
        };
        if is_first_turn && side == Color::Black {
            return Err(Flaw::BlackFirst);
        }
        diagram::check_end(fields)?;
        let empty = Bitboard::board(name.size()) - white - black - neutron;
        Ok(Position { soldiers: [white, black], empty, neutron, side, is_first_turn, name })
    }

    /// The squares of a player's soldiers.
    #[inline]
    pub const fn soldiers(&self, color: Color) -> Bitboard {
        self.soldiers[color.index()]
    }

    /// The neutron's square.
    #[inline]
    pub const fn neutron(&self) -> Square {
        self.neutron
    }

    /// The empty squares.
    #[inline]
    pub const fn empty(&self) -> Bitboard {
        self.empty
    }

    /// Whether this is the game's first turn, on which only a soldier moves.
    pub const fn is_first_turn(&self) -> bool {
        self.is_first_turn
    }

    /// One representative of this position and its mirror image, with left and right swapped.
    #[must_use]
    pub fn canonical(&self) -> Position {
        let size = self.name.size();
        let mirror = Position {
            soldiers: self.soldiers.map(|set| set.reflect(1, size)),
            empty: self.empty.reflect(1, size),
            neutron: Square::at(size - 1 - self.neutron.file(), self.neutron.rank()),
            ..*self
        };
        std::cmp::min_by_key(*self, mirror, |position| (position.soldiers, position.neutron))
    }

    /// The rule that sets this position's game apart.
    #[inline]
    pub const fn variant(&self) -> Variant {
        self.name.variant()
    }

    /// Who wins when the neutron stands on `square`.
    #[inline]
    pub(super) fn winner_on(&self, square: Square) -> Option<Color> {
        self.variant().winner_on(square, self.name.size())
    }

    /// The squares that the mover's soldier on `from` may not enter.
    #[inline]
    pub(super) fn walls(&self, from: Square) -> Bitboard {
        self.variant().walls(self.side, from, self.name.size())
    }

    /// The empty squares once the neutron has gone to `to`.
    #[inline]
    pub(super) fn empty_after(&self, to: Square) -> Bitboard {
        (self.empty | self.neutron) - to
    }

    #[inline]
    fn neutron_stops(&self) -> impl Iterator<Item = Square> {
        stops(self.neutron, self.variant().neutron_room(self.neutron, self.empty))
    }

    #[inline]
    fn for_each_soldier_slide(&self, empty: Bitboard, mut visit: impl FnMut(Square, Square)) {
        for from in self.soldiers(self.side) {
            stops(from, empty - self.walls(from)).for_each(|to| visit(from, to));
        }
    }

    /// A soldier has one slide for each square next to it that it may enter.
    #[inline]
    fn count_soldier_slides(&self, empty: Bitboard) -> usize {
        let slides = |from| (Bitboard::from(from).grow() & (empty - self.walls(from))).len();
        self.soldiers(self.side).into_iter().map(slides).sum::<u32>() as usize
    }
}

/// The squares on which a piece that slides from `from` can stop.
#[inline]
fn stops(from: Square, empty: Bitboard) -> impl Iterator<Item = Square> {
    Direction::ALL.map(|direction| from.slide(direction, empty)).into_iter().flatten()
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
        let owner = Color::ALL.into_iter().find(|&color| self.soldiers(color).contains(square));
        owner.map(Piece::Soldier).or((square == self.neutron).then_some(Piece::Neutron))
    }

    fn ending(&self) -> Option<Ending> {
        if let Some(winner) = self.winner_on(self.neutron) {
            return Some(Ending { winner, cause: Cause::HomeRow });
        }
        let soldier_moves = |empty| self.count_soldier_slides(empty) > 0;
        let completes = |to| self.winner_on(to).is_some() || soldier_moves(self.empty_after(to));
        let has_turn = if self.is_first_turn {
            soldier_moves(self.empty)
        } else {
            self.neutron_stops().any(completes)
        };
        (!has_turn).then_some(Ending { winner: !self.side, cause: Cause::NoMoves })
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
                let whole = |from, to| visit(Move::new((self.neutron, stop), (from, to)));
                self.for_each_soldier_slide(self.empty_after(stop), whole);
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

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        diagram::write(f, self, if self.is_first_turn { " first" } else { " -" })
    }
}
