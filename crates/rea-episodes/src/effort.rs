//! How long work on many episodes is spread over threads, watched and stopped.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use rea_core::{Error, ErrorKind, Limits, Progress};

/// Each thread has a Python process of its own, which may take a few hundred megabytes.
const MOST_THREADS: usize = 8;

/// What long work needs of its caller.
#[derive(Clone, Copy)]
pub struct Effort<'a> {
    /// Gets the progress.
    pub progress: &'a dyn Progress,
    /// Stops the work once it is set. What has been finished is kept.
    pub cancel: &'a AtomicBool,
    /// How many episodes are worked on at once. With none, one for each core.
    pub jobs: Option<NonZeroUsize>,
    /// The limits of views.
    pub limits: Limits,
}

impl Effort<'_> {
    /// Fails as interrupted if the work has been cancelled.
    pub fn check_cancelled(&self) -> Result<(), Error> {
        if self.cancel.load(Ordering::Relaxed) { Err(Error::interrupted()) } else { Ok(()) }
    }

    pub(crate) fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
        self.jobs.map_or_else(cores, usize::from)
    }

    /// Runs `work` on each item, and returns the outcomes in the items' order.
    pub(crate) fn map<T: Sync, R: Send>(&self, items: &[T], work: impl Fn(&T) -> R + Sync) -> Result<Vec<R>, Error> {
        let pool = ThreadPoolBuilder::new().num_threads(self.threads()).build();
        let pool = pool.map_err(|cause| Error::new(ErrorKind::Machine, "cannot start threads").because(cause))?;
        let unless_cancelled = |item| self.check_cancelled().map(|()| work(item));
        pool.install(|| items.par_iter().with_max_len(1).map(unless_cancelled).collect())
    }
}

/// Counts the episodes that are done, from any thread.
pub(crate) struct Counter<'a> {
    progress: &'a dyn Progress,
    done: AtomicUsize,
    all: usize,
}

impl<'a> Counter<'a> {
    pub(crate) fn new(progress: &'a dyn Progress, done: usize, all: usize) -> Self {
        Self { progress, done: done.into(), all }
    }

    /// Reports at most a hundred times in all, since a report may be a message to a client.
    pub(crate) fn add(&self, more: usize) {
        let before = self.done.fetch_add(more, Ordering::Relaxed);
        let step = self.all.div_ceil(100).max(1);
        if (before + more) / step > before / step {
            self.progress.advance(before + more, self.all);
        }
    }
}
