use agon_rules::{Game, GameName, Position};
use anyhow::Result;

use crate::{
    console,
    exit::{Exit, refusal},
};

/// Counts the lines of play of a given length, to test a move generator against
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon perft amazons 2")]
pub struct Perft {
    /// The game
    game: GameName,
    /// The length of the lines, in whole turns
    #[arg(value_parser = clap::value_parser!(u32).range(..=100))]
    depth: u32,
    /// The position to count from [default: the start]
    #[arg(long, value_name = "P")]
    position: Option<String>,
}

impl Perft {
    pub fn execute(self) -> Result<Exit> {
        let position = self.position.map(|text| Position::parse(self.game, &text));
        let position = position.transpose().map_err(refusal)?.unwrap_or(self.game.start());
        console::print(&format!("{}\n", position.perft(self.depth)))?;
        Ok(Exit::Done)
    }
}
