//! Chooses the address and the port of the live page, from `--bind` and `--port`.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener},
};

use agon_process::host_name;
use agon_server::Server;
use anyhow::Result;

use crate::exit::refusal;

const DEFAULT_PORT: u16 = 7070;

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

    /// Starts `server` at this address, and returns its URL. If no port was given and the default
    /// port is taken, any free port is used.
    pub fn serve(&self, server: &Server) -> Result<String> {
        let ip = self.bind.unwrap_or(Ipv4Addr::LOCALHOST.into());
        let wanted = SocketAddr::new(ip, self.port.unwrap_or(DEFAULT_PORT));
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
