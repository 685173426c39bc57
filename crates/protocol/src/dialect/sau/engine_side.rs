//! An engine's side of the SAU dialect.

use std::ops::ControlFlow;

use agon_rules::{Game, GameName, Position};

use super::notation::{read, spell};
use crate::{
    engine_side::{EngineSide, make_move},
    player::{Player, SearchLimits},
};

pub struct SauEngine<'a> {
    player: &'a mut dyn Player,
    name: &'a str,
    position: Position,
}

impl<'a> SauEngine<'a> {
    pub fn new(player: &'a mut dyn Player, name: &'a str) -> Self {
        Self { player, name, position: GameName::AMAZONS.start() }
    }

    /// Chooses a move and writes it. The dialect cannot express a resignation, so nothing is
    /// written if there is no move.
    fn reply(&mut self, answer: &mut String) {
        if let Some(chosen) = make_move(self.player, &mut self.position, &SearchLimits::default()) {
            *answer += &format!("move {}\n", spell(chosen));
        }
    }
}

impl EngineSide for SauEngine<'_> {
    fn respond(&mut self, line: &str, answer: &mut String) -> ControlFlow<()> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] | ["end", ..] | ["error"] => {}
            ["quit"] => return ControlFlow::Break(()),
            ["name?"] => *answer += &format!("name {}\n", self.name),
            ["new", side @ ("black" | "white")] => {
                self.position = GameName::AMAZONS.start();
                if side == "black" {
                    self.reply(answer);
                }
            }
            ["move", text] => match read(text).map(|played| self.position.try_play(played)) {
                Some(Ok(())) => self.reply(answer),
                _ => *answer += "error: that cannot be played here\n",
            },
            _ => *answer += "error: unknown command; this engine speaks SAU\n",
        }
        ControlFlow::Continue(())
    }
}
