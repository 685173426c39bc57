//! Reads and writes the part of a position's text that all games share: the ranks and the side to
//! move.

use std::fmt::{self, Write};

use crate::error::PositionErrorKind;
use crate::excerpt::excerpt;
use crate::{Bitboard, Color, Game, GameName, Piece, Square};

/// Reads the board and the side to move from `fields`. Returns one set of squares for each of
/// `pieces`.
pub(crate) fn read<'a, const N: usize>(
    game: GameName,
    pieces: [Piece; N],
    fields: &mut impl Iterator<Item = &'a str>,
) -> Result<([Bitboard; N], Color), PositionErrorKind> {
    let board = fields.next().ok_or(PositionErrorKind::Empty)?;
    let size = game.size();
    let ranks = board.split('/').count();
    if ranks != usize::from(size) {
        return Err(PositionErrorKind::Ranks { ranks, game });
    }
    let mut sets = [Bitboard::EMPTY; N];
    for (rank, row) in (1..=size).rev().zip(board.split('/')) {
        let (mut file, mut gap) = (0_usize, 0_usize);
        for symbol in row.chars() {
            if let Some(digit) = symbol.to_digit(10) {
                gap = gap.saturating_mul(10).saturating_add(digit as usize);
                continue;
            }
            let Some(kind) = pieces.iter().position(|piece| piece.symbol() == symbol) else {
                let known = pieces.map(|piece| piece.symbol().to_string()).join(", ");
                return Err(PositionErrorKind::Symbol { rank, symbol, game, known });
            };
            file = file.saturating_add(std::mem::take(&mut gap));
            if file < usize::from(size) {
                sets[kind] |= Square::at(file as u8, rank - 1);
            }
            file = file.saturating_add(1);
        }
        let squares = file.saturating_add(gap);
        if squares != usize::from(size) {
            return Err(PositionErrorKind::Width { rank, squares, size });
        }
    }
    match fields.next() {
        Some("w" | "W") => Ok((sets, Color::White)),
        Some("b" | "B") => Ok((sets, Color::Black)),
        _ => Err(PositionErrorKind::Side),
    }
}

/// Checks that each player has a piece.
pub(crate) fn check_pieces(pieces: [Bitboard; 2]) -> Result<(), PositionErrorKind> {
    let without_pieces = Color::ALL.into_iter().find(|color| pieces[color.index()].is_empty());
    without_pieces.map_or(Ok(()), |color| Err(PositionErrorKind::NoPieces(color)))
}

/// Checks that the text ends after the position. Only the unused fields of a chess FEN (`- - 0 1`)
/// may follow, because some engines print them.
pub(crate) fn check_end<'a>(
    fields: impl Iterator<Item = &'a str>,
) -> Result<(), PositionErrorKind> {
    let is_unused = |field: &str| field == "-" || field.bytes().all(|byte| byte.is_ascii_digit());
    let extra = fields.enumerate().find(|&(i, field)| i >= 4 || !is_unused(field));
    extra.map_or(Ok(()), |(_, field)| Err(PositionErrorKind::Trailing(excerpt(field))))
}

/// Writes the board and the side to move, followed by `suffix`.
pub(crate) fn write(f: &mut fmt::Formatter<'_>, position: &impl Game, suffix: &str) -> fmt::Result {
    let size = position.name().size();
    let mut text = String::with_capacity(120);
    for rank in (0..size).rev() {
        let mut gap = 0;
        for file in 0..size {
            let piece = position.piece_at(Square::at(file, rank));
            gap += u8::from(piece.is_none());
            if gap > 0 && (piece.is_some() || file == size - 1) {
                write!(text, "{}", std::mem::take(&mut gap))?;
            }
            text.extend(piece.map(Piece::symbol));
        }
        text.push(if rank == 0 { ' ' } else { '/' });
    }
    text.push(['w', 'b'][position.side_to_move().index()]);
    f.pad(&(text + suffix))
}
