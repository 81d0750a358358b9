//! The state that all of a pool's connections share.

use std::sync::Arc;

use tokio::sync::Semaphore;

use crate::board::Board;
use crate::catalog::Catalog;
use crate::computers::Computers;
use crate::terms::Terms;

/// A running pool's settings, tasks, computers and statistics.
pub(crate) struct Shared {
    pub(crate) terms: Terms,
    pub(crate) catalog: Catalog,
    pub(crate) computers: Computers,
    /// Has one permit for each client that may be connected at once.
    pub(crate) leases: Arc<Semaphore>,
    pub(crate) board: Board,
}
