//! `agon openings`: writes an opening book.

use crate::exit::refusal_of;
use agon_engines::balanced_openings;
use agon_model::spell_moves;
use agon_rules::GameName;
use anyhow::Result;

use crate::{console, exit::Exit};

/// Writes a book of distinct, balanced openings to standard output
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  agon openings amazons --count 1000 > book.txt\n  \
                        agon openings neutron --count 100 --safe-turns 14 > book.txt")]
pub struct OpeningsCommand {
    /// The game
    game: GameName,
    /// How many openings
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// The turns in each opening [default: 6 in Neutron, 2 in amazons-6, otherwise 4]
    #[arg(long, value_name = "N")]
    turns: Option<u32>,
    /// Neutron only: neither side may have a forced win within this many turns, counting both
    /// players' [default: 12 in neutron, 6 in bobail and bobail-7, otherwise 8]
    #[arg(long, value_name = "N")]
    safe_turns: Option<u32>,
    /// Another seed gives another book
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl OpeningsCommand {
    pub fn execute(self) -> Result<Exit> {
        let book = balanced_openings(
            self.game,
            self.turns,
            self.safe_turns,
            self.count as usize,
            self.seed,
        )
        .map_err(refusal_of)?;
        let line = |moves: &Vec<_>| spell_moves(moves) + "\n";
        console::print(&book.iter().map(line).collect::<String>())?;
        Ok(Exit::Done)
    }
}
