//! A bot's side of Botzone's dialect. This bot always asks to be kept running.

use std::ops::ControlFlow;

use agon_rules::{Game, GameName, Position};
use serde_json::Value;

use super::notation::{Form, KEEP_RUNNING};
use crate::{
    engine_side::{EngineSide, make_move},
    player::{Player, SearchLimits},
    turn::Answer,
};

pub struct BotzoneEngine<'a> {
    form: Form,
    player: &'a mut dyn Player,
    position: Position,
    /// How many more moves the bot must read before it is to move. `None` before the first line.
    moves_to_read: Option<usize>,
}

impl<'a> BotzoneEngine<'a> {
    pub fn new(form: Form, player: &'a mut dyn Player) -> Self {
        Self { form, player, position: GameName::AMAZONS_8.start(), moves_to_read: None }
    }

    /// Reads a line of input, and returns whether the bot is now to move.
    fn read(&mut self, line: &str) -> Result<bool, String> {
        match (self.moves_to_read, self.form) {
            (Some(moves_to_read), _) => {
                self.play(line)?;
                self.moves_to_read = Some(moves_to_read.saturating_sub(1));
            }
            (None, Form::Simple) => {
                let turn = line.parse::<u8>().ok().filter(|&turn| turn > 0);
                let turn = turn.ok_or("the first line must be the number of the turn")?;
                self.moves_to_read = Some(2 * usize::from(turn) - 1);
            }
            (None, Form::Json) => {
                let input: Value = serde_json::from_str(line).map_err(|error| error.to_string())?;
                let requests = input["requests"].as_array().ok_or("there are no `requests`")?;
                for (turn, request) in requests.iter().enumerate() {
                    if let Some(before) = turn.checked_sub(1) {
                        self.play(&input["responses"][before].to_string())?;
                    }
                    self.play(&request.to_string())?;
                }
                self.moves_to_read = Some(0);
            }
        }
        Ok(self.moves_to_read == Some(0))
    }

    fn play(&mut self, text: &str) -> Result<(), String> {
        match self.form.read(text) {
            Answer::Move(played) => self.position.try_play(played).map_err(|why| why.to_string()),
            Answer::Resign => Ok(()),
            Answer::Unreadable(text) => Err(format!("{text:?} is not a move")),
        }
    }
}

impl EngineSide for BotzoneEngine<'_> {
    fn respond(&mut self, line: &str, answer: &mut String) -> ControlFlow<()> {
        match if line.is_empty() { Ok(false) } else { self.read(line) } {
            Ok(false) => {}
            Ok(true) => {
                let chosen = make_move(self.player, &mut self.position, &SearchLimits::default());
                let response = self.form.spell(chosen);
                *answer += &match self.form {
                    Form::Simple => format!("{response}\n{KEEP_RUNNING}\n"),
                    Form::Json => format!("{{\"response\":{response}}}\n{KEEP_RUNNING}\n"),
                };
            }
            Err(why) => {
                *answer += &format!("error: {why}\n");
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }
}
