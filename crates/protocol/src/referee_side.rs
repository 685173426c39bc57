//! agon's side of a dialect: a state machine that does no I/O.
//!
//! The state machine is given a [`Request`], and then each [`EngineOutput`] as it arrives. It
//! responds to both by queuing [`Action`]s for its caller to perform. One request, with all that
//! follows from it, is called an exchange.

use std::{collections::VecDeque, time::Duration};

use crate::{
    dialect::option_lines::OfferedOptions,
    turn::{Answer, Reply, Turn},
};

/// agon's side of one dialect, for the life of one [`Engine`](crate::Engine).
pub trait RefereeSide: Send {
    /// Begins an exchange, which lasts until the dialect queues [`Action::Done`].
    fn request(&mut self, request: Request, actions: &mut ActionQueue);

    /// Handles the engine's next output. If the dialect queues no action for an exit, a crash or a
    /// timeout, the caller reports that as the engine's fault.
    fn read_output(&mut self, output: EngineOutput, actions: &mut ActionQueue);

    /// What the dialect is waiting for, as words that complete "the engine did not send ...".
    fn awaited(&self) -> &'static str;

    /// The options that the engine offered in its handshake, if the dialect has options.
    fn offered_options(&self) -> Option<&OfferedOptions> {
        None
    }
}

/// What agon wants of an engine.
#[derive(Clone, Copy, Debug)]
pub enum Request<'a> {
    /// Start, and do the handshake.
    Start,
    /// Set these options, which the engine has offered, and get ready for a game.
    NewGame(&'a [(String, String)]),
    /// Make a move.
    Move(&'a Turn<'a>),
    /// Exit. The dialect is given no more output after this request.
    Quit,
}

/// What came from an engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EngineOutput<'a> {
    /// A whole line, without its line end.
    Line(&'a str),
    /// The start of a line that has not ended yet. The dialect may be given the same text many
    /// times.
    Unfinished(&'a str),
    /// The process exited with code 0. The text is its last line if that had no line end, and is
    /// empty otherwise.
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
    /// Kill the process and all of its descendants.
    Kill,
    /// Write this text to the engine. It includes its line ends.
    Send(String),
    /// Close the engine's input, once all has been written.
    CloseInput,
    /// Add this remark to the transcript.
    Note(&'static str),
    /// Give the engine this long to read what it was sent.
    Wait(Duration),
    /// Start the engine's clock.
    StartClock,
    /// Take this as the engine's move, and stop its clock. The engine then has up to a second to
    /// finish its output.
    Answer(Reply),
    /// Also charge the engine for the time that has passed since [`Action::Answer`].
    Charge,
    /// The engine cannot play this event. The text is worded to follow the engine's name.
    Refuse(String),
    /// The engine has broken the dialect's rules. The text is worded to follow the engine's name.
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

    /// Adds a line to send. Consecutive lines are joined, so that they are sent in one write.
    pub fn send_line(&mut self, line: impl Into<String>) {
        let line = line.into() + "\n";
        match self.0.back_mut() {
            Some(Action::Send(lines)) => lines.push_str(&line),
            _ => self.push(Action::Send(line)),
        }
    }

    /// Says in the transcript that what follows is a trial move.
    pub(crate) fn begin_trial_move(&mut self) {
        self.push(Action::Note("a trial move, which is part of no game and not on the clock"));
    }

    /// Says in the transcript that the trial move is over.
    pub(crate) fn end_trial_move(&mut self) {
        self.push(Action::Note("the end of the trial move"));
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
