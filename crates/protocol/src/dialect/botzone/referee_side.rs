//! agon's side of Botzone's dialect.
//!
//! Some bots read to the end of their input before they answer, but a bot that stays running needs
//! its input left open. Only its output tells which kind a bot is, so the handshake is a test move.

use std::mem::take;

use agon_rules::{GameName, Move};

use super::notation::{BotData, Form, KEEP_RUNNING};
use crate::{
    abilities::Abilities,
    referee_side::{Action, ActionQueue, EngineOutput, RefereeSide, Request},
    turn::Answer,
};

pub const ABILITIES: Abilities =
    Abilities { doubles_first_move: true, ..Abilities::moves_of(&[GameName::AMAZONS_8]) };

pub struct Botzone {
    form: Form,
    process: Process,
    /// Whether the bot has ever asked to stay, so that its input is left open.
    may_stay: bool,
    is_test_move: bool,
    moves: Vec<Move>,
    bot_data: BotData,
    /// The data that the bot has output in this turn.
    new_bot_data: BotData,
    /// How many lines have followed this turn's move; `None` before the move.
    lines_after: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Process {
    None,
    /// Started for this turn.
    New,
    /// From an earlier turn.
    Kept,
}

impl Botzone {
    pub fn new(form: Form) -> Self {
        Self {
            form,
            process: Process::None,
            may_stay: false,
            is_test_move: false,
            moves: Vec::new(),
            bot_data: BotData::default(),
            new_bot_data: BotData::default(),
            lines_after: None,
        }
    }

    fn tell_history(&mut self, actions: &mut ActionQueue) {
        actions.send_line(self.form.history(&self.moves, &self.bot_data, !self.may_stay));
        if !self.may_stay {
            actions.push(Action::CloseInput);
        }
        self.process = Process::New;
    }

    fn end_process(&mut self, actions: &mut ActionQueue) {
        if std::mem::replace(&mut self.process, Process::None) != Process::None {
            actions.push(Action::Kill);
        }
    }

    fn read_line(&mut self, line: &str, actions: &mut ActionQueue) {
        match &mut self.lines_after {
            Some(_) if line.trim_start() == KEEP_RUNNING => self.finish(true, actions),
            Some(count) => {
                self.form.follow(*count, line, &mut self.new_bot_data);
                *count += 1;
            }
            None if line.is_empty() => {}
            None => {
                self.lines_after = Some(0);
                match self.form.answer(line, &mut self.new_bot_data) {
                    Answer::Unreadable(text) if self.is_test_move => actions.push(Action::Fail(
                        format!("answered `{text}` to a first turn, and not {}", self.awaited()),
                    )),
                    answer => actions.push(Action::Answer(answer.into())),
                }
            }
        }
    }

    fn finish(&mut self, asks_to_stay: bool, actions: &mut ActionQueue) {
        let BotData { data, global } = take(&mut self.new_bot_data);
        // Charge the time after the move too, or a bot could think for free and keep what it found.
        if asks_to_stay || !data.is_empty() || !global.is_empty() {
            actions.push(Action::Charge);
        }
        if asks_to_stay && self.may_stay {
            self.process = Process::Kept;
        } else {
            self.end_process(actions);
        }
        self.bot_data.data.clear();
        // Botzone itself keeps no data for a bot that stays running.
        if !self.is_test_move && !asks_to_stay {
            self.bot_data.data = data;
            if !global.is_empty() {
                self.bot_data.global = global;
            }
        }
        self.may_stay |= asks_to_stay;
        self.lines_after = None;
        actions.push(Action::Done);
    }
}

impl RefereeSide for Botzone {
    fn request(&mut self, request: Request, actions: &mut ActionQueue) {
        self.is_test_move = matches!(request, Request::Start);
        match request {
            Request::Start => {
                actions.push(Action::Spawn);
                self.tell_history(actions);
            }
            Request::Move(turn) => {
                self.moves = turn.moves.to_vec();
                if self.process == Process::Kept {
                    actions.push(Action::StartClock);
                    actions.send_line(self.form.spell(turn.moves.last().copied()));
                } else {
                    // The process starts only now, since some bots count their time from its start.
                    actions.push(Action::Spawn);
                    actions.push(Action::StartClock);
                    self.tell_history(actions);
                }
            }
            // The bot never answered. Closing its input, and not killing it, may show why.
            Request::Quit if self.may_stay && self.process == Process::New => {
                actions.push(Action::Done);
            }
            Request::NewGame | Request::Quit => {
                self.bot_data.data.clear();
                self.end_process(actions);
                actions.push(Action::Done);
            }
        }
    }

    fn read_output(&mut self, output: EngineOutput, actions: &mut ActionQueue) {
        if let EngineOutput::Line(line)
        | EngineOutput::Exit(line)
        | EngineOutput::Unfinished(line @ KEEP_RUNNING) = output
        {
            self.read_line(line, actions);
        }
        match (output, self.lines_after) {
            (EngineOutput::Line(_) | EngineOutput::Unfinished(_), _) => {}
            (_, Some(_)) => self.finish(false, actions),
            // The bot asked to stay running, but exited. It is started again, on its own clock.
            (EngineOutput::Exit(""), None) if self.process == Process::Kept => {
                actions.push(Action::Spawn);
                self.tell_history(actions);
            }
            (_, None) => {}
        }
    }

    fn awaited(&self) -> &'static str {
        match self.form {
            Form::Simple => "a move of six numbers",
            Form::Json => "a line of JSON with a `response`",
        }
    }
}
