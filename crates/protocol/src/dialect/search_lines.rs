//! The `position`, `go`, `info` and `bestmove` lines that UGI and UCI share.

use std::{fmt::Write, time::Duration};

use agon_model::Eval;
use agon_rules::{Game, Move, Position};

use crate::{
    referee_side::{Action, ActionQueue},
    turn::{Answer, MoveLimit, Reply, Turn},
};

/// The state of one game's `go` commands.
#[derive(Debug, Default)]
pub struct Search {
    /// The last `position` line. It only grows, so a move is spelled once and not every turn.
    position_line: String,
    spelled: usize,
    position: Option<Position>,
    eval: Option<Eval>,
}

impl Search {
    /// Starts the clock and asks for a move. `sides` are the prefixes of `time` and `inc`.
    pub fn begin(
        &mut self,
        turn: &Turn,
        sides: [&str; 2],
        origin: impl FnOnce(&Position) -> String,
        spell: impl Fn(Move, &mut String),
        actions: &mut ActionQueue,
    ) {
        if self.position_line.is_empty() {
            self.position_line = format!("position {}", origin(&turn.opening));
        }
        for &played in turn.moves.iter().skip(self.spelled) {
            self.position_line.push_str(if self.spelled == 0 { " moves " } else { " " });
            spell(played, &mut self.position_line);
            self.spelled += 1;
        }
        (self.position, self.eval) = (Some(turn.position), None);

        let mut lines = String::with_capacity(self.position_line.len() + 80);
        lines.push_str(&self.position_line);
        lines.push_str("\ngo");
        let mut add = |side: &str, word: &str, number: u64| {
            lines.extend([" ", side, word, " ", itoa::Buffer::new().format(number)]);
        };
        let millis = |time: Duration| time.as_secs() * 1000 + u64::from(time.subsec_millis());
        match turn.limit {
            MoveLimit::Clock { left, increment } => {
                // Some engines take a time of 0 for no limit at all.
                (0..2).for_each(|at| add(sides[at], "time", millis(left[at]).max(1)));
                (0..2).for_each(|at| add(sides[at], "inc", millis(increment[at])));
            }
            MoveLimit::MoveTime(time) => add("", "movetime", millis(time)),
            MoveLimit::Nodes(nodes) => add("", "nodes", nodes),
            MoveLimit::Depth(depth) => add("", "depth", depth.into()),
        }
        lines.push('\n');
        actions.push(Action::StartClock);
        actions.push(Action::Send(lines));
    }

    /// Takes in a line of the search, and ends the exchange if it is the move.
    pub fn read_output(&mut self, line: &str, actions: &mut ActionQueue) {
        if let (Some(text), Some(position)) = (best_move(line), &self.position) {
            let answer = Answer::read(text, position);
            actions.push(Action::Answer(Reply { answer, eval: self.eval }));
            actions.push(Action::Done);
        } else {
            self.eval = eval(line).or(self.eval);
        }
    }
}

/// The move's text, if `bestmove` is the first word of `line`.
pub fn best_move(line: &str) -> Option<&str> {
    let mut words = line.split_ascii_whitespace();
    (words.next()? == "bestmove").then(|| words.next().unwrap_or_default())
}

fn eval(line: &str) -> Option<Eval> {
    let mut words = line.trim_start().strip_prefix("info ")?.split_ascii_whitespace();
    loop {
        match words.next()? {
            "string" => return None,
            "multipv" if words.next()? != "1" => return None,
            "score" => break,
            _ => {}
        }
    }
    match (words.next()?, words.next()?.parse().ok()?) {
        ("cp", centi) => Some(Eval::Centi(centi)),
        ("mate", mate) => Some(Eval::Mate { mate }),
        _ => None,
    }
}

/// `startpos`, or the position in agon's notation.
pub fn plain_origin(opening: &Position) -> String {
    if *opening == opening.name().start() { "startpos".into() } else { format!("fen {opening}") }
}

/// A move in agon's notation.
pub fn plain_move(played: Move, line: &mut String) {
    let _ = write!(line, "{played}");
}
