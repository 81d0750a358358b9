//! Starting a pool.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use rea_bundle::Bundle;
use rea_computer::System;
use rea_core::{Error, Progress};
use rea_http::{Listening, claim_port};
use tokio::sync::Semaphore;

use crate::board::Board;
use crate::catalog::Catalog;
use crate::computers::Computers;
use crate::routes;
use crate::shared::Shared;
use crate::terms::Terms;

/// The default port, which OpenEnv's own servers also use.
const USUAL_PORT: u16 = 8000;

/// A running pool. When it is dropped, it stops the server and every computer.
pub struct Pool {
    listening: Listening,
    shared: Arc<Shared>,
    troubles: mpsc::Receiver<String>,
}

impl Pool {
    /// Starts a pool for the tasks of `bundles`, and returns once its spare computers are ready.
    pub fn start(system: &System, bundles: Vec<Bundle>, terms: Terms, progress: &dyn Progress) -> Result<Self, Error> {
        if terms.token.is_none() && !terms.listen.is_loopback() {
            return Err(Error::input(format!("other machines can reach {}, so it needs the token", terms.listen))
                .cli_hint("leave out --no-token; $REA_TOKEN sets a token of your own"));
        }
        let listener = claim_port(terms.listen, terms.port, USUAL_PORT)?;
        if let Some(dir) = &terms.trajectories {
            rea_core::check_writable(dir)?;
        }
        let catalog = Catalog::of(&bundles, &terms.test)?;
        let mut with_systems = Vec::new();
        for bundle in bundles {
            with_systems.push((rea_host::system_for(system, &bundle, progress)?, bundle));
        }
        let computers = Computers::new(with_systems, &terms);
        progress.stage("starting the spare computers");
        computers.warm_up(&catalog.first_instances())?;

        let (board, troubles) = Board::new();
        let leases = Arc::new(Semaphore::new(terms.size));
        let shared = Arc::new(Shared { terms, catalog, computers, leases, board });
        let listening = Listening::start(listener, routes::router(shared.clone()), Duration::from_secs(10))?;
        Ok(Self { listening, shared, troubles })
    }

    /// Returns the pool's base URL.
    pub fn url(&self) -> &str {
        self.listening.url()
    }

    /// Returns the token that a client must send as `Authorization: Bearer TOKEN`.
    pub fn token(&self) -> Option<&str> {
        self.shared.terms.token.as_deref()
    }

    /// Returns the number of templates that the pool serves, and the number of their instances.
    pub fn counts(&self) -> [usize; 2] {
        self.shared.catalog.counts(None)
    }

    /// Returns the names of the templates in the `test` split.
    pub fn held_out(&self) -> Vec<&str> {
        self.shared.catalog.held_out()
    }

    /// Waits up to `limit` for a message to the pool's operator, such as that a computer failed to start.
    pub fn next_trouble(&self, limit: Duration) -> Option<String> {
        self.troubles.recv_timeout(limit).ok()
    }
}
