//! Turns a game into a replay, which lists what to draw on each square in each position. The page's
//! script therefore need not know the rules.
//!
//! `web/js/replay.js` reads the result.

use std::{collections::HashMap, fmt::Write};

use agon_model::{
    Eval, GameId, GameRecord, Problem, Reason, ReplayedGame, escape::printable, replay_moves,
};
use agon_rules::{Color, Game, GameName, Move, Piece, Position, Square};
use serde::Serialize;

use crate::{
    shading::{Shade, Shading},
    words,
};

/// The most pictures in the cache. The cache helps because a browser fetches a running game's whole
/// replay again after each move.
const MAX_CACHED_PICTURES: usize = 10_000;

/// The moves of a game, finished or not. The fields are those of a [`GameRecord`].
#[allow(missing_docs)]
#[derive(Clone, Copy)]
pub struct GameMoves<'a> {
    pub id: &'a GameId,
    pub opening: &'a str,
    pub moves: &'a str,
    pub opening_turns: u32,
    pub micros: &'a [u64],
    pub evals: &'a [Option<Eval>],
}

/// A game as the page's script reads it.
#[derive(Serialize)]
pub struct Replay {
    pub(crate) id: String,
    names: [String; 2],
    size: u8,
    /// The number of turns that were played before the first of `frames`.
    first: usize,
    /// How many of the turns belong to the opening.
    book: u32,
    frames: Vec<Frame>,
    #[serde(flatten)]
    state: ReplayState,
}

/// Whether a game is over, and what the page shows beside its board.
#[derive(Serialize)]
#[serde(untagged)]
pub enum ReplayState {
    /// The game has ended.
    Over {
        /// The result, such as `1-0`.
        result: String,
        /// Who won and how, in words.
        ending: String,
        /// Whether there is no position to show.
        #[serde(rename = "resultOnly", skip_serializing_if = "std::ops::Not::not")]
        is_only_a_result: bool,
    },
    /// The game is being played.
    Running {
        /// The milliseconds that each side has for its next move.
        clocks: [Option<u64>; 2],
        /// The milliseconds that the mover has been thinking.
        thinking: u64,
    },
}

/// One position. Its fields are:
/// 1. its picture, as the [`changes`] from the previous frame;
/// 2. the side to move;
/// 3. the number of moves that each side has left, if that is known exactly;
/// 4. the turn that led to the position.
#[derive(Serialize)]
struct Frame(String, usize, Option<[u32; 2]>, Option<FrameTurn>);

/// One turn. A cell is the index of a square, counted from the top left. The fields are:
/// 1. the move's text;
/// 2. the cells at which each piece that moved began and ended;
/// 3. the cell on which the arrow landed, in Amazons;
/// 4. the time taken, in microseconds;
/// 5. the mover's evaluation, with the sign set so that positive is good for White.
#[derive(Serialize)]
struct FrameTurn(String, Vec<u8>, Option<u8>, Option<u64>, Option<Eval>);

/// What the page draws for one position.
#[derive(Clone)]
struct Picture {
    /// One character for each square, from the top left.
    cells: String,
    /// The number of moves that each side has left, if that is known exactly.
    count: Option<[u32; 2]>,
}

/// Makes replays, and caches the pictures of their positions.
#[derive(Default)]
pub struct ReplayBuilder(HashMap<Position, Picture>);

impl ReplayBuilder {
    /// The replay of a finished game. `prefix` is put before the game's id.
    pub fn of_record(
        &mut self,
        game: &GameRecord,
        name: GameName,
        prefix: &str,
    ) -> Result<Replay, Problem> {
        let GameRecord { id, opening, moves, opening_turns, micros, evals, .. } = game;
        let moves = GameMoves { id, opening, moves, opening_turns: *opening_turns, micros, evals };
        let is_only_a_result = game.is_only_a_result();
        let is_unrecorded = is_only_a_result && game.reason == Reason::Reported;
        let note = if is_unrecorded { "; the moves were not recorded" } else { "" };
        let ending = printable(&(words::ending(game) + note)).into();
        let state = ReplayState::Over { result: game.result.to_string(), ending, is_only_a_result };
        self.build(moves, name, prefix, state, false)
    }

    /// The replay of a running or finished game. With `only_last_position`, the earlier positions
    /// are left out.
    pub fn build(
        &mut self,
        game: GameMoves,
        name: GameName,
        prefix: &str,
        state: ReplayState,
        only_last_position: bool,
    ) -> Result<Replay, Problem> {
        let ReplayedGame { positions, moves } =
            replay_moves(game.id, name, game.opening, game.moves)?;
        let first = if only_last_position { moves.len() } else { 0 };
        let (mut frames, mut shown) = (Vec::new(), String::new());
        for (turn, position) in positions.iter().enumerate().skip(first) {
            let Picture { cells, count } = self.picture(position);
            let played =
                turn.checked_sub(1).map(|at| FrameTurn::new(game, at, &positions[at], moves[at]));
            frames.push(Frame(
                changes(&shown, &cells),
                position.side_to_move().index(),
                count,
                played,
            ));
            shown = cells;
        }
        Ok(Replay {
            id: format!("{prefix}{}", game.id),
            names: game.id.names().map(|name| printable(name).into()),
            size: name.size(),
            first,
            book: game.opening_turns,
            frames,
            state,
        })
    }

    fn picture(&mut self, position: &Position) -> Picture {
        if self.0.len() >= MAX_CACHED_PICTURES {
            self.0.clear();
        }
        self.0.entry(*position).or_insert_with(|| Picture::of(position)).clone()
    }
}

impl Picture {
    fn of(position: &Position) -> Self {
        let shading = Shading::of(position);
        let shade = |square| match shading.at(square) {
            Some(Shade::Nearer(color)) => ['w', 'b'][color.index()],
            Some(Shade::Held(color)) => ['W', 'B'][color.index()],
            Some(Shade::Defective(color)) => ['X', 'Y'][color.index()],
            None => '.',
        };
        let cell = |square| position.piece_at(square).map_or_else(|| shade(square), Piece::symbol);
        let count = position.count().filter(|count| count.is_exact());
        Self {
            cells: shading.squares().map(cell).collect(),
            count: count.map(|count| Color::ALL.map(|color| count.moves(color))),
        }
    }
}

impl FrameTurn {
    /// The move at `index` of `game`, which was played in `position`.
    fn new(game: GameMoves, index: usize, position: &Position, played: Move) -> Self {
        let size = position.name().size();
        let cell = |square: &Square| (size - 1 - square.rank()) * size + square.file();
        let mut slides: Vec<u8> = played.squares().iter().map(cell).collect();
        let shot = slides.pop_if(|_| matches!(played, Move::Amazons(_)));

        let index_after_opening = index.checked_sub(game.opening_turns as usize);
        let sign = if position.side_to_move() == Color::White { 1 } else { -1 };
        let eval = index_after_opening.and_then(|at| *game.evals.get(at)?).map(|eval| match eval {
            Eval::Centi(centi) => Eval::Centi(centi.saturating_mul(sign)),
            Eval::Mate { mate } => Eval::Mate { mate: mate.saturating_mul(sign) },
        });
        let micros = index_after_opening.and_then(|at| game.micros.get(at).copied());
        Self(played.to_string(), slides, shot, micros, eval)
    }
}

/// Compresses the picture `after`. Consecutive cells that are the same as in `before` are replaced
/// by their count. Unchanged cells at the end are dropped.
fn changes(before: &str, after: &str) -> String {
    let (mut text, mut same) = (String::new(), 0);
    for (index, cell) in after.char_indices() {
        if before.as_bytes().get(index) == Some(&(cell as u8)) {
            same += 1;
            continue;
        }
        if same > 0 {
            let _ = write!(text, "{same}");
        }
        text.push(cell);
        same = 0;
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_holds_only_what_changed() {
        assert_eq!(changes("", "Q.q"), "Q.q");
        assert_eq!(changes("Q...........q.", "*Q..........b."), "*Q10b");
    }

    #[test]
    fn a_defective_territory_is_marked_and_counted() {
        // White's amazon can enter either of its squares, but never both.
        let position = "1*1***/*Q****/******/******/******/q2*** w".parse().unwrap();
        let Picture { cells, count } = Picture::of(&position);
        assert_eq!((&cells[..8], &cells[30..]), ("X*X****Q", "qBB***"));
        assert_eq!(count, Some([1, 2]));
    }
}
