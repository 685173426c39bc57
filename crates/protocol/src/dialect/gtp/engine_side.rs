//! An engine's side of GTP.

use std::{ops::ControlFlow, time::Duration};

use agon_rules::{Game, GameName, Move, Position, Square, amazons};

use super::notation::{read, spell};
use crate::{
    engine_side::EngineSide,
    player::{Player, SearchLimits},
};

const COMMANDS: &str = "protocol_version\nname\nversion\nknown_command\nlist_commands\nquit\n\
                        boardsize\nclear_board\nplay\ngenmove\ntime_settings\ntime_left";

pub struct GtpEngine<'a> {
    player: &'a mut dyn Player,
    name: &'a str,
    position: Position,
    /// The steps so far of the turn that is being played.
    steps: Vec<Square>,
    /// The whole move that this turn's steps are taken from. It is chosen at the first step.
    planned_move: Option<Move>,
    limits: SearchLimits,
}

impl<'a> GtpEngine<'a> {
    pub fn new(player: &'a mut dyn Player, name: &'a str) -> Self {
        let (position, limits) = (GameName::AMAZONS.start(), SearchLimits::default());
        Self { player, name, position, steps: Vec::new(), planned_move: None, limits }
    }

    fn handle(&mut self, words: &[&str]) -> Result<String, &'static str> {
        let game = self.position.name();
        match *words {
            ["protocol_version"] => return Ok("2".into()),
            ["name"] => return Ok(self.name.into()),
            ["version"] => return Ok(env!("CARGO_PKG_VERSION").into()),
            ["list_commands"] => return Ok(COMMANDS.into()),
            ["known_command", name] => return Ok(COMMANDS.lines().any(|n| n == name).to_string()),
            ["genmove", _] => {
                return Ok(self.generate().map_or("resign".into(), |step| spell(step, game)));
            }
            ["quit"] | ["time_left", ..] => {}
            ["boardsize", "10"] => self.clear(GameName::AMAZONS),
            ["boardsize", "8"] => self.clear(GameName::AMAZONS_8),
            ["boardsize", _] => return Err("unacceptable size"),
            ["clear_board"] => self.clear(game),
            ["play", _, text] => {
                let step = read(text, game).filter(|&step| self.first_move_with(step).is_some());
                self.step(step.ok_or("illegal move")?);
            }
            ["time_settings", _, period, _] => {
                let period = period.parse().ok().and_then(|s| Duration::try_from_secs_f64(s).ok());
                // GTP gives the time for one step, but the player searches once for all three.
                let time = period.ok_or("syntax error")?.saturating_mul(3);
                self.limits.movetime = Some(time).filter(|time| !time.is_zero());
            }
            _ => return Err("unknown command"),
        }
        Ok(String::new())
    }

    fn clear(&mut self, game: GameName) {
        (self.position, self.steps, self.planned_move) = (game.start(), Vec::new(), None);
    }

    /// The first legal move that begins with this turn's steps so far, followed by `step`.
    fn first_move_with(&self, step: Square) -> Option<Move> {
        let steps = [&self.steps[..], &[step]].concat();
        self.position.legal_moves().into_iter().find(|legal| legal.squares().starts_with(&steps))
    }

    fn generate(&mut self) -> Option<Square> {
        if self.steps.is_empty() {
            self.planned_move = self.player.choose(&self.position, &self.limits, &mut |_| {});
        }
        let step = *self.planned_move?.squares().get(self.steps.len())?;
        self.step(step);
        Some(step)
    }

    fn step(&mut self, step: Square) {
        // If this step is not the planned one, plan the first legal move that has this step.
        if self
            .planned_move
            .is_none_or(|planned_move| planned_move.squares().get(self.steps.len()) != Some(&step))
        {
            self.planned_move = self.first_move_with(step);
        }
        self.steps.push(step);
        if let [from, to, arrow] = self.steps[..] {
            let _ = self.position.try_play(Move::Amazons(amazons::Move::new(from, to, arrow)));
            (self.steps, self.planned_move) = (Vec::new(), None);
        }
    }
}

impl EngineSide for GtpEngine<'_> {
    fn respond(&mut self, line: &str, answer: &mut String) -> ControlFlow<()> {
        let line = line.split('#').next().unwrap_or_default();
        let words: Vec<&str> = line.split_whitespace().collect();
        let (id, words) = match words[..] {
            [] => return ControlFlow::Continue(()),
            [id, ..] if id.parse::<u32>().is_ok() => (id, &words[1..]),
            _ => ("", &words[..]),
        };
        *answer += &match self.handle(words) {
            Ok(text) => format!("={id} {text}\n\n"),
            Err(why) => format!("?{id} {why}\n\n"),
        };
        if words == ["quit"] { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
