//! How the SAU dialect spells a move.

use agon_rules::{Move, Square};

use crate::turn::amazons_move;

/// Writes a move, as in `DJDDGD`. Each square is two letters: its column, and its row counted from
/// the top.
pub fn spell(played: Move) -> String {
    let letters = |square: &Square| [b'A' + square.file(), b'J' - square.rank()];
    played.squares().iter().flat_map(letters).map(char::from).collect()
}

/// Reads what [`spell`] writes.
pub fn read(text: &str) -> Option<Move> {
    amazons_move(text.as_bytes().chunks(2).map(|letters| match *letters {
        [column @ b'A'..=b'J', row @ b'A'..=b'J'] => Square::new(column - b'A', b'J' - row),
        _ => None,
    }))
}
