//! How GTP spells a square.

use agon_rules::{GameName, Square};

const COLUMNS: &str = "ABCDEFGHJK";

/// Writes a square, as in `K7`. In GTP the side that moves first starts at the top, so the rows are
/// numbered in the opposite direction to agon's ranks.
pub fn spell(square: Square, game: GameName) -> String {
    let column = char::from(COLUMNS.as_bytes()[usize::from(square.file())]);
    format!("{column}{}", game.size() - square.rank())
}

/// Reads what [`spell`] writes.
pub fn read(text: &str, game: GameName) -> Option<Square> {
    let (column, row) = text.split_at_checked(1)?;
    let (file, row) = (COLUMNS.find(&column.to_ascii_uppercase())? as u8, row.parse().ok()?);
    let is_on_board = file < game.size() && (1..=game.size()).contains(&row);
    is_on_board.then(|| Square::new(file, game.size() - row))?
}
