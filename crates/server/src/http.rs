//! A minimal HTTP server: one request for each connection, with a limit on every size and wait.

use std::{
    io::{self, Read, Write},
    net::{IpAddr, TcpListener, TcpStream},
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use agon_report::page::content_security_policy;

const MOST_CONNECTIONS: usize = 128;
/// This is large, since a browser sends the cookies of every other program on this host.
const LONGEST_REQUEST: usize = 32 << 10;
const TIME_TO_ASK: Duration = Duration::from_secs(5);
const TIME_TO_READ: Duration = Duration::from_secs(60);

pub struct Response {
    status: &'static str,
    kind: &'static str,
    body: Arc<str>,
}

impl Response {
    pub fn html(body: Arc<str>) -> Self {
        Self { status: "200 OK", kind: "text/html", body }
    }

    pub fn json(value: &impl serde::Serialize) -> Self {
        let body = serde_json::to_string(value).unwrap_or_default().into();
        Self { status: "200 OK", kind: "application/json", body }
    }

    pub fn refusal(status: &'static str, why: &str) -> Self {
        Self { status, kind: "text/plain", body: format!("{why}\n").into() }
    }

    fn head(&self) -> String {
        let (Self { status, kind, body }, policy) = (self, content_security_policy(true));
        format!(
            "HTTP/1.1 {status}\r\nContent-Type: {kind}; charset=utf-8\r\nContent-Length: {}\r\n\
             Allow: GET, HEAD\r\nCache-Control: no-store\r\nConnection: close\r\n\
             Content-Security-Policy: {policy}\r\nCross-Origin-Resource-Policy: same-origin\r\n\
             Referrer-Policy: no-referrer\r\nX-Content-Type-Options: nosniff\r\n\r\n",
            body.len()
        )
    }
}

/// Accepts connections for ever. `answer` gets the path and query of each request.
pub fn serve(listener: &TcpListener, answer: impl Fn(&str) -> Response + Send + Sync + 'static) {
    let is_private = listener.local_addr().is_ok_and(|own| own.ip().to_canonical().is_loopback());
    let answer = Arc::new(answer);
    for stream in listener.incoming() {
        let Ok(mut stream) = stream else {
            thread::sleep(Duration::from_millis(100));
            continue;
        };
        // Each connection holds a clone of `answer`, so the count of clones is the count of
        // connections.
        if Arc::strong_count(&answer) > MOST_CONNECTIONS {
            let busy = Response::refusal("503 Service Unavailable", "Too many connections.");
            let text = busy.head() + &busy.body;
            let _ = stream.set_nonblocking(true).and_then(|()| stream.write(text.as_bytes()));
            continue;
        }
        let answer = Arc::clone(&answer);
        let _ =
            thread::Builder::new().spawn(move || answer_connection(stream, is_private, &*answer));
    }
}

fn answer_connection(
    mut stream: TcpStream,
    is_private: bool,
    answer: &dyn Fn(&str) -> Response,
) -> io::Result<()> {
    let head = read_head(&mut stream)?;
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut headers);
    let is_whole = request.parse(&head).is_ok_and(|status| status.is_complete());
    let host = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case("host"));
    let response = match (request.method, request.path) {
        _ if !is_whole => {
            Response::refusal("400 Bad Request", "This is not a request, or too long.")
        }
        // Without this check, any web site could read the event by pointing its own name at this
        // machine.
        _ if is_private && !host.is_some_and(|host| is_loopback(host.value)) => Response::refusal(
            "403 Forbidden",
            "Open this page as localhost, or start agon with --bind to share it.",
        ),
        (Some("GET" | "HEAD"), Some(target)) => answer(target),
        _ => Response::refusal("405 Method Not Allowed", "This server only reads."),
    };
    let deadline = Instant::now() + TIME_TO_READ;
    stream.set_nodelay(true)?;
    write_by(deadline, &mut stream, &response.head())?;
    write_by(
        deadline,
        &mut stream,
        if request.method == Some("HEAD") { "" } else { &response.body },
    )
}

/// Reads until the head of a request is whole, malformed or too long.
fn read_head(stream: &mut TcpStream) -> io::Result<Vec<u8>> {
    let deadline = Instant::now() + TIME_TO_ASK;
    let (mut head, mut piece) = (Vec::new(), [0; 4096]);
    let is_partial = |head: &[u8]| {
        let mut headers = [httparse::EMPTY_HEADER; 100];
        httparse::Request::new(&mut headers).parse(head).is_ok_and(|status| status.is_partial())
    };
    while head.len() < LONGEST_REQUEST && is_partial(&head) {
        stream.set_read_timeout(Some(time_until(deadline)?))?;
        match stream.read(&mut piece)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            length => head.extend(&piece[..length]),
        }
    }
    Ok(head)
}

fn write_by(deadline: Instant, stream: &mut TcpStream, text: &str) -> io::Result<()> {
    let mut rest = text.as_bytes();
    while !rest.is_empty() {
        stream.set_write_timeout(Some(time_until(deadline)?))?;
        rest = &rest[stream.write(rest)?..];
    }
    Ok(())
}

fn time_until(deadline: Instant) -> io::Result<Duration> {
    deadline.checked_duration_since(Instant::now()).ok_or_else(|| io::ErrorKind::TimedOut.into())
}

/// Whether the value of a Host header can only mean this machine.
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
