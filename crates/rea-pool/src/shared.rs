//! The state that all of a pool's connections share.

use std::sync::Arc;

use rea_episodes::Keeper;
use tokio::sync::Semaphore;

use crate::board::Board;
use crate::catalog::Catalog;
use crate::computers::Computers;
use crate::exports::Exports;
use crate::sampler::Sampler;
use crate::terms::Terms;

/// A running pool's settings, tasks, computers and statistics.
pub(crate) struct Shared {
    pub(crate) terms: Terms,
    pub(crate) exports: Exports,
    pub(crate) sampler: Sampler,
    /// Keeps the episodes, if the pool was given a folder for them.
    pub(crate) keeper: Option<Keeper>,
    pub(crate) computers: Computers,
    /// Has one permit for each client that may be connected at once.
    pub(crate) leases: Arc<Semaphore>,
    pub(crate) board: Board,
}

impl Shared {
    /// Takes up any new exports, which may take as long as a boot, and returns the catalog.
    pub(crate) fn latest_catalog(&self) -> Arc<Catalog> {
        for news in self.exports.refresh(|offer| self.computers.try_boot(offer)) {
            self.board.tell(news);
        }
        self.exports.catalog()
    }
}
