//! Reads and writes a Neutron position.

use std::fmt;

use super::Position;
use crate::error::PositionErrorKind;
use crate::{Bitboard, Color, GameName, Piece, position_text};

impl Position {
    pub(crate) fn parse(name: GameName, text: &str) -> Result<Position, PositionErrorKind> {
        let pieces = [Piece::Soldier(Color::White), Piece::Soldier(Color::Black), Piece::Neutron];
        let mut fields = text.split_whitespace();
        let ([white, black, neutrons], side) = position_text::read(name, pieces, &mut fields)?;
        position_text::check_pieces([white, black])?;
        let neutron = neutrons.first().filter(|_| neutrons.len() == 1);
        let neutron = neutron.ok_or(PositionErrorKind::Neutrons(neutrons.len()))?;
        let is_first_turn = match fields.next() {
            Some("-") => false,
            Some(turn) if turn.eq_ignore_ascii_case("first") => true,
            _ => return Err(PositionErrorKind::Turn),
        };
        if is_first_turn && side == Color::Black {
            return Err(PositionErrorKind::BlackFirst);
        }
        position_text::check_end(fields)?;
        let empty = Bitboard::board(name.size()) - white - black - neutron;
        Ok(Position { soldiers: [white, black], empty, neutron, side, is_first_turn, name })
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        position_text::write(f, self, if self.is_first_turn { " first" } else { " -" })
    }
}
