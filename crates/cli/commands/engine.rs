use std::io;

use agon_engines::{Builtin, serve_ugi};
use anyhow::Result;

use crate::exit::Exit;

/// Runs a built-in engine on standard input and output
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  printf 'ugi\\nposition startpos\\ngo depth 1\\n' | agon engine greedy"
)]
pub struct Engine {
    /// The engine, such as random or greedy
    name: Builtin,
    /// What its choices among equal moves depend on
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl Engine {
    pub fn execute(self) -> Result<Exit> {
        agon_protocol::os::name_process(self.name.as_str());
        let mut player = self.name.player(self.seed);
        serve_ugi(&mut *player, self.name.as_str(), io::stdin().lock(), io::stdout().lock())?;
        Ok(Exit::Done)
    }
}
