//! agon's side of the JSON dialect.
//!
//! It has no handshake. A trial move takes its place, so that a bot's start is not on its clock.

use std::time::Duration;

use agon_rules::{Game, GameName, Piece, Position, Square};
use serde_json::json;

use crate::{
    abilities::Abilities,
    referee_side::{Action, ActionQueue, EngineOutput, RefereeSide, Request},
    turn::{Answer, MoveLimit, Turn},
};

pub const ABILITIES: Abilities =
    Abilities { takes_options: false, takes_search_limits: false, ..Abilities::FULL };

const TRIAL_TIME: Duration = Duration::from_millis(100);
/// A clock is shared among this many turns.
const TURNS_ON_CLOCK: u32 = 25;

pub struct Json {
    position: Position,
    is_trial_move: bool,
    /// Whether the process has answered before, and so may have ended since.
    has_answered: bool,
    request: String,
}

impl Json {
    pub fn new(game: GameName) -> Self {
        let (position, request) = (game.start(), String::new());
        Self { position, is_trial_move: false, has_answered: false, request }
    }

    fn spawn(&mut self, actions: &mut ActionQueue) {
        self.has_answered = false;
        actions.push(Action::Spawn);
    }

    fn read_answer(&mut self, line: &str, actions: &mut ActionQueue) {
        self.has_answered = true;
        // A bot may well write its answer as JSON too.
        match Answer::read(line.trim().trim_matches('"'), &self.position) {
            Answer::Unreadable(text) if self.is_trial_move => {
                let remedy = "it must write anything else to standard error";
                actions.push(Action::Fail(format!("answered `{text}`, and not a move; {remedy}")));
            }
            _ if self.is_trial_move => {
                actions.end_trial_move();
                actions.push(Action::Done);
            }
            answer => actions.answer(answer),
        }
    }
}

fn request_for(turn: &Turn) -> String {
    let (position, size) = (&turn.position, turn.position.name().size());
    let symbol = |square: Option<Square>| position.piece_at(square?).map(Piece::symbol);
    let row = |rank| {
        String::from_iter((0..size).map(|file| symbol(Square::new(file, rank)).unwrap_or('.')))
    };
    let request = json!({
        "game": position.name().as_str(),
        "position": position.to_string(),
        "board": Vec::from_iter((0..size).rev().map(row)),
        "side": position.side_to_move().to_string(),
        "moves": Vec::from_iter(turn.moves.iter().map(ToString::to_string)),
        "legal": Vec::from_iter(position.legal_moves().iter().map(ToString::to_string)),
        "time_ms": turn.time_for_move(TURNS_ON_CLOCK).unwrap_or(TRIAL_TIME).as_millis() as u64,
    });
    request.to_string()
}

impl RefereeSide for Json {
    fn request(&mut self, request: Request, actions: &mut ActionQueue) {
        self.is_trial_move = matches!(request, Request::Start);
        match request {
            Request::Start => {
                let (position, limit) = (self.position, MoveLimit::MoveTime(TRIAL_TIME));
                self.request =
                    request_for(&Turn { opening: position, moves: &[], position, limit });
                actions.begin_trial_move();
                self.spawn(actions);
            }
            Request::Move(turn) => {
                (self.position, self.request) = (turn.position, request_for(turn));
                actions.push(Action::StartClock);
            }
            Request::NewGame(_) | Request::Quit => return actions.push(Action::Done),
        }
        actions.send_line(&self.request);
    }

    fn read_output(&mut self, output: EngineOutput, actions: &mut ActionQueue) {
        match output {
            EngineOutput::Line(line) | EngineOutput::Exit(line) if !line.trim().is_empty() => {
                self.read_answer(line, actions);
            }
            // A bot may answer one request and exit. It is started again, on its own clock.
            EngineOutput::Exit(_) if self.has_answered => {
                self.spawn(actions);
                actions.send_line(&self.request);
            }
            _ => {}
        }
    }

    fn awaited(&self) -> &'static str {
        if self.is_trial_move { "a trial move" } else { "a move" }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    #[test]
    fn a_request_has_the_board_from_the_top_and_a_share_of_the_clock() {
        let opening = GameName::AMAZONS_6.start();
        let played = opening.parse_move("b1-b3/b4").unwrap();
        let [left, increment] = [[9000, 25_000], [0, 100]].map(|it| it.map(Duration::from_millis));
        let (position, limit) = (opening.after(played), MoveLimit::Clock { left, increment });
        let line = request_for(&Turn { opening, moves: &[played], position, limit });

        let mut request: Value = serde_json::from_str(&line).unwrap();
        let legal = request["legal"].take();
        assert_eq!(legal.as_array().unwrap().len(), position.count_moves());
        assert!(legal.as_array().unwrap().contains(&"b6-b5/b6".into()));
        let expected = json!({
            "game": "amazons-6", "position": "1q2q1/q4q/1*4/1Q4/Q4Q/4Q1 b", "side": "black",
            "board": [".q..q.", "q....q", ".*....", ".Q....", "Q....Q", "....Q."],
            "moves": ["b1-b3/b4"], "legal": null, "time_ms": 1100,
        });
        assert_eq!(request, expected);
    }
}
