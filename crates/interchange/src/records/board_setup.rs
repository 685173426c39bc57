//! Builds an Amazons position from a record that lists the pieces square by square.

use agon_rules::{Color, Family, Game, GameName, Piece, Position, Square};

use super::{draft::Draft, scanning::excerpt};

pub struct BoardSetup {
    pub game: GameName,
    /// The board, indexed by rank and then by file.
    squares: [[Option<Piece>; 10]; 10],
}

impl BoardSetup {
    /// An empty board. `size` is its size as the file wrote it, and an empty `size` means 10x10. If
    /// agon does not support the size, `draft` is rejected.
    pub fn of_size(size: &str, draft: &mut Draft) -> Self {
        let side = size.split_once(':').filter(|(a, b)| a == b).map_or(size, |(side, _)| side);
        let fits = |game: &&GameName| {
            game.family() == Family::Amazons && (side.is_empty() || side.parse() == Ok(game.size()))
        };
        let game = GameName::ALL.iter().find(fits).copied().unwrap_or_else(|| {
            let size = excerpt(size);
            draft.reject_with_remedy(
                draft.at,
                format!("its board has the size `{size}`"),
                "agon has 6, 8 and 10",
            );
            GameName::AMAZONS
        });
        Self { game, squares: Default::default() }
    }

    pub fn put(&mut self, square: Square, piece: Option<Piece>) {
        self.squares[usize::from(square.rank())][usize::from(square.file())] = piece;
    }

    /// The position in agon's notation. If `is_flipped`, the board is flipped top to bottom.
    pub fn diagram(&self, side: Color, is_flipped: bool) -> String {
        let size = usize::from(self.game.size());
        let rank = |squares: &[Option<Piece>; 10]| -> String {
            let run = |run: &[Option<Piece>]| match run[0] {
                Some(piece) => piece.symbol().to_string().repeat(run.len()),
                None => run.len().to_string(),
            };
            squares[..size].chunk_by(|a, b| a == b).map(run).collect()
        };
        let mut ranks: Vec<String> = self.squares[..size].iter().map(rank).collect();
        if !is_flipped {
            ranks.reverse();
        }
        format!("{} {}", ranks.join("/"), ["w", "b"][side.index()])
    }
}

/// Every square of the board of `game`, rank by rank from a1.
pub fn squares(game: GameName) -> impl Iterator<Item = Square> {
    let size = game.size();
    (0..size).flat_map(move |rank| (0..size).filter_map(move |file| Square::new(file, rank)))
}

/// The squares on which `piece` stands.
pub fn squares_with(position: &Position, piece: Piece) -> impl Iterator<Item = Square> {
    squares(position.name()).filter(move |&square| position.piece_at(square) == Some(piece))
}
