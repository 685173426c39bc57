//! Serves HTTP. It answers one request on each connection, and limits the number of connections,
//! the size of a request, and the time that a client may take.

use std::{convert::Infallible, io, net, sync::Arc, thread, time::Duration};

use agon_report::page::content_security_policy;
use http_body_util::Full;
use hyper::{
    Method, Request, Response, StatusCode, Uri,
    body::{Bytes, Incoming},
    header,
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{
    net::TcpListener,
    runtime,
    task::{JoinSet, spawn_blocking},
    time::{sleep, timeout},
};

use crate::host_check::HostCheck;

/// A further connection waits until one of these has ended.
const MAX_CONNECTIONS: usize = 128;
/// The limit is large because a browser also sends the cookies that other servers on this host have
/// set, whatever their port.
const MAX_REQUEST_BYTES: usize = 32 << 10;
/// How long a client may take to send its request.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(5);
/// How long a connection may last after that, which depends on how fast the client reads.
const RESPONSE_TIMEOUT: Duration = Duration::from_secs(60);

pub struct HttpResponse {
    status: StatusCode,
    content_type: &'static str,
    body: String,
}

impl HttpResponse {
    pub fn html(body: String) -> Self {
        Self { status: StatusCode::OK, content_type: "text/html", body }
    }

    pub fn json(value: &impl serde::Serialize) -> Self {
        let body = serde_json::to_string(value).unwrap_or_default();
        Self { status: StatusCode::OK, content_type: "application/json", body }
    }

    pub fn refusal(status: StatusCode, why: &str) -> Self {
        Self { status, content_type: "text/plain", body: format!("{why}\n") }
    }

    fn with_headers(self) -> hyper::http::Result<Response<Full<Bytes>>> {
        Response::builder()
            .status(self.status)
            .header(header::CONTENT_TYPE, format!("{}; charset=utf-8", self.content_type))
            .header(header::ALLOW, "GET, HEAD")
            .header(header::CACHE_CONTROL, "no-store")
            .header(header::CONTENT_SECURITY_POLICY, content_security_policy(true))
            .header("Cross-Origin-Resource-Policy", "same-origin")
            .header(header::REFERRER_POLICY, "no-referrer")
            .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
            .body(Full::from(self.body))
    }
}

type Answer = Arc<dyn Fn(&Uri) -> HttpResponse + Send + Sync>;

/// Starts a thread that accepts connections for ever. `answer` is called for each valid request,
/// one at a time, on a second thread.
pub fn serve(
    listener: net::TcpListener,
    answer: impl Fn(&Uri) -> HttpResponse + Send + Sync + 'static,
) -> io::Result<()> {
    let host_check = HostCheck::for_listener(&listener);
    let runtime =
        runtime::Builder::new_current_thread().enable_all().max_blocking_threads(1).build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { TcpListener::from_std(listener) })?;
    let accept = move || runtime.block_on(accept(listener, host_check, Arc::new(answer)));
    thread::Builder::new().spawn(accept).map(drop)
}

async fn accept(listener: TcpListener, host_check: HostCheck, answer: Answer) -> Infallible {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(REQUEST_TIMEOUT);
    http.max_buf_size(MAX_REQUEST_BYTES).keep_alive(false).title_case_headers(true);
    // A client that hangs up keeps its place until it is answered, so no work piles up.
    http.half_close(true);
    let mut connections = JoinSet::new();
    loop {
        if connections.len() >= MAX_CONNECTIONS {
            connections.join_next().await;
        }
        let Ok((stream, _)) = listener.accept().await else {
            sleep(Duration::from_millis(100)).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        let answer = Arc::clone(&answer);
        let service = service_fn(move |request| respond(request, host_check, Arc::clone(&answer)));
        let connection = http.serve_connection(TokioIo::new(stream), service);
        connections.spawn(timeout(REQUEST_TIMEOUT + RESPONSE_TIMEOUT, connection));
    }
}

async fn respond(
    request: Request<Incoming>,
    host_check: HostCheck,
    answer: Answer,
) -> hyper::http::Result<Response<Full<Bytes>>> {
    let host = request.headers().get(header::HOST).map(|host| host.as_bytes());
    let response = if !host_check.allows(host) {
        let why = "Open this page as localhost, or start agon with --bind to share it.";
        HttpResponse::refusal(StatusCode::FORBIDDEN, why)
    } else if ![Method::GET, Method::HEAD].contains(request.method()) {
        HttpResponse::refusal(StatusCode::METHOD_NOT_ALLOWED, "This server only reads.")
    } else {
        let uri = request.uri().clone();
        spawn_blocking(move || answer(&uri)).await.unwrap_or_else(|_| {
            HttpResponse::refusal(StatusCode::INTERNAL_SERVER_ERROR, "This page could not be made.")
        })
    };
    response.with_headers()
}
