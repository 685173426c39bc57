use std::{
    io,
    net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener},
    path::PathBuf,
    sync::Arc,
    thread,
};

use agon_protocol::os;
use agon_report::live::{Feed, Server, Sight, Socket};
use agon_rules::GameName;
use agon_runner::{Run, referee::LiveGame};
use anyhow::Result;

use crate::{
    console,
    exit::{Exit, refusal},
};

const USUAL_PORT: u16 = 7070;

/// Serves the report as a live page: running games, growing tables, and every game on demand
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon serve results/spring-cup --port 8000\n\n\
    It only reads, so it can be started and stopped while the event is being played.")]
pub struct Serve {
    /// An event's folder, a folder of those, or a CSV file with white, black and result
    source: PathBuf,
    #[command(flatten)]
    address: Address,
    /// Takes only the events of this game
    #[arg(long)]
    game: Option<GameName>,
}

/// Where the live page is served.
#[derive(clap::Args)]
pub struct Address {
    /// The live page's port; 0 is any free one [default: 7070 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The live page's address; 0.0.0.0 shares it with the network [default: 127.0.0.1]
    #[arg(long, value_name = "IP")]
    bind: Option<IpAddr>,
}

impl Serve {
    pub fn execute(self) -> Result<Exit> {
        let server = Server::open(&self.source, self.game, None, console::warn)?;
        console::print(&format!("{}\n", self.address.serve(&server)?))?;
        console::note("Open that address in a browser. Ctrl-C stops the server.");
        loop {
            thread::park();
        }
    }
}

impl Address {
    pub fn is_given(&self) -> bool {
        self.port.is_some() || self.bind.is_some()
    }

    /// Starts `server` here, and returns its URL.
    fn serve(&self, server: &Server) -> Result<String> {
        let ip = self.bind.unwrap_or(Ipv4Addr::LOCALHOST.into());
        let wanted = SocketAddr::new(ip, self.port.unwrap_or(USUAL_PORT));
        let listener = match TcpListener::bind(wanted) {
            Err(error) if error.kind() == io::ErrorKind::AddrInUse && self.port.is_none() => {
                TcpListener::bind((ip, 0))
            }
            bound => bound,
        };
        let listener = listener.map_err(|cause| {
            refusal(format!("cannot serve at {wanted}: {cause}; choose another --port or --bind"))
        })?;
        let own = listener.local_addr()?;
        server.listen(listener)?;
        Ok(match ip.is_unspecified() {
            true => format!("http://{}:{}/", os::host_name(), own.port()),
            false => format!("http://{own}/"),
        })
    }
}

/// Lets people watch a run: through `agon serve`, and through a server of its own if it has one.
pub struct Gallery {
    feed: Arc<Feed>,
    socket: Option<Socket>,
    server: Option<Server>,
}

impl Gallery {
    pub fn open(run: &Run, address: Option<&Address>) -> Result<Self> {
        let folder = run.ledger().folder();
        let mut launches = run.plan().contestants.iter().map(|engine| &engine.spec.launch);
        let feed = Arc::new(Feed::new(launches.all(|launch| launch.sandbox.is_none())));
        // Not every file system has sockets. `agon serve` then shows the finished games alone.
        let socket = Socket::open(folder, Arc::clone(&feed)).ok();
        let mut server = None;
        if let Some(address) = address {
            let own = Server::open(folder, None, Some(Arc::clone(&feed)), console::warn)?;
            console::note(&format!("Watch at {}", address.serve(&own)?));
            server = Some(own);
        }
        Ok(Self { feed, socket, server })
    }

    pub fn watch(&self, game: &LiveGame) {
        self.feed.note(Sight {
            id: game.id,
            opening: &game.opening.position,
            moves: game.arbiter.moves(),
            turns: &game.turns,
            clocks: game.clocks.each_ref().map(|clock| clock.left()),
        });
    }
}

impl Drop for Gallery {
    fn drop(&mut self) {
        self.socket = None;
        self.server.take().into_iter().for_each(Server::take_leave);
    }
}
