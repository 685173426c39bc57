//! A minimal HTTP server. It answers one request on each connection, and limits the number of
//! connections, the size of a request, and the time that a client may take.

use std::{
    io::{self, Read, Write},
    net::{TcpListener, TcpStream},
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use agon_report::page::content_security_policy;

use crate::host_check::HostCheck;

const MAX_CONNECTIONS: usize = 128;
/// The limit is large because a browser also sends the cookies that other servers on this host have
/// set, whatever their port.
const MAX_REQUEST_BYTES: usize = 32 << 10;
/// How long a client may take to send its request.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(5);
/// How long the server may take to write a response, which depends on how fast the client reads.
const RESPONSE_TIMEOUT: Duration = Duration::from_secs(60);

pub struct HttpResponse {
    status: &'static str,
    content_type: &'static str,
    body: Arc<str>,
}

impl HttpResponse {
    pub fn html(body: Arc<str>) -> Self {
        Self { status: "200 OK", content_type: "text/html", body }
    }

    pub fn json(value: &impl serde::Serialize) -> Self {
        let body = serde_json::to_string(value).unwrap_or_default().into();
        Self { status: "200 OK", content_type: "application/json", body }
    }

    pub fn refusal(status: &'static str, why: &str) -> Self {
        Self { status, content_type: "text/plain", body: format!("{why}\n").into() }
    }

    /// The status line and the headers.
    fn head(&self) -> String {
        let (Self { status, content_type, body }, policy) = (self, content_security_policy(true));
        format!(
            "HTTP/1.1 {status}\r\nContent-Type: {content_type}; charset=utf-8\r\n\
             Content-Length: {}\r\n\
             Allow: GET, HEAD\r\nCache-Control: no-store\r\nConnection: close\r\n\
             Content-Security-Policy: {policy}\r\nCross-Origin-Resource-Policy: same-origin\r\n\
             Referrer-Policy: no-referrer\r\nX-Content-Type-Options: nosniff\r\n\r\n",
            body.len()
        )
    }
}

/// Accepts connections for ever, each on its own thread. `answer` is called with the path and query
/// of each valid request.
pub fn serve(
    listener: &TcpListener,
    answer: impl Fn(&str) -> HttpResponse + Send + Sync + 'static,
) {
    let host_check = HostCheck::for_listener(listener);
    let answer = Arc::new(answer);
    for stream in listener.incoming() {
        let Ok(mut stream) = stream else {
            thread::sleep(Duration::from_millis(100));
            continue;
        };
        // Each connection holds a clone of `answer`, so the count of clones is the count of
        // connections.
        if Arc::strong_count(&answer) > MAX_CONNECTIONS {
            let busy = HttpResponse::refusal("503 Service Unavailable", "Too many connections.");
            let text = busy.head() + &busy.body;
            let _ = stream.set_nonblocking(true).and_then(|()| stream.write(text.as_bytes()));
            continue;
        }
        let answer = Arc::clone(&answer);
        let _ =
            thread::Builder::new().spawn(move || answer_connection(stream, host_check, &*answer));
    }
}

fn answer_connection(
    mut stream: TcpStream,
    host_check: HostCheck,
    answer: &dyn Fn(&str) -> HttpResponse,
) -> io::Result<()> {
    let head = read_head(&mut stream)?;
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut headers);
    let is_complete = request.parse(&head).is_ok_and(|status| status.is_complete());
    let host = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case("host"));
    let response = match (request.method, request.path) {
        _ if !is_complete => {
            HttpResponse::refusal("400 Bad Request", "This is not a request, or too long.")
        }
        _ if !host_check.allows(host.map(|host| host.value)) => HttpResponse::refusal(
            "403 Forbidden",
            "Open this page as localhost, or start agon with --bind to share it.",
        ),
        (Some("GET" | "HEAD"), Some(target)) => answer(target),
        _ => HttpResponse::refusal("405 Method Not Allowed", "This server only reads."),
    };
    let deadline = Instant::now() + RESPONSE_TIMEOUT;
    stream.set_nodelay(true)?;
    write_before(deadline, &mut stream, &response.head())?;
    write_before(
        deadline,
        &mut stream,
        if request.method == Some("HEAD") { "" } else { &response.body },
    )
}

/// Reads the request line and the headers. It stops as soon as they are complete, malformed or too
/// long.
fn read_head(stream: &mut TcpStream) -> io::Result<Vec<u8>> {
    let deadline = Instant::now() + REQUEST_TIMEOUT;
    let (mut head, mut chunk) = (Vec::new(), [0; 4096]);
    let is_partial = |head: &[u8]| {
        let mut headers = [httparse::EMPTY_HEADER; 100];
        httparse::Request::new(&mut headers).parse(head).is_ok_and(|status| status.is_partial())
    };
    while head.len() < MAX_REQUEST_BYTES && is_partial(&head) {
        stream.set_read_timeout(Some(time_until(deadline)?))?;
        match stream.read(&mut chunk)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            length => head.extend(&chunk[..length]),
        }
    }
    Ok(head)
}

fn write_before(deadline: Instant, stream: &mut TcpStream, text: &str) -> io::Result<()> {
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
