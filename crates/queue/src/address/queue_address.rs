//! Where the queue's database is, and how to log in.

use std::{env, ffi::OsString, fmt, path::PathBuf, str::FromStr};

use agon_model::{Error, Problem};
use agon_process::libpq;
use tokio_postgres::Config;

use super::{client_config::client_config, password_file::PasswordFile, servers::Server};
use crate::{settings::Settings, tls::Tls};

/// Where a database is, and how to log in. It prints without the password.
#[derive(Clone)]
pub struct QueueAddress {
    pub(crate) servers: Vec<Server>,
    /// Whether the servers and their addresses are tried in a random order.
    pub(crate) is_shuffled: bool,
    /// The settings that are the same for every server.
    pub(crate) config: Config,
    /// `None` if no connection will use TLS.
    pub(crate) tls: Option<Tls>,
    /// The file in which the passwords were looked up, if they were.
    pub(crate) password_file: Option<PathBuf>,
    /// A sentence about each file that is ignored.
    pub warnings: Vec<String>,
}

impl FromStr for QueueAddress {
    type Err = Error;

    /// Reads a `postgres://` URL. As with `psql`, what the URL lacks is taken from a service file,
    /// from environment variables such as `PGHOST`, and from `~/.pgpass`.
    fn from_str(url: &str) -> Result<Self, Error> {
        let environment = |name: &str| match name {
            "HOME" => libpq::home().map(Into::into),
            _ => env::var_os(name),
        };
        Self::parse(url.trim(), &environment).map_err(Error::Refused)
    }
}

impl QueueAddress {
    pub(super) fn parse(
        url: &str,
        environment: &dyn Fn(&str) -> Option<OsString>,
    ) -> Result<Self, Problem> {
        let settings = &Settings::gather(url, environment)?;
        let servers = Server::list(settings)?;
        if servers.iter().any(Server::is_socket) {
            settings.forbid("requirepeer", "take it out, or connect by TCP with `verify-full`")?;
        }
        let mut warnings = Vec::new();
        let has_tcp = !servers.iter().all(Server::is_socket);
        let orders = [("disable", false), ("random", true)];
        let mut address = Self {
            servers,
            is_shuffled: settings.choice("load_balance_hosts", &orders)?.unwrap_or(false),
            config: client_config(settings)?,
            tls: Tls::of(settings, has_tcp, &mut warnings)?,
            password_file: None,
            warnings,
        };
        address.add_login(settings)?;
        Ok(address)
    }

    /// Sets the user, the database, and the password of each server.
    fn add_login(&mut self, settings: &Settings) -> Result<(), Problem> {
        let user = settings.text("user").map_or_else(whoami::username, Ok).map_err(|cause| {
            let cause = format!("this user's name cannot be found ({cause})");
            Problem::new(cause, "give the database's user in the queue's URL, or in PGUSER")
        })?;
        let database = settings.text("dbname").unwrap_or_else(|| user.clone());
        self.config.user(&user).dbname(&database);

        let given = settings.get("password").map(|password| password.as_encoded_bytes().to_vec());
        self.password_file = settings.file("passfile", ".pgpass").filter(|_| given.is_none());
        let file = self.password_file.as_deref().map(PasswordFile::read).transpose();
        let file = file.unwrap_or_else(|why| {
            self.warnings.push(why.to_string());
            None
        });
        for server in &mut self.servers {
            let (host, port) = (server.name_in_password_file(), server.port.to_string());
            let listed = file.as_ref().and_then(|file| file.find([host, &port, &database, &user]));
            server.password = given.clone().or(listed);
        }
        Ok(())
    }
}

impl fmt::Display for QueueAddress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let servers = Vec::from_iter(self.servers.iter().map(Server::to_string)).join(",");
        write!(f, "{servers}/{}", self.config.get_dbname().unwrap_or_default())
    }
}
