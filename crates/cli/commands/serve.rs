//! `agon serve`: serves the live page for an event, a folder of events or a file of results.

use std::{path::PathBuf, thread};

use agon_rules::GameName;
use agon_server::Server;
use anyhow::Result;

use crate::{console, exit::Exit, page_address::PageAddress};

/// Serves a live site: running games, growing tables, each event and player, and every game
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  agon serve results\n  agon serve results/spring-cup --port 8000\n\n\
    It only reads, so it can be started and stopped while the event is being played."
)]
pub struct ServeCommand {
    /// An event's folder, a folder of those, a table of results, or a file of game records
    source: PathBuf,
    #[command(flatten)]
    address: PageAddress,
    /// Takes only the events of this game
    #[arg(long)]
    game: Option<GameName>,
}

impl ServeCommand {
    pub fn execute(self) -> Result<Exit> {
        let server = Server::open(&self.source, self.game, None, console::warn)?;
        console::print(&format!("{}\n", self.address.serve(&server)?))?;
        console::note("Open that address in a browser. Ctrl-C stops the server.");
        loop {
            thread::park();
        }
    }
}
