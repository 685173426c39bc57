//! An engine's side of the CS61B dialect. The commands `auto` and `manual` choose which colours the
//! program plays: either, both or neither.

use std::ops::ControlFlow;

use agon_rules::{Color, Game, GameName, Position};

use super::notation::spell;
use crate::{
    engine_side::{EngineSide, make_move},
    player::{Player, SearchLimits},
};

pub struct Cs61bEngine<'a> {
    player: &'a mut dyn Player,
    position: Position,
    /// For White and then Black, whether the program chooses that side's moves.
    is_auto: [bool; 2],
    is_over: bool,
}

impl<'a> Cs61bEngine<'a> {
    pub fn new(player: &'a mut dyn Player) -> Self {
        Self { player, position: GameName::AMAZONS.start(), is_auto: [false, true], is_over: false }
    }

    fn handle(&mut self, line: &str) -> Result<(), String> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] | ["seed", _] => {}
            ["new"] => (self.position, self.is_over) = (GameName::AMAZONS.start(), false),
            [mode @ ("manual" | "auto"), side @ ("white" | "black")] => {
                self.is_auto[usize::from(side == "black")] = mode == "auto";
            }
            _ => {
                let played = self.position.parse_move(line).map_err(|why| why.to_string())?;
                self.position.try_play(played).map_err(|why| why.to_string())?;
            }
        }
        Ok(())
    }

    /// Plays the program's moves, until the game is over or it is a manual side's turn.
    fn play_on(&mut self, answer: &mut String) {
        while !self.is_over {
            let mover = self.position.side_to_move();
            if self.position.ending().is_none() && !self.is_auto[mover.index()] {
                return;
            }
            let Some(chosen) = make_move(self.player, &mut self.position, &SearchLimits::default())
            else {
                *answer +=
                    if mover == Color::White { "* Black wins.\n" } else { "* White wins.\n" };
                self.is_over = true;
                return;
            };
            *answer += &format!("* {}\n", spell(chosen));
            self.is_over = self.position.side_to_move() == mover;
        }
    }
}

impl EngineSide for Cs61bEngine<'_> {
    fn greeting(&self) -> &'static str {
        "Amazons 61B, as played by agon\n> "
    }

    fn respond(&mut self, line: &str, answer: &mut String) -> ControlFlow<()> {
        let line = line.to_ascii_lowercase();
        if line == "quit" {
            return ControlFlow::Break(());
        }
        match self.handle(&line) {
            Ok(()) => self.play_on(answer),
            Err(why) => *answer += &format!("Error: {why}\n"),
        }
        *answer += "> ";
        ControlFlow::Continue(())
    }
}
