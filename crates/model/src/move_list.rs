//! Writes a game's moves as the journal stores them, and replays that text.

use std::fmt::{Display, Write};

use agon_rules::{Game, GameName, Move, Position};

use crate::{game_id::GameId, problem::Problem};

/// A game whose moves are all legal.
#[derive(Clone, Debug)]
pub struct ReplayedGame {
    /// The first position, and the position after each move.
    pub positions: Vec<Position>,
    /// The moves.
    pub moves: Vec<Move>,
}

/// The moves, with spaces between them.
pub fn spell_moves(moves: &[Move]) -> String {
    let mut text = String::with_capacity(moves.len() * 12);
    for (turn, played) in moves.iter().enumerate() {
        text.push_str(if turn == 0 { "" } else { " " });
        let _ = write!(text, "{played}");
    }
    text
}

/// Plays the stored `moves` from the stored position `opening`. An error names the game by `id`.
pub fn replay_moves(
    id: &GameId,
    game: GameName,
    opening: &str,
    moves: &str,
) -> Result<ReplayedGame, Problem> {
    let fault = |what: &str, cause: &dyn Display| {
        Problem::plain(format!("game {id} does not replay, at {what}: {cause}"))
    };
    let mut position =
        Position::parse(game, opening).map_err(|cause| fault("its opening", &cause))?;
    let mut replayed = ReplayedGame { positions: vec![position], moves: Vec::new() };
    for text in moves.split_ascii_whitespace() {
        let played = position.parse_move(text).map_err(|cause| fault(text, &cause))?;
        position.try_play(played).map_err(|cause| fault(text, &cause))?;
        replayed.positions.push(position);
        replayed.moves.push(played);
    }
    Ok(replayed)
}
