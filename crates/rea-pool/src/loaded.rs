//! One export of a bundle, as a pool holds it in memory.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use rea_bundle::Bundle;
use rea_computer::System;
use rea_core::{Error, Progress};

static COUNT: AtomicU64 = AtomicU64::new(0);

/// A frozen bundle, with the system that it runs in. An episode keeps to the one that it began with.
pub(crate) struct Loaded {
    /// Tells this export from every other that the pool has had.
    pub(crate) number: u64,
    pub(crate) system: System,
    pub(crate) bundle: Bundle,
    /// The digest of each task's grader.
    pub(crate) graders: BTreeMap<String, String>,
    is_withdrawn: AtomicBool,
}

impl Loaded {
    /// Builds the bundle's base first, if that is missing.
    pub(crate) fn new(system: &System, bundle: &Bundle, progress: &dyn Progress) -> Result<Arc<Self>, Error> {
        let bundle = bundle.frozen()?;
        let mut graders = BTreeMap::new();
        for task in &bundle.facts().tasks {
            graders.insert(task.clone(), rea_episodes::grader_digest(&bundle, task)?);
        }
        Ok(Arc::new(Self {
            number: COUNT.fetch_add(1, Ordering::Relaxed),
            system: rea_host::system_for(system, &bundle, progress)?,
            bundle,
            graders,
            is_withdrawn: AtomicBool::new(false),
        }))
    }

    /// Notes that a later export has taken this one's place, so that its spare computers are of no more use.
    pub(crate) fn withdraw(&self) {
        self.is_withdrawn.store(true, Ordering::SeqCst);
    }

    pub(crate) fn is_withdrawn(&self) -> bool {
        self.is_withdrawn.load(Ordering::SeqCst)
    }
}
