//! Starting a pool.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use rea_bundle::{Bundle, Run};
use rea_computer::System;
use rea_core::{Error, Progress};
use rea_episodes::Keeper;
use rea_http::{Listening, claim_port};
use tokio::sync::Semaphore;

use crate::board::Board;
use crate::computers::Computers;
use crate::exports::Exports;
use crate::loaded::Loaded;
use crate::routes;
use crate::sampler::Sampler;
use crate::shared::Shared;
use crate::terms::Terms;

/// The default port, which OpenEnv's own servers also use.
const USUAL_PORT: u16 = 8000;

/// A running pool. When it is dropped, it stops the server and every computer.
pub struct Pool {
    listening: Listening,
    shared: Arc<Shared>,
    news: mpsc::Receiver<String>,
}

impl Pool {
    /// Starts a pool for the tasks of `bundles`, and returns once its spare computers are ready.
    pub fn start(system: &System, bundles: Vec<Bundle>, terms: Terms, progress: &dyn Progress) -> Result<Self, Error> {
        if terms.token.is_none() && !terms.listen.is_loopback() {
            return Err(Error::input(format!("other machines can reach {}, so it needs the token", terms.listen))
                .cli_hint("leave out --no-token; $REA_TOKEN sets a token of your own"));
        }
        let listener = claim_port(terms.listen, terms.port, USUAL_PORT)?;
        let keeper = terms.trajectories.as_deref().map(Keeper::open).transpose()?;
        let loaded = bundles.iter().map(|bundle| Loaded::new(system, bundle, progress)).collect::<Result<_, _>>()?;
        let exports = Exports::new(system, loaded, &terms.test)?;
        let computers = Computers::new(system, &terms);
        progress.stage("starting the spare computers");
        computers.warm_up(&exports.catalog().first_instances())?;

        let (board, news) = Board::new();
        let leases = Arc::new(Semaphore::new(terms.size));
        let sampler = Sampler::default();
        let shared = Arc::new(Shared { terms, exports, sampler, keeper, computers, leases, board });
        let listening = Listening::start(listener, routes::router(shared.clone()), Duration::from_secs(10))?;
        Ok(Self { listening, shared, news })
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
        self.shared.exports.catalog().counts(None)
    }

    /// Returns the names of the templates in the `test` split.
    pub fn held_out(&self) -> Vec<String> {
        self.shared.exports.catalog().held_out()
    }

    /// Whether no client has a lease, so that every episode has ended.
    pub fn is_idle(&self) -> bool {
        self.shared.leases.available_permits() == self.shared.terms.size
    }

    /// Removes and returns the latest episodes that were played to their end, the oldest first.
    pub fn take_runs(&self) -> Vec<Run> {
        self.shared.board.take_runs()
    }

    /// Waits up to `limit` for a message to the pool's operator, such as that a computer failed to start.
    pub fn next_news(&self, limit: Duration) -> Option<String> {
        self.news.recv_timeout(limit).ok()
    }
}
