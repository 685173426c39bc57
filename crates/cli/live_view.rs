//! Sends a run's games in progress to the live page.

use std::sync::Arc;

use agon_model::GameId;
use agon_runner::{Run, RunningGame};
use agon_server::{Feed, FeedSocket, Server, Snapshot};
use anyhow::Result;

use crate::{console, page_address::PageAddress};

/// Lets people watch a run. The games in progress are offered to `agon serve` through a socket in
/// the event's folder. With `--serve`, the run also serves the page itself.
pub struct LiveView {
    feed: Arc<Feed>,
    socket: Option<FeedSocket>,
    server: Option<Server>,
}

impl LiveView {
    pub fn open(run: &Run, address: Option<&PageAddress>) -> Result<Self> {
        let folder = run.index().folder();
        let mut launches = run.plan().engines.iter().map(|engine| &engine.config.launch);
        // A watched league may get a sandboxed entry at any time.
        let shows_evals = launches.all(|it| it.sandbox.is_none()) && !run.plan().may_get_sandbox();
        let feed = Arc::new(Feed::new(shows_evals));
        // Not every file system supports sockets. Without the socket, `agon serve` shows only
        // finished games.
        let socket = FeedSocket::open(folder, Arc::clone(&feed)).ok();
        let mut server = None;
        if let Some(address) = address {
            let own = Server::open(folder, None, Some(Arc::clone(&feed)), console::warn)?;
            console::note(&format!("Watch at {}", address.serve(&own)?));
            server = Some(own);
        }
        Ok(Self { feed, socket, server })
    }

    /// Says that no game is being played.
    pub fn clear(&self) {
        self.feed.clear();
    }

    pub fn watch(&self, id: &GameId, game: &RunningGame) {
        self.feed.update(Snapshot {
            id,
            opening: game.state.start(),
            moves: game.state.moves(),
            turns: &game.turns,
            clocks: game.clocks.map(|clock| clock?.left()),
        });
    }
}

impl Drop for LiveView {
    fn drop(&mut self) {
        self.socket = None;
        self.server.take().into_iter().for_each(Server::end_run);
    }
}
