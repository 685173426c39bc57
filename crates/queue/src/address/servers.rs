//! The servers that `host`, `hostaddr` and `port` list.

use std::{ffi::OsStr, fmt, net::IpAddr, path::PathBuf};

use agon_model::Problem;
use agon_process::{libpq, os_string};

use crate::settings::Settings;

const DEFAULT_PORT: u16 = 5432;

/// One server that may hold the queue. It has no `Debug`, since it may hold a password.
#[derive(Clone)]
pub struct Server {
    /// The host's name or the socket's folder, or else the `hostaddr`.
    pub host: String,
    pub route: Route,
    pub port: u16,
    pub password: Option<Vec<u8>>,
}

/// How a server is reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Route {
    /// By TCP, at the addresses that the host's name has.
    Name,
    /// By TCP, at this address.
    Address(IpAddr),
    /// By a Unix socket in this folder.
    Socket(PathBuf),
}

impl Server {
    /// The servers in `settings`, without their passwords. There is always at least one.
    pub(super) fn list(settings: &Settings) -> Result<Vec<Self>, Problem> {
        let [hosts, addresses, ports] = ["host", "hostaddr", "port"].map(|key| {
            let items =
                settings.get(key).map(|list| list.as_encoded_bytes().split(|&byte| byte == b','));
            Vec::from_iter(items.into_iter().flatten().map(os_string))
        });
        let count = hosts.len().max(addresses.len()).max(1);
        if !hosts.is_empty() && !addresses.is_empty() && hosts.len() != addresses.len() {
            let fault = format!("lists {}, but `host` lists {}", addresses.len(), hosts.len());
            return Err(settings.problem("hostaddr", &fault, "give one for each host"));
        }
        if ports.len() > 1 && ports.len() != count {
            let fault = format!("lists {}, but the number of hosts is {count}", ports.len());
            return Err(settings.problem("port", &fault, "give one for all, or one for each host"));
        }
        let server = |index: usize| {
            let port = ports.get(index).or(ports.first());
            let [host, address, port] = [hosts.get(index), addresses.get(index), port]
                .map(|item| item.map(|item| &**item).filter(|item| !item.is_empty()));
            Self::new(settings, host, address, port)
        };
        (0..count).map(server).collect()
    }

    fn new(
        settings: &Settings,
        host: Option<&OsStr>,
        address: Option<&OsStr>,
        port: Option<&OsStr>,
    ) -> Result<Self, Problem> {
        let port = port.map_or(Some(DEFAULT_PORT), |port| port.to_str()?.trim().parse().ok());
        let port = port.filter(|&port| port > 0).ok_or_else(|| {
            settings.problem("port", "is not a port", "write a number from 1 to 65535")
        })?;
        let host = host.or(address).unwrap_or_else(|| libpq::default_host().as_ref());
        let route = match (address, host.as_encoded_bytes()) {
            (Some(address), _) => {
                Route::Address(address.to_string_lossy().parse().map_err(|_| {
                    settings.problem("hostaddr", "is not an IP address", "give a name in `host`")
                })?)
            }
            (None, [b'/', ..]) => Route::Socket(host.into()),
            // libpq writes `@` for the zero byte that begins the name of an abstract socket.
            (None, [b'@', name @ ..]) => Route::Socket(os_string(&[b"\0", name].concat()).into()),
            (None, _) => Route::Name,
        };
        Ok(Self { host: host.to_string_lossy().into(), route, port, password: None })
    }

    pub fn is_socket(&self) -> bool {
        matches!(self.route, Route::Socket(_))
    }

    /// The name under which a password file lists this server.
    pub(super) fn name_in_password_file(&self) -> &str {
        if self.host == libpq::default_host() { "localhost" } else { &self.host }
    }
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.host.contains(':') {
            true => write!(f, "[{}]:{}", self.host, self.port),
            false => write!(f, "{}:{}", self.host, self.port),
        }
    }
}
