//! agon's side of Botzone's dialect.
//!
//! Some bots answer only after their input is closed, but a bot that keeps running between turns
//! needs its input left open. Only a bot's output shows which kind it is, so the handshake asks it
//! for a trial move.

use std::{mem::take, time::Duration};

use agon_rules::{GameName, Move};

use super::notation::{BotData, BotLimits, Form, KEEP_RUNNING};
use crate::{
    abilities::Abilities,
    referee_side::{Action, ActionQueue, EngineOutput, RefereeSide, Request},
    setup::Setup,
    turn::Answer,
};

pub const ABILITIES: Abilities =
    Abilities { doubles_first_move: true, ..Abilities::moves_of(&[GameName::AMAZONS_8]) };

/// The site's limits. A bot is told the time for its trial move, and the memory if the event sets
/// no limit.
const SITE_LIMITS: BotLimits = BotLimits { time: Duration::from_secs(1), memory: 512 << 20 };

/// A clock is shared among this many turns. A side has at most 28 on the 8x8 board, and a bot that
/// is kept running is told its time only once.
const TURNS_ON_CLOCK: u32 = 30;

pub struct Botzone {
    form: Form,
    limits: BotLimits,
    process: Process,
    /// Whether the bot's input stays open after the move history is sent. It becomes true when the
    /// bot first asks to be kept running, and stays true.
    keeps_input_open: bool,
    is_trial_move: bool,
    moves: Vec<Move>,
    /// The data from earlier turns, which is sent to each new process.
    bot_data: BotData,
    /// The data that the bot has output in this turn.
    new_bot_data: BotData,
    /// How many lines have followed this turn's move; `None` before the move.
    lines_after_move: Option<usize>,
}

/// Which process of the bot is running, if any.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Process {
    None,
    /// One that was started for this turn, and has not finished the turn yet.
    New,
    /// One that was kept running after an earlier turn.
    Kept,
}

impl Botzone {
    pub fn new(form: Form, setup: &Setup) -> Self {
        Self {
            form,
            limits: BotLimits { memory: setup.memory.unwrap_or(SITE_LIMITS.memory), ..SITE_LIMITS },
            process: Process::None,
            keeps_input_open: false,
            is_trial_move: false,
            moves: Vec::new(),
            bot_data: BotData::default(),
            new_bot_data: BotData::default(),
            lines_after_move: None,
        }
    }

    fn send_history(&mut self, actions: &mut ActionQueue) {
        let closes_input = !self.keeps_input_open;
        actions.send_line(self.form.history(
            &self.moves,
            &self.bot_data,
            self.limits,
            closes_input,
        ));
        if closes_input {
            actions.push(Action::CloseInput);
        }
        self.process = Process::New;
    }

    /// Whether the bot has not finished its turn, and its input is still open.
    fn may_be_waiting_for_end_of_input(&self) -> bool {
        self.keeps_input_open && self.process == Process::New
    }

    fn end_process(&mut self, actions: &mut ActionQueue) {
        if std::mem::replace(&mut self.process, Process::None) != Process::None {
            actions.push(Action::Kill);
        }
    }

    fn read_line(&mut self, line: &str, actions: &mut ActionQueue) {
        match &mut self.lines_after_move {
            Some(_) if line.trim_start() == KEEP_RUNNING => self.finish_turn(true, actions),
            Some(count) => {
                self.form.read_line_after_move(*count, line, &mut self.new_bot_data);
                *count += 1;
            }
            None if line.is_empty() => {}
            None => {
                self.lines_after_move = Some(0);
                match self.form.read_answer(line, &mut self.new_bot_data) {
                    Answer::Unreadable(text) if self.is_trial_move => actions.push(Action::Fail(
                        format!("answered `{text}`, and not {}", self.awaited()),
                    )),
                    answer => actions.push(Action::Answer(answer.into())),
                }
            }
        }
    }

    /// Ends the exchange, once the bot has written its move and all that follows the move.
    fn finish_turn(&mut self, asks_to_keep_running: bool, actions: &mut ActionQueue) {
        let BotData { data, global } = take(&mut self.new_bot_data);
        // A bot that keeps running or stores data could go on thinking after its move, and use the
        // result at its next turn. So it is charged for the time after its move too.
        if asks_to_keep_running || !data.is_empty() || !global.is_empty() {
            actions.push(Action::Charge);
        }
        // A process whose input was closed cannot be sent another move, so it is not kept.
        if asks_to_keep_running && self.keeps_input_open {
            self.process = Process::Kept;
        } else {
            self.end_process(actions);
        }
        self.bot_data.data.clear();
        // As on Botzone, no data is stored for a bot that keeps running.
        if !self.is_trial_move && !asks_to_keep_running {
            self.bot_data.data = data;
            if !global.is_empty() {
                self.bot_data.global = global;
            }
        }
        self.keeps_input_open |= asks_to_keep_running;
        self.lines_after_move = None;
        if self.is_trial_move {
            actions.end_trial_move();
        }
        actions.push(Action::Done);
    }
}

impl RefereeSide for Botzone {
    fn request(&mut self, request: Request, actions: &mut ActionQueue) {
        self.is_trial_move = matches!(request, Request::Start);
        match request {
            Request::Start => {
                actions.begin_trial_move();
                actions.push(Action::Spawn);
                self.send_history(actions);
            }
            Request::Move(turn) => {
                self.moves = turn.moves.to_vec();
                self.limits.time = turn.time_for_move(TURNS_ON_CLOCK).unwrap_or(SITE_LIMITS.time);
                if self.process == Process::Kept {
                    actions.push(Action::StartClock);
                    actions.send_line(self.form.spell(turn.moves.last().copied()));
                } else {
                    // Some bots count their time from the start of their process, so the process is
                    // not started in advance.
                    actions.push(Action::Spawn);
                    actions.push(Action::StartClock);
                    self.send_history(actions);
                }
            }
            // Do not kill the bot yet, since it may answer once its input is closed. `Engine::quit`
            // closes the input next, and the answer then shows in the transcript.
            Request::Quit if self.may_be_waiting_for_end_of_input() => {
                actions.push(Action::Done);
            }
            Request::NewGame(_) | Request::Quit => {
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
        match (output, self.lines_after_move) {
            (EngineOutput::Line(_) | EngineOutput::Unfinished(_), _) => {}
            (_, Some(_)) => self.finish_turn(false, actions),
            // The bot asked to be kept running, but has exited. Start it again, and charge the
            // restart to this move.
            (EngineOutput::Exit(""), None) if self.process == Process::Kept => {
                actions.push(Action::Spawn);
                self.send_history(actions);
            }
            (_, None) => {}
        }
    }

    fn awaited(&self) -> &'static str {
        match (self.form, self.is_trial_move) {
            (Form::Simple, false) => "a move of six numbers",
            (Form::Simple, true) => "a trial move of six numbers",
            (Form::Json, false) => "a line of JSON with a `response`",
            (Form::Json, true) => "a trial move, as a line of JSON with a `response`",
        }
    }
}
