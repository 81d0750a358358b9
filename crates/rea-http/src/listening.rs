//! Claiming a port, and serving routes on it.

use std::net::{IpAddr, TcpListener};
use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::Request;
use axum::middleware::{Next, from_fn};
use axum::response::Response;
use axum::serve::ListenerExt;
use rea_core::{Error, IoContext};
use socket2::{SockRef, TcpKeepalive};
use tokio::runtime::Runtime;

/// TCP keepalive settings that close a connection about a minute after the client's machine becomes unreachable.
/// A client that is only idle stays connected.
const KEEPALIVE: TcpKeepalive =
    TcpKeepalive::new().with_time(Duration::from_secs(30)).with_interval(Duration::from_secs(10)).with_retries(3);

/// Binds `port`. If none is given, binds `usual` if that is free, and otherwise any free port. A client that connects
/// before the server starts waits until it does.
pub fn claim_port(address: IpAddr, port: Option<u16>, usual: u16) -> Result<TcpListener, Error> {
    let bind = |port| {
        TcpListener::bind((address, port)).map_err(|cause| {
            Error::input(format!("cannot listen on port {port}"))
                .because(cause)
                .cli_hint("choose another with --port, or pass --port 0 for any")
        })
    };
    match port {
        Some(port) => bind(port),
        None => bind(usual).or_else(|_| bind(0)),
    }
}

/// A running HTTP server, which stops when it is dropped.
pub struct Listening {
    runtime: Option<Runtime>,
    url: String,
    grace: Duration,
}

impl Listening {
    /// Serves `router`. When the server is stopped, the requests under way get `grace` to finish.
    pub fn start(listener: TcpListener, router: Router, grace: Duration) -> Result<Self, Error> {
        let runtime = rea_tools::runtime()?;
        let url = format!("http://{}", listener.local_addr().cannot("start the server")?);
        listener.set_nonblocking(true).cannot("start the server")?;
        let listener =
            runtime.block_on(async { tokio::net::TcpListener::from_std(listener) }).cannot("start the server")?;
        let listener = listener.tap_io(|stream| {
            // These socket options are only optimizations, so a failure to set them is ignored.
            let _ = stream.set_nodelay(true);
            let _ = SockRef::from(&*stream).set_tcp_keepalive(&KEEPALIVE);
        });
        runtime.spawn(async move { axum::serve(listener, router.layer(from_fn(log))).await });
        tracing::info!(url, "listening");
        Ok(Self { runtime: Some(runtime), url, grace })
    }

    /// Returns the server's URL, as in `http://127.0.0.1:8000`.
    pub fn url(&self) -> &str {
        &self.url
    }
}

impl Drop for Listening {
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_timeout(self.grace);
        }
    }
}

/// Logs a request by its route's pattern. The requested URL is never logged, since it may hold a token.
async fn log(request: Request, next: Next) -> Response {
    let route = request.extensions().get::<axum::extract::MatchedPath>().map(|route| route.as_str().to_owned());
    let began = Instant::now();
    let response = next.run(request).await;
    tracing::debug!(route, status = response.status().as_u16(), ms = began.elapsed().as_millis() as u64, "request");
    response
}
