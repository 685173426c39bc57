//! The dialects that engines speak. Each is a state machine that touches no process: it is given
//! a [`Request`] and then what is [`Heard`], and answers both with [`Action`]s.

mod abilities;
pub mod botzone;
pub mod cs61b;
pub mod gtp;
#[cfg(test)]
mod junk;
mod options;
mod protocol;
#[cfg(test)]
mod rehearsal;
pub mod sau;
mod search;
mod turn;
mod uci;
mod ugi;

use std::collections::VecDeque;

pub use abilities::Abilities;
pub use protocol::Protocol;
use turn::amazons_move;
pub use turn::{Answer, Eval, Limit, Reply, Turn};

/// agon's side of one dialect, for the life of one [`Engine`](crate::Engine).
pub trait Dialect: Send {
    /// Begins an exchange. It lasts until the dialect says [`Action::Done`].
    fn request(&mut self, request: Request, script: &mut Script);

    /// Goes on with the exchange. An end or a silence that leads to no action is a fault.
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
    /// The process exited with success, after this much of a line that it never ended.
    Exit(&'a str),
    /// The process ended in any other way, or closed a pipe.
    Crash,
    /// The time ran out.
    Silence,
}

/// What a dialect wants done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Start the program, in place of any earlier process.
    Spawn,
    /// End the process, and all that it started.
    Kill,
    /// Write these lines, with their ends.
    Send(String),
    /// Close the engine's input, once all has been written.
    CloseInput,
    /// Start the engine's clock.
    StartClock,
    /// Stop the clock: this is the move. The engine has a moment more in which to finish speaking.
    Answer(Reply),
    /// Count the time since the move as part of it.
    Charge,
    /// The engine cannot play this event. The text reads on from its name.
    Refuse(String),
    /// The engine has broken the dialect. The text reads on from its name.
    Fail(String),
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

    /// Ends the exchange with a move that comes with no opinion.
    fn answer(&mut self, answer: Answer) {
        self.push(Action::Answer(answer.into()));
        self.push(Action::Done);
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
