//! Botzone: a new process is given the whole game at each turn, unless the bot asks to stay.
//!
//! Some bots read to the end of their input before they answer, and those that stay need it left
//! open. Only its output tells which kind a bot is, so the handshake is a trial move.

mod form;

use std::mem::take;

use agon_rules::{GameName, Move};
pub use form::Form;

use self::form::Notes;
use super::{Abilities, Action, Answer, Dialect, Heard, Request, Script};

/// The line with which a bot asks to be kept running.
pub const KEEP_RUNNING: &str = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<";

pub(super) const ABILITIES: Abilities =
    Abilities { doubles_first_move: true, ..Abilities::moves_of(&[GameName::AMAZONS_8]) };

pub(super) struct Botzone {
    form: Form,
    process: Process,
    /// Whether the bot has ever asked to stay, so that its input is left open.
    may_stay: bool,
    is_trial: bool,
    moves: Vec<Move>,
    notes: Notes,
    /// What this turn's output hands on.
    new_notes: Notes,
    /// The lines that have followed this turn's move, once that has come.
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
            is_trial: false,
            moves: Vec::new(),
            notes: Notes::default(),
            new_notes: Notes::default(),
            lines_after: None,
        }
    }

    fn tell_history(&mut self, script: &mut Script) {
        script.say(self.form.history(&self.moves, &self.notes, !self.may_stay));
        if !self.may_stay {
            script.push(Action::CloseInput);
        }
        self.process = Process::New;
    }

    fn end_process(&mut self, script: &mut Script) {
        if std::mem::replace(&mut self.process, Process::None) != Process::None {
            script.push(Action::Kill);
        }
    }

    fn hear_line(&mut self, line: &str, script: &mut Script) {
        match &mut self.lines_after {
            Some(_) if line.trim_start() == KEEP_RUNNING => self.finish(true, script),
            Some(count) => {
                self.form.follow(*count, line, &mut self.new_notes);
                *count += 1;
            }
            None if line.is_empty() => {}
            None => {
                self.lines_after = Some(0);
                match self.form.answer(line, &mut self.new_notes) {
                    Answer::Unreadable(text) if self.is_trial => script.push(Action::Fail(
                        format!("answered `{text}` to a first turn, and not {}", self.awaited()),
                    )),
                    answer => script.push(Action::Answer(answer.into())),
                }
            }
        }
    }

    fn finish(&mut self, asks_to_stay: bool, script: &mut Script) {
        let Notes { data, global } = take(&mut self.new_notes);
        // Or else a bot could think after its move, for nothing, and keep what it found.
        if asks_to_stay || !data.is_empty() || !global.is_empty() {
            script.push(Action::Charge);
        }
        if asks_to_stay && self.may_stay {
            self.process = Process::Kept;
        } else {
            self.end_process(script);
        }
        self.notes.data.clear();
        // The site keeps no notes for a bot that stays.
        if !self.is_trial && !asks_to_stay {
            self.notes.data = data;
            if !global.is_empty() {
                self.notes.global = global;
            }
        }
        self.may_stay |= asks_to_stay;
        self.lines_after = None;
        script.push(Action::Done);
    }
}

impl Dialect for Botzone {
    fn request(&mut self, request: Request, script: &mut Script) {
        self.is_trial = matches!(request, Request::Start);
        match request {
            Request::Start => {
                script.push(Action::Spawn);
                self.tell_history(script);
            }
            Request::Move(turn) => {
                self.moves = turn.moves.to_vec();
                if self.process == Process::Kept {
                    script.push(Action::StartClock);
                    script.say(self.form.spell(turn.moves.last().copied()));
                } else {
                    // Not sooner: some bots count their time from the start of the process.
                    script.push(Action::Spawn);
                    script.push(Action::StartClock);
                    self.tell_history(script);
                }
            }
            // It never answered. What it says at the end of its input may show why.
            Request::Quit if self.may_stay && self.process == Process::New => {
                script.push(Action::Done);
            }
            Request::NewGame | Request::Quit => {
                self.notes.data.clear();
                self.end_process(script);
                script.push(Action::Done);
            }
        }
    }

    fn hear(&mut self, heard: Heard, script: &mut Script) {
        if let Heard::Line(line) | Heard::Exit(line) | Heard::Unfinished(line @ KEEP_RUNNING) =
            heard
        {
            self.hear_line(line, script);
        }
        match (heard, self.lines_after) {
            (Heard::Line(_) | Heard::Unfinished(_), _) => {}
            (_, Some(_)) => self.finish(false, script),
            // It asked to stay and left all the same. Its clock runs on.
            (Heard::Exit(""), None) if self.process == Process::Kept => {
                script.push(Action::Spawn);
                self.tell_history(script);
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

#[cfg(test)]
mod tests;
