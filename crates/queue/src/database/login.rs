//! Logs in to the first server that lets agon in, with or without TLS as `sslmode` says.

use std::{
    cell::Cell,
    hash::{BuildHasher, RandomState},
};

use agon_process::StopFlag;
use tokio::{net::lookup_host, task::JoinHandle};
use tokio_postgres::{Client, Config, NoTls, Socket, config::SslMode, tls::MakeTlsConnect};

use super::{
    deadline::{ANSWER_TIMEOUT, within},
    failure::{Failure, FailureKind},
};
use crate::{
    address::{QueueAddress, Route, Server},
    tls::{Connector, Tls, TlsMode},
};

/// The client, and the task that does its network I/O.
pub type Session = (Client, JoinHandle<()>);

/// Tries each address of each server. If all fail, a refusal says more than a server that is down,
/// so the first refusal is returned, or else the last failure.
pub async fn log_in(address: &QueueAddress, stop: &StopFlag) -> Result<Session, Failure> {
    let mut failure = Failure::network("its host has no address");
    let mut note = |new: Failure| {
        if failure.is_temporary() {
            failure = new;
        }
    };
    for server in in_order(address, address.servers.iter().collect()) {
        let configs = configs_for(server, address, stop).await.map_err(&mut note);
        for config in in_order(address, configs.unwrap_or_default()) {
            let limit = config.get_connect_timeout().copied().unwrap_or(ANSWER_TIMEOUT);
            let tls = address.tls.as_ref().filter(|_| !server.is_socket());
            match within(limit, stop, log_in_at(config, tls)).await {
                Some(Ok(session)) => return Ok(session),
                Some(Err(failure)) => note(failure),
                None => note(Failure::no_answer()),
            }
        }
    }
    Err(failure)
}

fn in_order<T>(address: &QueueAddress, mut items: Vec<T>) -> Vec<T> {
    if address.is_shuffled {
        items.sort_by_cached_key(|_| RandomState::new().hash_one(()));
    }
    items
}

/// A configuration for each address of `server`.
async fn configs_for(
    server: &Server,
    address: &QueueAddress,
    stop: &StopFlag,
) -> Result<Vec<Config>, Failure> {
    let mut config = address.config.clone();
    config.port(server.port);
    if let Some(password) = &server.password {
        config.password(password);
    }
    let addresses = match &server.route {
        #[cfg(unix)]
        Route::Socket(folder) => return Ok(vec![config.host_path(folder).clone()]),
        #[cfg(not(unix))]
        Route::Socket(_) => {
            return Err(Failure::network(std::io::Error::other(
                "a socket needs Unix; name a host",
            )));
        }
        Route::Address(address) => vec![*address],
        Route::Name => {
            let found = within(ANSWER_TIMEOUT, stop, lookup_host((&*server.host, 0))).await;
            let found = found.ok_or_else(Failure::no_answer)?.map_err(Failure::network)?;
            found.map(|socket| socket.ip()).collect()
        }
    };
    config.host(&server.host);
    Ok(addresses.into_iter().map(|address| config.clone().hostaddr(address).clone()).collect())
}

/// Logs in at one address. Under `allow` and `prefer`, a second attempt uses the other kind of
/// connection.
async fn log_in_at(config: Config, tls: Option<&Tls>) -> Result<Session, Failure> {
    let in_plain_text = || attempt(config.clone(), SslMode::Disable, NoTls);
    let Some(tls) = tls else { return in_plain_text().await };
    let has_begun = &Cell::new(false);
    let with_tls = |mode| {
        let config = config.clone().ssl_negotiation(tls.negotiation).clone();
        attempt(config, mode, Connector { inner: tls.connector.clone(), has_begun })
    };
    use FailureKind::{Denied, Login, Network};
    match tls.mode {
        TlsMode::Allow => match in_plain_text().await {
            Err(plain) if matches!(plain.kind, Denied | Login) => {
                with_tls(SslMode::Require).await.map_err(|secure| match has_begun.get() {
                    true => both(secure, plain),
                    false if secure.is_temporary() => secure,
                    false => plain,
                })
            }
            result => result,
        },
        TlsMode::Prefer => match with_tls(SslMode::Prefer).await {
            Err(secure)
                if has_begun.get()
                    && matches!(secure.kind, Denied | Network | FailureKind::Tls) =>
            {
                in_plain_text().await.map_err(|plain| both(secure, plain))
            }
            result => result,
        },
        _ => with_tls(SslMode::Require).await,
    }
}

async fn attempt<T>(mut config: Config, mode: SslMode, tls: T) -> Result<Session, Failure>
where
    T: MakeTlsConnect<Socket, Stream: Send + 'static>,
{
    let (client, connection) = config.ssl_mode(mode).connect(tls).await?;
    // The task's error can be dropped, since the statement that is running fails too.
    Ok((client, tokio::spawn(async move { drop(connection.await) })))
}

/// Joins the failures of the two attempts at one address. If either may pass, so may the whole.
fn both(secure: Failure, plain: Failure) -> Failure {
    let kind = if plain.is_temporary() { plain.kind } else { secure.kind };
    match secure.cause == plain.cause {
        true => secure,
        false => {
            let cause = format!("with TLS, {}; without TLS, {}", secure.cause, plain.cause);
            Failure { kind, cause }
        }
    }
}
