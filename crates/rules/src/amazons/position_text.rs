//! Reads and writes an Amazons position.

use std::fmt;

use super::Position;
use crate::error::PositionErrorKind;
use crate::{Bitboard, Color, GameName, Piece, position_text};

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
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        position_text::write(f, self, "")
    }
}
