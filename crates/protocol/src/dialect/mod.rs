//! The dialects that engines speak. Each is a state machine that touches no process: it is given
//! a [`Request`] and then what is [`Heard`], and answers both with [`Action`]s.

mod options;
mod protocol;
#[cfg(test)]
mod rehearsal;
mod search;
mod uci;
mod ugi;

use std::{collections::VecDeque, time::Duration};

use agon_rules::{Game, Move, Position};
pub use protocol::Protocol;

/// agon's side of one dialect, for the life of one [`Engine`](crate::Engine).
pub trait Dialect: Send {
    /// Begins an exchange. It lasts until the dialect says [`Action::Done`].
    fn request(&mut self, request: Request, script: &mut Script);

    /// Goes on with the exchange. An exit or a silence that leads to no action is a fault.
    fn hear(&mut self, heard: Heard, script: &mut Script);

    /// What it is waiting for, to complete "the engine did not send ...".
    fn awaited(&self) -> &'static str;
}

/// What agon wants of an engine.
#[derive(Clone, Copy, Debug)]
pub enum Request<'a> {
    /// Start, and show that you work.
    Start,
    /// Get ready for a game.
    NewGame,
    /// Make a move.
    Move(&'a Turn<'a>),
    /// Exit. Nothing is heard after this.
    Quit,
}

/// What came from an engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heard<'a> {
    /// A whole line, without its end.
    Line(&'a str),
    /// All that has come so far of the next line. The same text may be heard many times.
    Unfinished(&'a str),
    /// The process ended, or closed a pipe.
    Exit,
    /// The time ran out.
    Silence,
}

/// What a dialect wants done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Start the program, in place of any earlier process.
    Spawn,
    /// Write these lines, with their ends.
    Send(String),
    /// Start the engine's clock.
    StartClock,
    /// Stop the clock: this is the move.
    Answer(Reply),
    /// The engine cannot play this event. The text reads on from its name.
    Refuse(String),
    /// The exchange is over.
    Done,
}

/// The actions that are still to be done, in order.
#[derive(Debug, Default)]
pub struct Script(VecDeque<Action>);

impl Script {
    /// Adds an action.
    pub fn push(&mut self, action: Action) {
        self.0.push_back(action);
    }

    /// Adds a line to send. Lines in a row go out in one write.
    pub fn say(&mut self, line: impl Into<String>) {
        let line = line.into() + "\n";
        match self.0.back_mut() {
            Some(Action::Send(lines)) => lines.push_str(&line),
            _ => self.push(Action::Send(line)),
        }
    }

    /// Takes the first action.
    pub fn next_action(&mut self) -> Option<Action> {
        self.0.pop_front()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }
}

/// A game so far, and how long the side to move may think.
#[derive(Clone, Copy, Debug)]
pub struct Turn<'a> {
    /// The position that `moves` start from.
    pub opening: Position,
    /// Every turn so far. Within a game, each request's list extends the last.
    pub moves: &'a [Move],
    /// The position that they lead to.
    pub position: Position,
    /// What the engine is told of its time.
    pub limit: Limit,
}

/// What an engine is told of its time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// Both clocks, White's first.
    Clock {
        /// The time that is left.
        left: [Duration; 2],
        /// What a move adds.
        increment: [Duration; 2],
    },
    /// The time for this move.
    MoveTime(Duration),
    /// The nodes for this move.
    Nodes(u64),
    /// The depth for this move.
    Depth(u32),
}

/// What an engine said to a turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    /// Its move.
    pub answer: Answer,
    /// Its last opinion of the position.
    pub eval: Option<Eval>,
}

/// An engine's move, or what it gave instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// A well-formed move, which may yet be illegal.
    Move(Move),
    /// It gives up.
    Resign,
    /// The start of some text that is no move.
    Unreadable(String),
}

impl Answer {
    /// Reads `resign`, or a move in any of agon's spellings.
    fn read(text: &str, position: &Position) -> Self {
        match position.parse_move(text) {
            Ok(played) => Self::Move(played),
            Err(_) if text.eq_ignore_ascii_case("resign") => Self::Resign,
            Err(_) => Self::unreadable(text),
        }
    }

    fn unreadable(text: &str) -> Self {
        Self::Unreadable(text.chars().take(80).collect())
    }
}

/// An engine's opinion of the position, from its own side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eval {
    /// In hundredths of its unit.
    Centi(i32),
    /// The turns until it wins, or if negative until it loses.
    Mate(i32),
}
