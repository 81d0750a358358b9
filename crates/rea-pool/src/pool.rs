//! Starting a pool.

use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use rea_bundle::Bundle;
use rea_computer::System;
use rea_core::{Error, Limits, Progress};
use rea_http::{Listening, claim_port};
use tokio::sync::Semaphore;

use crate::board::Board;
use crate::catalog::Catalog;
use crate::computers::Computers;
use crate::routes;

/// OpenEnv's own.
const USUAL_PORT: u16 = 8000;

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
pub(crate) struct Shared {
    pub(crate) terms: Terms,
    pub(crate) catalog: Catalog,
    pub(crate) computers: Computers,
    pub(crate) leases: Arc<Semaphore>,
    pub(crate) board: Board,
}

/// A pool that is running. Dropping it ends every computer.
pub struct Pool {
    listening: Listening,
    shared: Arc<Shared>,
    troubles: mpsc::Receiver<String>,
}

impl Pool {
    /// Returns once the spare computers are ready.
    pub fn start(system: &System, bundles: Vec<Bundle>, terms: Terms, progress: &dyn Progress) -> Result<Self, Error> {
        if terms.token.is_none() && !terms.listen.is_loopback() {
            return Err(Error::input(format!("other machines can reach {}, so it needs the token", terms.listen))
                .cli_hint("leave out --no-token; $REA_TOKEN sets a token of your own"));
        }
        let listener = claim_port(terms.listen, terms.port, USUAL_PORT)?;
        terms.trajectories.as_deref().map(rea_core::check_writable).transpose()?;
        let catalog = Catalog::of(&bundles, &terms.test)?;
        let placed = bundles.into_iter().map(|bundle| Ok((rea_host::system_for(system, &bundle, progress)?, bundle)));
        let computers = Computers::new(placed.collect::<Result<_, Error>>()?, &terms);
        progress.stage("starting the spare computers");
        computers.warm_up(&catalog.firsts())?;

        let ((board, troubles), leases) = (Board::new(), Arc::new(Semaphore::new(terms.size)));
        let shared = Arc::new(Shared { terms, catalog, computers, leases, board });
        let listening = Listening::start(listener, routes::router(shared.clone()), Duration::from_secs(10))?;
        Ok(Self { listening, shared, troubles })
    }

    /// Its address.
    pub fn url(&self) -> &str {
        self.listening.url()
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
