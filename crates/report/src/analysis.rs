//! Analyses stored games, and formats the findings as text for a terminal and as CSV.

use std::io::{self, Write};

use agon_engines::analysis::{Finding, FindingKind, PlayedGame, analyse};
use agon_model::{
    GameRecord, Problem, ReplayedGame,
    escape::{cell, printable},
};
use agon_rating::Outcome;
use agon_rules::{Color, GameName};

use crate::csv::table;

/// A game, with the findings of its analysis.
pub struct Analysed {
    /// The game.
    pub game: GameRecord,
    /// The findings, in the order of their turns.
    pub findings: Vec<Finding>,
}

impl Analysed {
    /// Analyses `game`, with up to so many `nodes` for each position.
    pub fn of(game: GameRecord, name: GameName, nodes: u64) -> Result<Self, Problem> {
        let ReplayedGame { positions, moves } = &game.replay(name)?;
        let loser = match game.result {
            Outcome::WhiteWins => Some(Color::Black),
            Outcome::BlackWins => Some(Color::White),
            Outcome::Draw => None,
        };
        let (opening_turns, is_forfeit) = (game.opening_turns as usize, game.reason.is_forfeit());
        let findings =
            analyse(PlayedGame { positions, moves, opening_turns, loser, is_forfeit }, nodes);
        Ok(Self { game, findings })
    }

    /// What the player did, as a phrase that follows its name.
    pub(crate) fn phrase(&self, finding: &Finding) -> String {
        let played = finding.played.map_or(String::new(), |mv| format!("plays {mv} and "));
        let better = finding.better.map_or(String::new(), |mv| format!("; better is {mv}"));
        format!("{played}{}{better}", self.detail(finding))
    }

    pub(crate) fn engine(&self, finding: &Finding) -> &str {
        self.game.id.names()[finding.color.index()]
    }

    fn detail(&self, finding: &Finding) -> String {
        match finding.kind {
            FindingKind::OffBoard => format!("{} ({})", finding.kind, self.game.reason),
            kind => kind.to_string(),
        }
    }

    /// The game's heading, and a line for each finding.
    pub fn text(&self) -> String {
        let GameRecord { id, result, reason, .. } = &self.game;
        let mut text = format!("{}  {result} ({reason})\n", printable(&id.to_string()));
        for finding in &self.findings {
            let mark = if finding.is_decisive { "lost on" } else { "" };
            text += &format!(
                "  {mark:7} turn {:<3} {:9}  {} {}\n",
                finding.turn,
                basis(finding),
                printable(self.engine(finding)),
                self.phrase(finding),
            );
        }
        text
    }
}

pub(crate) fn basis(finding: &Finding) -> &'static str {
    if finding.kind.is_proved() { "proved" } else { "estimated" }
}

/// Writes the findings as CSV, with a row for each.
pub fn csv(games: &[Analysed], to: &mut dyn Write) -> io::Result<()> {
    let rows = games.iter().flat_map(|analysed| {
        analysed.findings.iter().map(|finding| {
            let [played, better] = [finding.played, finding.better]
                .map(|mv| mv.map_or(String::new(), |mv| mv.to_string()));
            Ok([
                analysed.game.id.to_string(),
                cell(analysed.engine(finding)),
                finding.color.to_string(),
                finding.turn.to_string(),
                finding.is_decisive.to_string(),
                finding.kind.as_str().into(),
                basis(finding).into(),
                played,
                better,
                analysed.detail(finding),
            ])
        })
    });
    table(to, "id,engine,color,turn,decisive,kind,basis,played,better,detail".split(','), rows)
}
