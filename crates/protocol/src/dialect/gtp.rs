//! The Go Text Protocol, as the Amazons forks of KataGo speak it: a turn is three Go moves.

use std::{collections::VecDeque, time::Duration};

use agon_rules::{GameName, Square};

use super::{Abilities, Action, Answer, Dialect, Heard, Request, Script, Turn, amazons_move};

pub(super) const ABILITIES: Abilities = Abilities {
    tells_time: true,
    ..Abilities::moves_of(&[GameName::AMAZONS, GameName::AMAZONS_8])
};

const COLUMNS: &str = "ABCDEFGHJK";

pub(super) struct Gtp {
    game: GameName,
    /// The commands that are not answered yet.
    pending: VecDeque<String>,
    /// The steps on the engine's board, three to a turn.
    steps: usize,
    /// The squares that it has chosen in this turn.
    chosen: Vec<Square>,
    time_for_step: Option<Duration>,
}

/// A square as in `K7`. The first mover starts at the top, so the board is upside down.
pub fn spell(square: Square, game: GameName) -> String {
    let column = char::from(COLUMNS.as_bytes()[usize::from(square.file())]);
    format!("{column}{}", game.size() - square.rank())
}

/// Reads what [`spell`] writes.
pub fn read(text: &str, game: GameName) -> Option<Square> {
    let (column, row) = text.split_at_checked(1)?;
    let (file, row) = (COLUMNS.find(&column.to_ascii_uppercase())? as u8, row.parse().ok()?);
    let is_on_board = file < game.size() && (1..=game.size()).contains(&row);
    is_on_board.then(|| Square::new(file, game.size() - row))?
}

impl Gtp {
    pub fn new(game: GameName) -> Self {
        Self { game, pending: VecDeque::new(), steps: 0, chosen: Vec::new(), time_for_step: None }
    }

    fn command(&mut self, command: String, script: &mut Script) {
        script.say(&command);
        self.pending.push_back(command);
    }

    /// The colours alternate at every step, as in Go.
    fn next_colour(&mut self) -> &'static str {
        self.steps += 1;
        ["w", "b"][self.steps % 2]
    }

    fn begin_turn(&mut self, turn: &Turn, script: &mut Script) {
        script.push(Action::StartClock);
        for &square in turn.moves.iter().flat_map(|played| played.squares()).skip(self.steps) {
            let command = format!("play {} {}", self.next_colour(), spell(square, self.game));
            self.command(command, script);
        }
        let time = turn.time_to_spend().map(|time| (time / 3).max(Duration::from_millis(1)));
        if let Some(time) = time.filter(|_| time != self.time_for_step) {
            self.command(format!("time_settings 0 {:.3} 1", time.as_secs_f64()), script);
        }
        self.time_for_step = time;
        self.chosen.clear();
        self.ask_for_step(script);
    }

    fn ask_for_step(&mut self, script: &mut Script) {
        let command = format!("genmove {}", self.next_colour());
        self.command(command, script);
    }

    fn hear_step(&mut self, text: &str, script: &mut Script) {
        let Some(square) = read(text, self.game) else {
            let gives_up = ["pass", "resign"].iter().any(|word| text.eq_ignore_ascii_case(word));
            return script.answer(if gives_up { Answer::Resign } else { Answer::unreadable(text) });
        };
        self.chosen.push(square);
        match amazons_move(self.chosen.iter().copied().map(Some)) {
            Some(played) => script.answer(Answer::Move(played)),
            None => self.ask_for_step(script),
        }
    }
}

impl Dialect for Gtp {
    fn request(&mut self, request: Request, script: &mut Script) {
        self.pending.clear();
        match request {
            Request::Start => {
                script.push(Action::Spawn);
                self.command(format!("boardsize {}", self.game.size()), script);
            }
            Request::NewGame => {
                *self = Self::new(self.game);
                self.command("clear_board".into(), script);
            }
            Request::Move(turn) => self.begin_turn(turn, script),
            Request::Quit => {
                script.say("quit");
                script.push(Action::Done);
            }
        }
    }

    fn hear(&mut self, heard: Heard, script: &mut Script) {
        let Heard::Line(line) = heard else { return };
        let (sign @ ("=" | "?"), text) = line.split_once(' ').unwrap_or((line, "")) else { return };
        let Some(command) = self.pending.pop_front() else { return };
        let (text, verb) = (text.trim_start(), command.split(' ').next().unwrap_or_default());
        match (sign, verb) {
            ("=", "genmove") => self.hear_step(text, script),
            ("=", _) if self.pending.is_empty() => script.push(Action::Done),
            // An engine without `time_settings` is held to its time all the same.
            ("=", _) | (_, "time_settings") => {}
            _ => {
                let text: String = text.chars().take(80).collect();
                let why = format!("answered `{command}` with `? {text}`");
                script.push(match verb {
                    "boardsize" => {
                        Action::Refuse(why + "; use a build for that size, or another game")
                    }
                    _ => Action::Fail(why),
                });
            }
        }
    }

    fn awaited(&self) -> &'static str {
        "an answer that starts with `=`"
    }
}

#[cfg(test)]
mod tests;
