//! Taking up a bundle that was exported again.

use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::{Mutex, RwLock};
use rea_bundle::layout::FACTS;
use rea_bundle::{Bundle, Facts};
use rea_computer::System;
use rea_core::Error;

use crate::catalog::{Catalog, Offer};
use crate::loaded::Loaded;

/// An export that could not be used is tried again, since a copy may have been under way. The pause is this many times
/// what the try took, so that resets seldom wait for one.
const PAUSE_FOR_EACH_TRY: u32 = 20;
const SHORTEST_PAUSE: Duration = Duration::from_secs(1);

/// The inode, size and change time of a `rea.json`. An export replaces that file last. `None` if it is missing.
type Stamp = Option<(u64, u64, i64, i64)>;

fn stamp_of(dir: &Path) -> Stamp {
    let file = dir.join(FACTS).metadata().ok()?;
    Some((file.ino(), file.size(), file.ctime(), file.ctime_nsec()))
}

/// What is known of one bundle's folder.
#[derive(Default)]
struct Watch {
    /// The stamp at the last look, if there has been one.
    seen: Option<Stamp>,
    /// Why what was there could not be used, and when to try again.
    refused: Option<(String, Instant)>,
}

/// The catalog of the latest exports that a pool could use.
pub(crate) struct Exports {
    /// This machine, before any bundle's base is applied.
    system: System,
    test: Vec<String>,
    catalog: RwLock<Arc<Catalog>>,
    /// Has an entry for each bundle. It stays locked while one is taken up, so that no reset gets the earlier export.
    watches: Mutex<Vec<Watch>>,
}

impl Exports {
    pub(crate) fn new(system: &System, bundles: Vec<Arc<Loaded>>, test: &[String]) -> Result<Self, Error> {
        // An image's bundle never changes.
        let watched = if system.container { 0 } else { bundles.len() };
        Ok(Self {
            system: system.clone(),
            test: test.to_vec(),
            catalog: RwLock::new(Arc::new(Catalog::of(bundles, test)?)),
            watches: Mutex::new((0..watched).map(|_| Watch::default()).collect()),
        })
    }

    pub(crate) fn catalog(&self) -> Arc<Catalog> {
        self.catalog.read().clone()
    }

    /// Takes up each bundle that has been exported again, once `try_boot` has started a computer of it. Returns what
    /// the pool's operator should be told.
    pub(crate) fn refresh(&self, try_boot: impl Fn(&Offer) -> Result<(), Error>) -> Vec<String> {
        let mut news = Vec::new();
        for (at, watch) in self.watches.lock().iter_mut().enumerate() {
            let dir = self.catalog().bundles[at].bundle.dir().to_owned();
            let stamp = Some(stamp_of(&dir));
            let is_retry_due = watch.refused.as_ref().is_some_and(|(_, retry_at)| Instant::now() >= *retry_at);
            if watch.seen == stamp && !is_retry_due {
                continue;
            }
            watch.seen = stamp;
            let earlier_refusal = watch.refused.take().map(|(why, _)| why);
            let began = Instant::now();
            match self.take_up(at, &try_boot) {
                Ok(Some(loaded)) => news.push(announcement(&loaded.bundle)),
                Ok(None) => {}
                Err(error) => {
                    let why = error.with_hints();
                    if earlier_refusal.as_ref() != Some(&why) {
                        tracing::warn!(kind = ?error.kind(), "an export was not taken up");
                        news.push(format!("The pool goes on with its earlier copy of {}: {why}", dir.display()));
                    }
                    let pause = SHORTEST_PAUSE.max(began.elapsed() * PAUSE_FOR_EACH_TRY);
                    watch.refused = Some((why, Instant::now() + pause));
                }
            }
        }
        news
    }

    /// Replaces the bundle at position `at` with what its folder has now. Returns `None` if that is the same export.
    fn take_up(&self, at: usize, try_boot: impl Fn(&Offer) -> Result<(), Error>) -> Result<Option<Arc<Loaded>>, Error> {
        let mut bundles = self.catalog().bundles.clone();
        let earlier = bundles[at].clone();
        let dir = earlier.bundle.dir();
        if Facts::read(dir)?.files == earlier.bundle.facts().files {
            return Ok(None);
        }
        let loaded = Loaded::new(&self.system, &read_whole(dir)?, &())?;
        bundles[at] = loaded.clone();
        let catalog = Catalog::of(bundles, &self.test)?;
        let first = catalog.first_instances().into_iter().find(|offer| offer.loaded.number == loaded.number);
        try_boot(first.ok_or_else(|| Error::input("it has no task"))?)?;
        *self.catalog.write() = Arc::new(catalog);
        earlier.withdraw();
        tracing::info!(bundle = loaded.bundle.facts().name, "took up an export");
        Ok(Some(loaded))
    }
}

/// Reads a bundle, unless it differs from its own list of files. rea's export holds a lock, but `cp` and `rsync` do not.
fn read_whole(dir: &Path) -> Result<Bundle, Error> {
    let bundle = Bundle::open(dir)?.frozen()?;
    let sources = bundle.frozen_sources().expect("it is frozen");
    if let Some(path) = sources.first_unlike(&bundle.facts().files) {
        return Err(Error::input(format!("{path} is not as it was exported"))
            .hint("let any copy finish, or export again; to serve files that you edited, start the pool again"));
    }
    Ok(bundle)
}

fn announcement(bundle: &Bundle) -> String {
    let dir = bundle.dir().display();
    let mut text = format!("Episodes now begin from the new export of {dir}.");
    let unwitnessed = bundle.unwitnessed().unwrap_or_default();
    if !unwitnessed.is_empty() {
        text += &format!(" No witness has passed for {}; run `rea witness {dir}`.", unwitnessed.join(", "));
    }
    text
}
