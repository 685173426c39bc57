//! A game as pictures, so that the page needs no rules. `web/js/replay.js` reads them.

use std::{collections::HashMap, fmt::Write};

use agon_record::{Eval, GameRecord, escape::printable};
use agon_rules::{Color, Game, GameName, Move, Piece, Position, Square};
use serde::Serialize;

use crate::{
    shading::{Shade, Shading},
    words,
};

/// The pictures that a painter keeps. A running game is asked for again after each move.
const MOST_KEPT: usize = 10_000;

#[derive(Serialize)]
pub struct Replay {
    pub id: String,
    names: [String; 2],
    size: u8,
    /// The number of the turn that `frames` begins with.
    first: usize,
    /// How many turns the opening gave.
    book: u32,
    frames: Vec<Frame>,
    #[serde(flatten)]
    pub state: State,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum State {
    Over {
        result: String,
        ending: String,
    },
    /// Each side's time for its next move, and how long the mover has thought, in milliseconds.
    Running {
        clocks: [Option<u64>; 2],
        thinking: u64,
    },
}

/// One position. In order: its picture, as changes to the one before; the side to move; the moves
/// that each side has left, if counted; and the turn that led to it.
#[derive(Serialize)]
struct Frame(String, usize, Option<[u32; 2]>, Option<Turn>);

/// The move's text; the cells at which each slide began and ended; the cell of its shot; its
/// microseconds; and its mover's evaluation, from White's side.
#[derive(Serialize)]
struct Turn(String, Vec<u8>, Option<u8>, Option<u64>, Option<Eval>);

#[derive(Clone)]
struct Picture {
    /// A character a square, from the top left.
    cells: String,
    count: Option<[u32; 2]>,
}

#[derive(Default)]
pub struct Painter(HashMap<Position, Picture>);

impl Painter {
    /// Every position of `game`. `prefix` stands before its id.
    pub fn replay(
        &mut self,
        game: &GameRecord,
        name: GameName,
        prefix: &str,
    ) -> Result<Replay, String> {
        self.replay_from(0, game, name, prefix)
    }

    /// Like [`replay`](Self::replay), without the positions before turn `first`.
    pub fn replay_from(
        &mut self,
        first: usize,
        game: &GameRecord,
        name: GameName,
        prefix: &str,
    ) -> Result<Replay, String> {
        let (positions, moves) = game.replay(name)?;
        let (mut frames, mut shown) = (Vec::new(), String::new());
        for (turn, position) in positions.iter().enumerate().skip(first) {
            let Picture { cells, count } = self.picture(position);
            let played =
                turn.checked_sub(1).map(|at| Turn::new(game, at, &positions[at], moves[at]));
            frames.push(Frame(
                changes(&shown, &cells),
                position.side_to_move().index(),
                count,
                played,
            ));
            shown = cells;
        }
        let ending = printable(&words::ending(game)).into();
        Ok(Replay {
            id: format!("{prefix}{}", game.id),
            names: game.id.names().map(|name| printable(name).into()),
            size: name.size(),
            first,
            book: game.opening_turns,
            frames,
            state: State::Over { result: game.result.to_string(), ending },
        })
    }

    fn picture(&mut self, position: &Position) -> Picture {
        if self.0.len() >= MOST_KEPT {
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

impl Turn {
    /// The move at `index` of `game`, which was played in `position`.
    fn new(game: &GameRecord, index: usize, position: &Position, played: Move) -> Self {
        let size = position.name().size();
        let cell = |square: &Square| (size - 1 - square.rank()) * size + square.file();
        let mut slides: Vec<u8> = played.squares().iter().map(cell).collect();
        let shot = slides.pop_if(|_| matches!(played, Move::Amazons(_)));

        let own = index.checked_sub(game.opening_turns as usize);
        let sign = if position.side_to_move() == Color::White { 1 } else { -1 };
        let eval = own.and_then(|own| *game.evals.get(own)?).map(|eval| match eval {
            Eval::Centi(centi) => Eval::Centi(centi.saturating_mul(sign)),
            Eval::Mate { mate } => Eval::Mate { mate: mate.saturating_mul(sign) },
        });
        let micros = own.and_then(|own| game.micros.get(own).copied());
        Self(played.to_string(), slides, shot, micros, eval)
    }
}

/// `after`, with each run of cells that are as they were `before` replaced by its length.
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
