//! agon's side of a dialect: a state machine that touches no process.
//!
//! It is given a [`Request`], and then what is [`EngineOutput`] from the engine. It answers both with
//! [`Action`]s.

use std::collections::VecDeque;

use crate::turn::{Answer, Reply, Turn};

/// agon's side of one dialect, for the life of one [`Engine`](crate::Engine).
pub trait RefereeSide: Send {
    /// Begins an exchange. It lasts until the dialect says [`Action::Done`].
    fn request(&mut self, request: Request, actions: &mut ActionQueue);

    /// Goes on with the exchange. If an exit, a crash or a timeout leads to no action, it is the
    /// engine's fault.
    fn read_output(&mut self, output: EngineOutput, actions: &mut ActionQueue);

    /// What it is waiting for, as words that complete "the engine did not send ...".
    fn awaited(&self) -> &'static str;
}

/// What agon wants of an engine.
#[derive(Clone, Copy, Debug)]
pub enum Request<'a> {
    /// Start, and do the handshake.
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
pub enum EngineOutput<'a> {
    /// A whole line, without its end.
    Line(&'a str),
    /// The start of a line that has not ended. The same text may be heard many times.
    Unfinished(&'a str),
    /// The process exited with success. The text is a last line that it never ended, or empty.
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
    /// Stop the clock, since this is the move. The engine has a moment more to finish its output.
    Answer(Reply),
    /// Count the time since the move as part of it.
    Charge,
    /// The engine cannot play this event. The text is a phrase that follows its name.
    Refuse(String),
    /// The engine has broken the dialect's rules. The text is a phrase that follows its name.
    Fail(String),
    /// The exchange is over.
    Done,
}

/// The actions that are still to be done, in order.
#[derive(Debug, Default)]
pub struct ActionQueue(VecDeque<Action>);

impl ActionQueue {
    /// Adds an action.
    pub fn push(&mut self, action: Action) {
        self.0.push_back(action);
    }

    /// Adds a line to send. Lines in a row go out in one write.
    pub fn send_line(&mut self, line: impl Into<String>) {
        let line = line.into() + "\n";
        match self.0.back_mut() {
            Some(Action::Send(lines)) => lines.push_str(&line),
            _ => self.push(Action::Send(line)),
        }
    }

    /// Ends the exchange with a move that has no evaluation.
    pub(crate) fn answer(&mut self, answer: Answer) {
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
