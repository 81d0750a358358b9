//! `rea pool`: computers that a training loop leases, behind OpenEnv's protocol.

mod actions;
mod board;
mod catalog;
mod client;
mod computers;
mod play;
mod routes;
mod socket;

use std::net::{IpAddr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use axum::serve::ListenerExt;
use rea_computer::System;
use rea_evidence::{Limits, Progress};
use rea_export::Bundle;
use socket2::{SockRef, TcpKeepalive};
use tokio::runtime::Runtime;
use tokio::sync::Semaphore;

use self::board::Board;
use self::catalog::Catalog;
use self::computers::Computers;
use crate::Error;

/// OpenEnv's own.
const USUAL_PORT: u16 = 8000;
/// The kernel finds a client whose machine has gone in about a minute. A client that is only thinking is left alone.
const PROBES: TcpKeepalive =
    TcpKeepalive::new().with_time(Duration::from_secs(30)).with_interval(Duration::from_secs(10)).with_retries(3);

/// How a pool is run. `rea pool --help` explains each.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Terms {
    pub size: usize,
    pub spares: usize,
    pub listen: IpAddr,
    pub port: Option<u16>,
    pub token: Option<String>,
    pub max_steps: usize,
    pub max_time: Duration,
    pub test: Vec<String>,
    pub trajectories: Option<PathBuf>,
    pub limits: Limits,
}

/// What the connections share.
struct Shared {
    terms: Terms,
    catalog: Catalog,
    computers: Computers,
    leases: Arc<Semaphore>,
    board: Board,
}

/// A pool that is running. Dropping it ends every computer.
pub struct Pool {
    runtime: Option<Runtime>,
    url: String,
    shared: Arc<Shared>,
    troubles: mpsc::Receiver<String>,
}

fn refused(error: impl ToString) -> Error {
    Error::Refused(error.to_string())
}

impl Pool {
    /// Returns once the spare computers are ready.
    pub fn start(system: &System, bundles: Vec<Bundle>, terms: Terms, progress: &dyn Progress) -> Result<Self, Error> {
        if terms.token.is_none() && !terms.listen.is_loopback() {
            let hint = "leave out --no-token; $REA_TOKEN sets a token of your own";
            return Err(refused(format!(
                "other machines can reach {}, so it needs the token\nhint: {hint}",
                terms.listen
            )));
        }
        let bind = |port| TcpListener::bind((terms.listen, port)).map_err(|cause| Error::Port { port, cause });
        let listener = terms.port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)?;
        terms.trajectories.as_deref().map(rea_evidence::check_writable).transpose()?;
        let catalog = Catalog::of(&bundles, &terms.test).map_err(refused)?;
        let placed = bundles.into_iter().map(|bundle| Ok((rea_host::system_for(system, &bundle, progress)?, bundle)));
        let computers = Computers::new(placed.collect::<Result<_, rea_host::Error>>().map_err(refused)?, &terms);
        progress.stage("starting the spare computers");
        computers.warm_up(&catalog.firsts()).map_err(refused)?;

        let ((board, troubles), leases) = (Board::new(), Arc::new(Semaphore::new(terms.size)));
        let shared = Arc::new(Shared { terms, catalog, computers, leases, board });
        let (runtime, url) = (crate::runtime()?, format!("http://{}", listener.local_addr()?));
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let listener = listener
            .tap_io(|stream| drop((stream.set_nodelay(true), SockRef::from(&*stream).set_tcp_keepalive(&PROBES))));
        let router = routes::router(shared.clone());
        runtime.spawn(async move { axum::serve(listener, router).await });
        Ok(Self { runtime: Some(runtime), url, shared, troubles })
    }

    /// Its address.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// What a client must send as `Authorization: Bearer TOKEN`.
    pub fn token(&self) -> Option<&str> {
        self.shared.terms.token.as_deref()
    }

    /// How many templates it serves, and how many instances of them.
    pub fn counts(&self) -> [usize; 2] {
        self.shared.catalog.counts(None)
    }

    /// The templates of the split `test`.
    pub fn held_out(&self) -> Vec<&str> {
        self.shared.catalog.held_out()
    }

    /// Waits up to `limit` for something that whoever runs it should know.
    pub fn next_trouble(&self, limit: Duration) -> Option<String> {
        self.troubles.recv_timeout(limit).ok()
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.runtime.take().into_iter().for_each(|runtime| runtime.shutdown_timeout(Duration::from_secs(10)));
    }
}
