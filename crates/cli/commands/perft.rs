//! `agon perft`: counts lines of play.

use agon_rules::{Game, GameName};
use anyhow::Result;

use crate::{console, exit::Exit, flags::position_or_start};

/// Counts the move sequences of a given length, for testing a move generator
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon perft amazons 2")]
pub struct PerftCommand {
    /// The game
    game: GameName,
    /// The length of the lines, in whole turns
    #[arg(value_parser = clap::value_parser!(u32).range(..=100))]
    depth: u32,
    /// The position to count from [default: the start]
    #[arg(long, value_name = "P")]
    position: Option<String>,
}

impl PerftCommand {
    pub fn execute(self) -> Result<Exit> {
        let position = position_or_start(self.game, self.position.as_deref())?;
        console::print(&format!("{}\n", position.perft(self.depth)))?;
        Ok(Exit::Done)
    }
}
