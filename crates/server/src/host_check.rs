//! Checks a request's `Host` header, so that other web sites cannot read a page on localhost.
//!
//! A web site can point its own domain name at 127.0.0.1 (DNS rebinding). The browser then lets the
//! site's scripts read from this server, but still sends the site's name in the `Host` header.

use std::net::{IpAddr, TcpListener};

/// Which `Host` headers a server accepts.
#[derive(Clone, Copy)]
pub struct HostCheck {
    listens_on_loopback: bool,
}

impl HostCheck {
    pub fn for_listener(listener: &TcpListener) -> Self {
        let listens_on_loopback =
            listener.local_addr().is_ok_and(|own| own.ip().to_canonical().is_loopback());
        Self { listens_on_loopback }
    }

    /// Whether to answer a request whose `Host` header is `host`. A server on a loopback address
    /// requires a loopback host. A server that is shared with the network accepts any host.
    pub fn allows(self, host: Option<&[u8]>) -> bool {
        !self.listens_on_loopback || host.is_some_and(is_loopback)
    }
}

/// Whether the value of a `Host` header is `localhost` or a loopback address, with or without a
/// port.
fn is_loopback(host: &[u8]) -> bool {
    let host = String::from_utf8_lossy(host).to_ascii_lowercase();
    let has_port = |(_, port): &(&str, &str)| port.bytes().all(|byte| byte.is_ascii_digit());
    let name = host.rsplit_once(':').filter(has_port).map_or(&*host, |(name, _)| name);
    let address = name.trim_matches(['[', ']']).parse::<IpAddr>();
    name == "localhost" || address.is_ok_and(|address| address.to_canonical().is_loopback())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_this_machine_is_loopback() {
        for host in ["localhost", "LocalHost:80", "127.0.0.1:7070", "[::1]", "[::1]:7070"] {
            assert!(is_loopback(host.as_bytes()), "{host}");
        }
        for host in ["", "example.test", "localhost.example.test:80", "127.0.0.1.example.test"] {
            assert!(!is_loopback(host.as_bytes()), "{host}");
        }
    }
}
