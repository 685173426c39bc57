//! Connects a run to the live page, and chooses the page's address.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener},
    sync::Arc,
};

use agon_model::GameId;
use agon_process::host_name;
use agon_runner::{Run, RunningGame};
use agon_server::{Feed, FeedSocket, Server, Snapshot};
use anyhow::Result;

use crate::{console, exit::refusal};

const USUAL_PORT: u16 = 7070;

/// Where the live page is served.
#[derive(clap::Args)]
pub struct PageAddress {
    /// The live page's port; 0 is any free one [default: 7070 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The live page's address; 0.0.0.0 shares it with the network [default: 127.0.0.1]
    #[arg(long, value_name = "IP")]
    bind: Option<IpAddr>,
}

impl PageAddress {
    pub fn is_given(&self) -> bool {
        self.port.is_some() || self.bind.is_some()
    }

    /// Starts `server` here, and returns its URL.
    pub fn serve(&self, server: &Server) -> Result<String> {
        let ip = self.bind.unwrap_or(Ipv4Addr::LOCALHOST.into());
        let wanted = SocketAddr::new(ip, self.port.unwrap_or(USUAL_PORT));
        let listener = match TcpListener::bind(wanted) {
            Err(error) if error.kind() == io::ErrorKind::AddrInUse && self.port.is_none() => {
                TcpListener::bind((ip, 0))
            }
            bound => bound,
        };
        let listener = listener.map_err(|cause| {
            refusal(format!("cannot serve at {wanted}: {cause}"), "choose another --port or --bind")
        })?;
        let own = listener.local_addr()?;
        server.listen(listener)?;
        Ok(match ip.is_unspecified() {
            true => format!("http://{}:{}/", host_name(), own.port()),
            false => format!("http://{own}/"),
        })
    }
}

/// Lets people watch a run: through `agon serve`, and through a server of its own if it has one.
pub struct LiveView {
    feed: Arc<Feed>,
    socket: Option<FeedSocket>,
    server: Option<Server>,
}

impl LiveView {
    pub fn open(run: &Run, address: Option<&PageAddress>) -> Result<Self> {
        let folder = run.index().folder();
        let mut launches = run.plan().engines.iter().map(|engine| &engine.config.launch);
        let feed = Arc::new(Feed::new(launches.all(|launch| launch.sandbox.is_none())));
        // Not every file system has sockets. `agon serve` then shows the finished games alone.
        let socket = FeedSocket::open(folder, Arc::clone(&feed)).ok();
        let mut server = None;
        if let Some(address) = address {
            let own = Server::open(folder, None, Some(Arc::clone(&feed)), console::warn)?;
            console::note(&format!("Watch at {}", address.serve(&own)?));
            server = Some(own);
        }
        Ok(Self { feed, socket, server })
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
